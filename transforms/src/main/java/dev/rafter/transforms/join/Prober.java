package dev.rafter.transforms.join;

import dev.rafter.sdk.batch.Batch;
import dev.rafter.sdk.batch.Column;
import dev.rafter.transforms.operator.BatchSink;
import dev.rafter.transforms.operator.ColumnFunction;
import dev.rafter.transforms.operator.ForwardingSink;
import dev.rafter.transforms.operator.Task;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Streams probe rows past a {@link JoinTable}. */
final class Prober extends ForwardingSink {
  private final JoinSpec spec;
  private final JoinTable table;
  private final Task task;
  private final int probeWidth;
  private final BitSet matchedBuild = new BitSet();
  private final int[] probeRows;
  private final int[] buildRows;

  /** Set where the table is only one part of the build side: see {@link BucketJoin}. */
  private final @Nullable BitSet matchedInAnyPart;

  private final boolean lastPart;
  private int rowsSeen;

  Prober(JoinSpec spec, JoinTable table, Task task, BatchSink output) {
    this(spec, table, null, true, task, output);
  }

  Prober(
      JoinSpec spec,
      JoinTable table,
      @Nullable BitSet matchedInAnyPart,
      boolean lastPart,
      Task task,
      BatchSink output) {
    super(output);
    this.spec = spec;
    this.table = table;
    this.task = task;
    this.probeWidth = spec.probe().types().size();
    this.matchedInAnyPart = matchedInAnyPart;
    this.lastPart = lastPart;
    this.probeRows =
        new int[table.rows.size() == 0 ? 1 : table.rows.rowsPerBatch(task.batchRows())];
    this.buildRows = new int[probeRows.length];
  }

  @Override
  public void accept(Batch batch) {
    boolean[] matched = match(batch);
    if (matchedInAnyPart != null) {
      for (int row = 0; row < matched.length; row++, rowsSeen++) {
        matched[row] |= matchedInAnyPart.get(rowsSeen);
        matchedInAnyPart.set(rowsSeen, matched[row]);
      }
    }
    boolean semi = spec.type() == JoinSpec.Type.SEMI;
    if (lastPart && (semi || spec.type().keepsUnmatchedProbe())) {
      int[] rows = new int[matched.length];
      int count = 0;
      for (int row = 0; row < matched.length; row++) {
        rows[count] = row;
        count += matched[row] == semi ? 1 : 0;
      }
      emit(batch, rows, null, count);
    }
  }

  /** Emits the pairs, and says which probe rows had a match. */
  private boolean[] match(Batch batch) {
    boolean[] matched = new boolean[batch.size()];
    int[] numbers = table.find(batch.select(spec.probe().keys()));
    int[] starts = table.rowsByKey.starts();
    int[] rows = table.rowsByKey.rows();
    boolean firstSuffices = spec.condition() == null && !spec.type().emitsPairs();
    int count = 0;
    if (table.hasUniqueKeys && numbers.length <= probeRows.length) {
      for (int row = 0; row < numbers.length; row++) {
        probeRows[count] = row;
        buildRows[count] = numbers[row];
        count += ~numbers[row] >>> 31;
      }
      for (int i = 0; i < count; i++) {
        buildRows[i] = rows[buildRows[i]];
      }
      confirm(batch, count, matched);
      return matched;
    }
    for (int row = 0; row < numbers.length; row++) {
      int number = numbers[row];
      if (number < 0 || starts[number] == starts[number + 1]) {
        continue;
      }
      if (firstSuffices && (!spec.type().tracksBuild() || matchedBuild.get(rows[starts[number]]))) {
        matched[row] = true;
        continue;
      }
      for (int i = starts[number]; i < starts[number + 1]; i++) {
        probeRows[count] = row;
        buildRows[count++] = rows[i];
        if (count == probeRows.length) {
          confirm(batch, count, matched);
          count = 0;
        }
      }
    }
    confirm(batch, count, matched);
    return matched;
  }

  /** Applies the rest of the condition to pairs whose keys match. */
  private void confirm(Batch batch, int candidates, boolean[] matched) {
    int count = candidates;
    ColumnFunction condition = spec.condition();
    if (condition != null && count > 0) {
      int[] kept =
          condition.matches(
              batch.take(probeRows, count).beside(table.rows.take(buildRows, count).columns()),
              task);
      count = kept.length;
      for (int i = 0; i < count; i++) {
        probeRows[i] = probeRows[kept[i]];
        buildRows[i] = buildRows[kept[i]];
      }
    }
    boolean tracksBuild = spec.type().tracksBuild();
    for (int i = 0; i < count; i++) {
      matched[probeRows[i]] = true;
      if (tracksBuild) {
        matchedBuild.set(buildRows[i]);
      }
    }
    if (spec.type().emitsPairs()) {
      emit(batch, probeRows, buildRows, count);
    }
  }

  /** A side without row numbers comes out as nulls. */
  private void emit(
      Batch probe, int @Nullable [] fromProbe, int @Nullable [] fromBuild, int count) {
    if (count == 0) {
      return;
    }
    boolean wholeProbe = fromProbe != null && count == probe.size() && isIdentity(fromProbe, count);
    List<Column> columns = new ArrayList<>();
    for (int index : spec.outputs()) {
      boolean isProbe = index < probeWidth;
      Column source = isProbe ? probe.column(index) : table.rows.column(index - probeWidth);
      int[] rows = isProbe ? fromProbe : fromBuild;
      if (rows == null) {
        columns.add(source.takeOrNull(IntStream.generate(() -> -1).limit(count).toArray(), count));
      } else {
        columns.add(isProbe && wholeProbe ? source : source.take(rows, count));
      }
    }
    output.accept(new Batch(columns, count));
  }

  private static boolean isIdentity(int[] rows, int count) {
    for (int i = 0; i < count; i++) {
      if (rows[i] != i) {
        return false;
      }
    }
    return true;
  }

  @Override
  public void finish() {
    if (spec.type().tracksBuild()) {
      boolean semi = spec.type() == JoinSpec.Type.BUILD_SEMI;
      Batch noProbe = Batch.empty(spec.probe().types());
      int count = 0;
      for (int row = 0; row < table.rows.size(); row++) {
        if (matchedBuild.get(row) == semi) {
          buildRows[count++] = row;
        }
        if (count == buildRows.length || row == table.rows.size() - 1) {
          emit(noProbe, null, buildRows, count);
          count = 0;
        }
      }
    }
    super.finish();
  }
}
