package dev.rafter.transforms.scan;

import dev.rafter.sdk.RafterException;
import dev.rafter.sdk.batch.Batch;
import dev.rafter.sdk.batch.Column;
import dev.rafter.sdk.type.DataType;
import dev.rafter.transforms.flow.Work;
import dev.rafter.transforms.format.ReadRequest;
import dev.rafter.transforms.format.ValueRange;
import dev.rafter.transforms.operator.BatchSink;
import dev.rafter.transforms.operator.ForwardingSink;
import dev.rafter.transforms.operator.Tally;
import dev.rafter.transforms.operator.Task;
import dev.rafter.transforms.store.Store;
import dev.rafter.transforms.store.StoredFile;
import dev.rafter.transforms.store.Topic;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** The splits that one task reads. */
record ScanWork(FileScan scan, List<Split> splits) implements Work {
  record Split(ScanFile source, long start, long end) implements Serializable {}

  @Override
  public void run(Task task, BatchSink output) {
    List<ValueRange> ranges = new ArrayList<>(scan.ranges());
    List<Function<ScanFile, Boolean>> partitionTests = new ArrayList<>();
    BatchSink filtered = output;
    for (RuntimeFilter filter : scan.filters()) {
      DataType type = scan.fields().get(filter.column()).type();
      KeySummary keys = filter.keys(type, task);
      if (keys.isEmpty()) {
        return;
      }
      if (filter.column() >= scan.dataWidth()) {
        partitionTests.add(file -> keys.candidates(constant(file, filter.column(), 1)).length > 0);
      } else {
        keys.range(filter.column(), type).ifPresent(ranges::add);
        filtered = keys.filter(scan.columns().indexOf(filter.column()), filtered);
      }
    }
    for (Split split : splits) {
      if (!output.isSatisfied()
          && partitionTests.stream().allMatch(test -> test.apply(split.source))) {
        read(split, ranges, task, filtered);
      }
    }
  }

  private void read(Split split, List<ValueRange> ranges, Task task, BatchSink output) {
    ScanFile source = split.source;
    StoredFile file = source.file();
    List<Integer> stored =
        scan.columns().stream().filter(column -> column < source.width()).toList();
    ReadRequest request =
        new ReadRequest(
            file,
            split.start,
            split.end,
            scan.fields().subList(0, source.width()),
            stored,
            ranges.stream().filter(range -> range.column() < source.width()).toList());
    task.count(Tally.BYTES_READ, split.end - split.start);
    boolean[] downstream = {false};
    try {
      source
          .reader()
          .read(
              request,
              task,
              ForwardingSink.of(
                  output,
                  batch -> {
                    Iterator<Column> read = batch.columns().iterator();
                    List<Column> columns =
                        scan.columns().stream()
                            .map(
                                column ->
                                    column < source.width()
                                        ? read.next()
                                        : constant(source, column, batch.size()))
                            .toList();
                    task.count(Tally.ROWS_READ, batch.size());
                    downstream[0] = true;
                    output.accept(new Batch(columns, batch.size()));
                    downstream[0] = false;
                  }));
    } catch (IOException | RuntimeException e) {
      // A damaged file makes a decoder fail in any number of ways.
      if (e instanceof RuntimeException unchecked
          && (downstream[0] || e instanceof RafterException)) {
        throw unchecked;
      }
      throw RafterException.cannot("read " + file.path(), e);
    } catch (OutOfMemoryError e) {
      if (downstream[0]) {
        throw e;
      }
      throw new RafterException(
          "cannot read "
              + file.path()
              + ": out of memory; the heap is too small, or the file is damaged");
    }
    // An overwrite reuses file names, so the bytes just read may be of another version.
    if (!Topic.isAt(file.path())
        && !Store.of(file.path()).status(file.path()).equals(Optional.of(file))) {
      throw new RafterException(
          file.path() + " changed or was removed while the job was reading it");
    }
  }

  private Column constant(ScanFile file, int column, int rows) {
    Object value =
        column < scan.dataWidth() ? null : file.partitionValues().get(column - scan.dataWidth());
    return Column.constant(scan.fields().get(column).type(), value, rows);
  }
}
