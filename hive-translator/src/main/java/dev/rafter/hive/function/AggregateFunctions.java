package dev.rafter.hive.function;

import dev.rafter.planner.binding.JavaAggregate;
import dev.rafter.planner.function.DecimalArithmetic;
import dev.rafter.planner.plan.Calls;
import dev.rafter.planner.plan.Expressions;
import dev.rafter.planner.plan.ListStep;
import dev.rafter.planner.plan.Nested;
import dev.rafter.planner.plan.RelTypes;
import dev.rafter.sdk.type.DataType;
import dev.rafter.sdk.type.Kind;
import dev.rafter.transforms.aggregate.AggregateFunction;
import dev.rafter.transforms.aggregate.Collect;
import dev.rafter.transforms.aggregate.Count;
import dev.rafter.transforms.aggregate.Extreme;
import dev.rafter.transforms.aggregate.Moments;
import dev.rafter.transforms.aggregate.Sum;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import org.apache.calcite.rex.RexNode;

/**
 * Hive's aggregates, as expressions over the engine's few. They serve GROUP BY and windows alike.
 */
public final class AggregateFunctions {
  public static final Set<String> NAMES =
      Set.of(
          "count",
          "sum",
          "avg",
          "min",
          "max",
          "collect_list",
          "collect_set",
          "percentile",
          "variance",
          "var_pop",
          "var_samp",
          "std",
          "stddev",
          "stddev_pop",
          "stddev_samp");

  private AggregateFunctions() {}

  /** {@code aggregate} stands for a function's result over an argument, in a group or a frame. */
  public static RexNode call(
      Arguments call, BiFunction<AggregateFunction, RexNode, RexNode> aggregate) {
    Optional<JavaAggregate> bound = call.functions().bindings().aggregate(call.function());
    if (bound.isPresent()) {
      return bound.get().call(call.only(), HiveCasts::cast, aggregate);
    }
    return call.functions()
        .plan(call, () -> own(call, aggregate), bridged -> bridged.aggregate(aggregate));
  }

  private static RexNode own(
      Arguments call, BiFunction<AggregateFunction, RexNode, RexNode> aggregate) {
    return switch (call.function()) {
      case "count" -> aggregate.apply(new Count(), counted(call.values()));
      case "min", "max" ->
          aggregate.apply(
              new Extreme(RelTypes.of(call.only()), call.function().equals("max")), call.only());
      case "sum" -> sum(HiveOperators.number(call.only()), aggregate);
      case "avg" -> average(HiveOperators.number(call.only()), aggregate);
      case "collect_list" -> aggregate.apply(Collect.of(RelTypes.of(call.only())), call.only());
      case "collect_set" ->
          Nested.over(
              aggregate.apply(Collect.of(RelTypes.of(call.only())), call.only()),
              new ListStep.Distinct(),
              List.of());
      case "percentile" -> Percentiles.plan(call, aggregate);
      default -> spread(call, aggregate);
    };
  }

  /** A value that is null just where a row does not count. */
  private static RexNode counted(List<RexNode> values) {
    if (values.size() <= 1) {
      return values.isEmpty() ? Expressions.TRUE : values.get(0);
    }
    return Expressions.onlyIf(
        Expressions.and(values.stream().map(Expressions::isNotNull).toList()),
        Nested.struct(values));
  }

  private static RexNode sum(
      RexNode value, BiFunction<AggregateFunction, RexNode, RexNode> aggregate) {
    DataType type = RelTypes.of(value);
    RexNode total = aggregate.apply(Sum.of(type), value);
    return type.kind() != Kind.DECIMAL
        ? total
        : Calls.of(
            DecimalArithmetic.class,
            "rescale",
            DataType.decimal(Math.min(DataType.MAX_PRECISION, type.precision() + 10), type.scale()),
            total);
  }

  private static RexNode average(
      RexNode value, BiFunction<AggregateFunction, RexNode, RexNode> aggregate) {
    DataType type = RelTypes.of(value);
    RexNode count = aggregate.apply(new Count(), value);
    if (type.kind() != Kind.DECIMAL) {
      // Summed as doubles where a sum of bigints could wrap.
      return HiveOperators.binary(
          "/",
          sum(
              type.kind() == Kind.BIGINT ? HiveCasts.cast(value, DataType.DOUBLE) : value,
              aggregate),
          count);
    }
    int scale = Math.min(type.scale() + 4, DataType.MAX_PRECISION - HiveTypes.wholeDigits(type));
    return Calls.of(
        DecimalArithmetic.class,
        "divide",
        DataType.decimal(HiveTypes.wholeDigits(type) + scale, scale),
        sum(value, aggregate),
        count);
  }

  private static RexNode spread(
      Arguments call, BiFunction<AggregateFunction, RexNode, RexNode> aggregate) {
    RexNode moments =
        aggregate.apply(
            new Moments(), HiveCasts.cast(HiveOperators.number(call.only()), DataType.DOUBLE));
    RexNode count = Nested.member(moments, 0);
    RexNode divisor =
        call.function().endsWith("samp")
            ? HiveOperators.binary("-", count, Expressions.integer(1))
            : count;
    RexNode variance =
        Expressions.onlyIf(
            HiveOperators.compare(">", divisor, Expressions.integer(0)),
            HiveOperators.binary("/", Nested.member(moments, 2), divisor));
    return call.function().startsWith("std")
        ? Calls.of(MathFunctions.class, "sqrt", DataType.DOUBLE, variance)
        : variance;
  }
}
