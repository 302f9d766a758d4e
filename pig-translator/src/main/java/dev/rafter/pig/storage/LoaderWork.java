package dev.rafter.pig.storage;

import dev.rafter.pig.type.AnyValues;
import dev.rafter.pig.type.PigObjects;
import dev.rafter.pig.type.PigTypes;
import dev.rafter.pig.user.CacheFiles;
import dev.rafter.pig.user.LoaderSpec;
import dev.rafter.pig.user.Scope;
import dev.rafter.sdk.Locations;
import dev.rafter.sdk.batch.Batch;
import dev.rafter.sdk.batch.Column;
import dev.rafter.sdk.batch.ListColumn;
import dev.rafter.sdk.type.Bytes;
import dev.rafter.sdk.type.DataType;
import dev.rafter.sdk.type.Field;
import dev.rafter.transforms.flow.Work;
import dev.rafter.transforms.operator.BatchSink;
import dev.rafter.transforms.operator.Tally;
import dev.rafter.transforms.operator.Task;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.mapreduce.InputFormat;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.RecordReader;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;
import org.apache.pig.LoadFunc;
import org.apache.pig.backend.hadoop.executionengine.mapReduceLayer.PigSplit;
import org.apache.pig.data.Tuple;

/** One task of a loader: some columns of the tuples in a serialized {@link PigSplit}. */
record LoaderWork(Reading reading, List<Integer> columns, Bytes splits) implements Work {
  /** The size of a batch is looked at once for this many rows. */
  private static final int ROWS_PER_CHECK = 64;

  /** {@code settings} are what the loader put in the job's configuration while planning. */
  record Reading(
      LoaderSpec loader,
      String location,
      Map<String, String> settings,
      CacheFiles cacheFiles,
      List<Field> fields)
      implements Serializable {}

  @Override
  public void run(Task task, BatchSink output) {
    reading.cacheFiles.link();
    Scope scope =
        Scope.forTask(
            reading.loader.code(),
            reading.loader.subject(),
            reading.settings,
            task.number(),
            task.problems());
    LoadFunc loader = reading.loader.instantiate(scope);
    Job job = scope.newJob();
    PigSplit all = new PigSplit();
    InputFormat<?, ?> format =
        scope.call(
            () -> {
              loader.setLocation(reading.location, job);
              all.setConf(job.getConfiguration());
              all.readFields(new DataInputStream(new ByteArrayInputStream(splits.copy())));
              return loader.getInputFormat();
            });
    TaskAttemptContext context =
        new TaskAttemptContextImpl(job.getConfiguration(), scope.attempt());
    for (int i = 0; i < all.getNumPaths() && !output.isSatisfied(); i++) {
      all.setCurrentIdx(i);
      InputSplit split = all.getWrappedSplit();
      scope.reading(
          split instanceof FileSplit file
              ? Locations.normalize(file.getPath().toString())
              : reading.location);
      RecordReader<?, ?> records = scope.call(() -> format.createRecordReader(split, context));
      try (SplitReader reader = new SplitReader(scope, loader, records, task)) {
        scope.run(
            () -> {
              records.initialize(split, context);
              loader.prepareToRead(records, all);
            });
        while (!reader.ended && !output.isSatisfied()) {
          Batch batch = scope.call(reader::next);
          task.count(Tally.ROWS_READ, batch.size());
          output.accept(batch);
        }
      }
      task.count(Tally.BYTES_READ, scope.call(split::getLength));
    }
  }

  private final class SplitReader implements AutoCloseable {
    private final Scope scope;
    private final LoadFunc loader;
    private final RecordReader<?, ?> records;
    private final Task task;
    private final boolean open = PigTypes.isOpen(reading.fields);
    private final List<DataType> types =
        columns.stream().map(column -> reading.fields.get(column).type()).toList();
    boolean ended;

    SplitReader(Scope scope, LoadFunc loader, RecordReader<?, ?> records, Task task) {
      this.scope = scope;
      this.loader = loader;
      this.records = records;
      this.task = task;
    }

    Batch next() throws IOException {
      List<Column> values = Batch.emptyColumns(types, 0);
      int rows = 0;
      while (rows < task.batchRows()
          && (rows % ROWS_PER_CHECK != 0 || new Batch(values, rows).byteSize() < Batch.MAX_BYTES)) {
        Tuple tuple = loader.getNext();
        if (tuple == null) {
          ended = true;
          break;
        }
        append(tuple, values);
        rows++;
      }
      return new Batch(values, rows);
    }

    private void append(Tuple tuple, List<Column> values) throws IOException {
      if (open) {
        values.forEach(
            rest ->
                PigObjects.appendAll((ListColumn) rest, tuple, AnyValues.TYPE, task.problems()));
        return;
      }
      PigObjects.checkWidth(tuple, reading.fields.size(), task.problems());
      for (int i = 0; i < types.size(); i++) {
        int field = columns.get(i);
        PigObjects.append(
            values.get(i),
            field < tuple.size() ? tuple.get(field) : null,
            types.get(i),
            task.problems());
      }
    }

    @Override
    public void close() {
      scope.run(records::close);
    }
  }
}
