package dev.rafter.pig.storage;

import dev.rafter.pig.user.LoaderSpec;
import dev.rafter.pig.user.Scope;
import dev.rafter.planner.plan.Scan;
import dev.rafter.planner.plan.Source;
import dev.rafter.planner.plan.SourceSize;
import dev.rafter.sdk.type.Bytes;
import dev.rafter.sdk.type.Field;
import dev.rafter.transforms.flow.Flow;
import dev.rafter.transforms.flow.Work;
import dev.rafter.transforms.format.FormatReader;
import dev.rafter.transforms.format.text.TextReader;
import dev.rafter.transforms.operator.Tuning;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.io.WritableUtils;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.lib.input.FileSplit;
import org.apache.pig.backend.hadoop.executionengine.mapReduceLayer.PigSplit;

/** The splits of a loader's input format. As in Pig, one loader reads several small ones. */
record LoaderSplits(String name, LoaderWork.Reading reading, List<InputSplit> splits, Scope scope)
    implements Source {
  private static final long USUAL_TASK_BYTES = 32 << 20;
  private static final double USUAL_ROW_BYTES = 100;

  static boolean isCsv(LoaderSpec loader) {
    return loader.constructor().getClassName().endsWith("CSVExcelStorage");
  }

  @Override
  public List<Field> fields() {
    return reading.fields();
  }

  /** Splits that are not of files often state no length. */
  @Override
  public SourceSize size() {
    FormatReader text = TextReader.of(new WholeLines());
    double bytes =
        splits.stream()
            .mapToDouble(
                split ->
                    split instanceof FileSplit file
                        ? (double) file.getLength() * text.expansion(file.getPath().getName())
                        : (double) Math.max(USUAL_TASK_BYTES, scope.call(split::getLength)))
            .sum();
    return new SourceSize(bytes / USUAL_ROW_BYTES, bytes, Map.of(), SourceSize.Basis.MEASURED);
  }

  @Override
  public Flow flow(List<Integer> columns, List<Scan.KeyFilter> keyFilters, Tuning tuning) {
    List<Work> work = new ArrayList<>();
    for (List<InputSplit> group : groups()) {
      // CSVExcelStorage looks for a header only in the split numbered 0, and every file may have
      // one.
      int index = isCsv(reading.loader()) && startsFile(group.get(0)) ? 0 : work.size();
      PigSplit split = new PigSplit(group.toArray(InputSplit[]::new), 0, new ArrayList<>(), index);
      split.setConf(scope.configuration());
      work.add(
          new LoaderWork(
              reading,
              List.copyOf(columns),
              Bytes.of(scope.call(() -> WritableUtils.toByteArray(split)))));
    }
    if (work.isEmpty()) {
      work.add((task, output) -> {});
    }
    return Flow.of(work, columns.stream().map(column -> fields().get(column).type()).toList())
        .noting(
            "read "
                + name
                + " with "
                + reading.loader().constructor().getClassName()
                + ": "
                + splits.size()
                + " split(s)");
  }

  private List<List<InputSplit>> groups() {
    long most =
        scope.configuration().getBoolean("pig.splitCombination", true)
            ? scope.call(
                () -> scope.configuration().getLong("pig.maxCombinedSplitSize", USUAL_TASK_BYTES))
            : 0;
    List<List<InputSplit>> groups = new ArrayList<>();
    long room = 0;
    for (InputSplit split : splits) {
      long length = startsFile(split) ? ((FileSplit) split).getLength() : most;
      if (length >= room) {
        groups.add(new ArrayList<>());
        room = most;
      }
      groups.get(groups.size() - 1).add(split);
      room -= length;
    }
    return groups;
  }

  private static boolean startsFile(InputSplit split) {
    return split instanceof FileSplit file && file.getStart() == 0;
  }
}
