package dev.rafter.hive.bridge;

import dev.rafter.planner.plan.Expressions;
import dev.rafter.planner.plan.Extend;
import dev.rafter.planner.plan.Meaning;
import dev.rafter.planner.plan.Nested;
import dev.rafter.planner.plan.RelTypes;
import dev.rafter.planner.plan.StatefulFunction;
import dev.rafter.sdk.batch.Batch;
import dev.rafter.sdk.batch.Column;
import dev.rafter.sdk.type.DataType;
import dev.rafter.sdk.type.Field;
import dev.rafter.transforms.aggregate.AggregateFunction;
import dev.rafter.transforms.operator.ColumnFunction;
import dev.rafter.transforms.operator.Task;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Plans calls of functions that Hive's own code computes. */
public final class BridgedFunctions {
  private final Bridge bridge;
  private final HiveRuntime.Call call;
  private final List<RexNode> arguments;

  public BridgedFunctions(Bridge bridge, HiveRuntime.Named function, List<RexNode> arguments) {
    Map<Integer, @Nullable Object> constants = new HashMap<>();
    for (int i = 0; i < arguments.size(); i++) {
      if (Expressions.isConstant(arguments.get(i))) {
        constants.put(i, Expressions.valueOf(arguments.get(i)));
      }
    }
    this.bridge = bridge;
    this.call = new HiveRuntime.Call(function, RelTypes.of(arguments), constants);
    this.arguments = arguments;
  }

  public RexNode scalar() {
    HiveRuntime.Scalar planned = bridge.runtime().scalar(call, false);
    return new Scalar(bridge, call, planned.isRepeatable())
        .call(call.function().name(), planned.resultType(), arguments);
  }

  /** {@code aggregate} stands for a function's result over an argument, in a group or a frame. */
  public RexNode aggregate(BiFunction<AggregateFunction, RexNode, RexNode> aggregate) {
    HiveRuntime.Aggregate planned = bridge.runtime().aggregate(call);
    RexNode partial =
        aggregate.apply(
            new Partial(bridge, call, planned.partialType(), false),
            Nested.struct(arguments.isEmpty() ? List.of(Expressions.TRUE) : arguments));
    return Expressions.call(
        call.function().name(),
        new Meaning.Kernel(new Finish(bridge, call)),
        planned.resultType(),
        List.of(partial));
  }

  public Generated table(RelNode input, boolean outer) {
    List<Field> fields = bridge.runtime().generator(call, false).fields();
    List<DataType> types = Field.types(fields);
    return new Generated(
        new Extend(
            input,
            arguments,
            new Extend.Generate(call.function().name(), new Generate(bridge, call, types, outer)),
            types),
        Field.names(fields));
  }

  private record Scalar(Bridge bridge, HiveRuntime.Call call, boolean isRepeatable)
      implements StatefulFunction {
    @Override
    public Column apply(Batch values, Task task) {
      return task.state(
              this, HiveRuntime.Scalar.class, () -> task.own(bridge.runtime().scalar(call, true)))
          .apply(values);
    }
  }

  private record Partial(Bridge bridge, HiveRuntime.Call call, DataType resultType, boolean merges)
      implements AggregateFunction {
    @Override
    public Accumulator newAccumulator() {
      return bridge.runtime().aggregate(call).accumulator(merges);
    }

    @Override
    public AggregateFunction combiner() {
      return new Partial(bridge, call, resultType, true);
    }

    @Override
    public String toString() {
      return call.function().name();
    }
  }

  private record Finish(Bridge bridge, HiveRuntime.Call call) implements ColumnFunction {
    @Override
    public Column apply(Batch partials, Task task) {
      return bridge.runtime().aggregate(call).finish(partials.column(0));
    }
  }
}
