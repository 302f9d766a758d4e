package dev.rafter.planner.lower;

import com.google.common.math.LongMath;
import dev.rafter.planner.plan.Expressions;
import dev.rafter.planner.plan.Measure;
import dev.rafter.planner.plan.Plans;
import dev.rafter.planner.rule.Estimates;
import dev.rafter.planner.rule.Optimization;
import dev.rafter.sdk.type.DataType;
import dev.rafter.transforms.aggregate.Collect;
import dev.rafter.transforms.flow.Broadcast;
import dev.rafter.transforms.flow.Flow;
import dev.rafter.transforms.operator.Limit;
import dev.rafter.transforms.sort.RangeRouter;
import dev.rafter.transforms.sort.RowOrder;
import dev.rafter.transforms.sort.Sorter;
import dev.rafter.transforms.sort.TopN;
import java.util.List;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rex.RexLiteral;

/** ORDER BY and LIMIT: a limit, a top-N, a sort in one task, or a sort by sampled ranges. */
final class SortLowering {
  /** A longer top-N would hold too much in each task, and is sorted instead. */
  private static final long LONGEST_TOP_N = 100_000;

  private final Lowering lowering;
  private final Sort sort;
  private final RowOrder order;
  private final String keyText;

  SortLowering(Lowering lowering, Sort sort) {
    this.lowering = lowering;
    this.sort = sort;
    this.order = Plans.orderOf(sort);
    this.keyText =
        ExpressionText.of(
            order.columns().stream().map(key -> Expressions.column(sort, key)).toList(),
            sort.getRowType().getFieldNames());
  }

  Flow lower() {
    boolean outer = lowering.belowLimit;
    lowering.belowLimit = order.keys().isEmpty();
    Flow input = lowering.lower(sort.getInput());
    lowering.belowLimit = outer;
    if (sort.fetch == null) {
      return sorted(input, outer);
    }
    long offset = sort.offset == null ? 0 : RexLiteral.numberValue(sort.offset).longValue();
    long count = RexLiteral.numberValue(sort.fetch).longValue();
    long first = LongMath.saturatedAdd(offset, count);
    Flow rows;
    if (order.keys().isEmpty()) {
      rows =
          input.isSingleTask()
              ? input
              : input.then(new Limit(0, first), "stop after " + first + " rows").gather();
    } else if (first <= LONGEST_TOP_N && lowering.isOn(Optimization.TOP_N)) {
      TopN top = new TopN(order, (int) first);
      String text = "top " + first + " by " + keyText;
      rows =
          (input.isSingleTask() ? input : input.then(top, "partial " + text).gather())
              .then(top, text)
              .ordered(true);
    } else {
      rows = sorted(input, true);
    }
    return rows.then(
        new Limit(offset, count),
        rows.types(),
        "limit " + count + (offset > 0 ? " after " + offset : ""));
  }

  private Flow sorted(Flow input, boolean inOneTask) {
    double bytes = input.isSingleTask() ? 0 : shuffling(sort.getInput());
    // Finding ranges takes a stage of its own, which costs more than one task needs for so little.
    int buckets =
        2 * bytes <= (double) lowering.tuning.bucketBytes() ? 1 : lowering.tuning.buckets(bytes);
    Flow placed;
    if (buckets == 1
        || inOneTask
        || !Estimates.isMeasured(sort)
        || !lowering.isOn(Optimization.PARALLEL_SORT)) {
      placed = input.gather();
    } else {
      List<DataType> keyTypes = order.columns().stream().map(input.types()::get).toList();
      Broadcast sample =
          Broadcast.of(
              input.uncounted().then(RangeRouter.sampler(order), keyTypes, "sample the sort keys"));
      placed =
          input.shuffle(
              new RangeRouter(order, keyTypes, sample.id()),
              buckets,
              List.of(sample),
              "by sampled ranges of " + keyText);
    }
    return placed.then(new Sorter(order), placed.types(), "sort by " + keyText).ordered(true);
  }

  private double shuffling(RelNode input) {
    RelNode below = input;
    while (below instanceof Project project) {
      below = project.getInput();
    }
    return below instanceof Aggregate groups
            && Measure.of(groups).stream()
                .noneMatch(measure -> measure.function() instanceof Collect)
        ? lowering.shufflingGroups(groups)
        : lowering.shuffling(input);
  }
}
