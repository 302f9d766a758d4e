package dev.rafter.planner.compile;

import dev.rafter.planner.function.InSet;
import dev.rafter.planner.plan.Expressions;
import dev.rafter.planner.plan.Meaning;
import dev.rafter.planner.plan.RelTypes;
import dev.rafter.sdk.batch.Batch;
import dev.rafter.sdk.batch.BytesColumn;
import dev.rafter.sdk.batch.Column;
import dev.rafter.sdk.type.Layout;
import dev.rafter.transforms.operator.ColumnFunction;
import dev.rafter.transforms.operator.Task;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** A function of one text column. If that has a dictionary, it is computed once for each entry. */
record PerDictionary(int column, ColumnFunction perRow) implements ColumnFunction {
  /** The text column that the expression depends on alone, if no user's code takes part. */
  static Optional<Integer> columnOf(RexNode expression) {
    List<Integer> inputs = Expressions.inputsOf(List.of(expression)).asList();
    return inputs.size() == 1 && isOwnFunctionOfText(expression)
        ? Optional.of(inputs.get(0))
        : Optional.empty();
  }

  private static boolean isOwnFunctionOfText(RexNode expression) {
    if (expression instanceof RexInputRef) {
      return RelTypes.of(expression).layout() == Layout.BYTES;
    }
    return Expressions.isConstant(expression)
        || (expression instanceof RexCall call
            && Meaning.of(call, Meaning.class).map(PerDictionary::isOwn).orElse(true)
            && call.getOperands().stream().allMatch(PerDictionary::isOwnFunctionOfText));
  }

  private static boolean isOwn(Meaning meaning) {
    return meaning instanceof Meaning.RowMethod method
        ? method.isPure()
        : meaning instanceof Meaning.Kernel kernel && kernel.function() instanceof InSet;
  }

  private static final class Memo {
    @Nullable BytesColumn dictionary;
    long rowsSeen;
    boolean isTried;

    /** For each entry, and then for null. */
    @Nullable Column results;
  }

  @Override
  public Column apply(Batch input, Task task) {
    BytesColumn text = (BytesColumn) input.column(column);
    BytesColumn dictionary = text.dictionary();
    Column results = dictionary == null ? null : results(dictionary, text.size(), task);
    if (dictionary == null || results == null) {
      return perRow.apply(input, task);
    }
    int[] codes = text.codes();
    if (text.mayHaveNulls()) {
      codes = Arrays.copyOf(codes, text.size());
      for (int row = 0; row < codes.length; row++) {
        codes[row] = text.isNull(row) ? dictionary.size() : codes[row];
      }
    }
    return results.take(codes, text.size());
  }

  /** Null until there have been as many rows as entries, so that few rows cost little. */
  private @Nullable Column results(BytesColumn dictionary, int rows, Task task) {
    Memo memo = task.state(this, Memo.class, Memo::new);
    if (!dictionary.equals(memo.dictionary)) {
      memo.dictionary = dictionary;
      memo.rowsSeen = 0;
      memo.isTried = false;
      memo.results = null;
    }
    memo.rowsSeen += rows;
    if (!memo.isTried && memo.rowsSeen > dictionary.size()) {
      memo.isTried = true;
      memo.results = tryEntries(dictionary, task);
    }
    return memo.results;
  }

  /** Null if an entry is bad: it may be in no row that gets here, and rows are counted singly. */
  private @Nullable Column tryEntries(BytesColumn dictionary, Task task) {
    Column entries = dictionary.slice(0, dictionary.size());
    entries.addNull();
    try (Task trial = Task.local(task.tuning())) {
      Column results =
          perRow.apply(new Batch(Collections.nCopies(column + 1, entries), entries.size()), trial);
      return trial.problems().isEmpty() ? results.asDictionary() : null;
    } catch (RuntimeException leftToRows) {
      return null;
    }
  }
}
