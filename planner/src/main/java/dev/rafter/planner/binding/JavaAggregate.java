package dev.rafter.planner.binding;

import dev.rafter.planner.plan.Calls;
import dev.rafter.planner.plan.RelTypes;
import dev.rafter.sdk.RafterException;
import dev.rafter.sdk.row.Rows;
import dev.rafter.sdk.row.Schemas;
import dev.rafter.sdk.type.Bytes;
import dev.rafter.sdk.type.DataType;
import dev.rafter.transforms.aggregate.AggregateFunction;
import dev.rafter.transforms.aggregate.Combining;
import java.io.Serializable;
import java.util.function.BiFunction;
import org.apache.beam.sdk.coders.CannotProvideCoderException;
import org.apache.beam.sdk.coders.Coder;
import org.apache.beam.sdk.coders.CoderRegistry;
import org.apache.beam.sdk.schemas.SchemaCoder;
import org.apache.beam.sdk.transforms.Combine.CombineFn;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** A caller's CombineFn as an aggregate function of one argument. */
public record JavaAggregate(String name, DataType resultType, CombineFn<?, ?, ?> combineFn)
    implements Serializable {
  static JavaAggregate of(String name, CombineFn<?, ?, ?> combineFn) {
    return new JavaAggregate(
        name,
        JavaTypes.of(combineFn.getOutputType().getRawType())
            .orElseThrow(
                () ->
                    new IllegalArgumentException(
                        "the aggregate "
                            + name
                            + " returns "
                            + combineFn.getOutputType()
                            + "; give its FieldType")),
        combineFn);
  }

  /**
   * A call on an argument.
   *
   * @param convert the language's way to give an argument the type that is wanted
   * @param aggregate stands for a function's result over an argument, in a group, a frame or a bag
   */
  @SuppressWarnings("unchecked")
  public RexNode call(
      RexNode argument,
      BiFunction<RexNode, DataType, RexNode> convert,
      BiFunction<AggregateFunction, RexNode, RexNode> aggregate) {
    DataType actual = RelTypes.of(argument);
    DataType type =
        JavaTypes.of(combineFn.getInputType().getRawType())
            .map(declared -> JavaTypes.forArgument(declared, actual))
            .orElse(actual);
    CombineFn<Object, Object, Object> function = (CombineFn<Object, Object, Object>) combineFn;
    Coder<Object> coder;
    try {
      coder =
          function.getAccumulatorCoder(
              CoderRegistry.createDefault(),
              SchemaCoder.coderForFieldType(Schemas.toFieldType(type).withNullable(false)));
    } catch (CannotProvideCoderException e) {
      throw new RafterException(
          "the aggregate "
              + name
              + " has no coder for its accumulator; override getAccumulatorCoder",
          e);
    }
    Combining combining = new Combining(name, function, coder, type, false);
    return Calls.on(
        new Finisher(combining, resultType),
        "finish",
        resultType,
        aggregate.apply(combining, type.equals(actual) ? argument : convert.apply(argument, type)));
  }

  /** What compiled expressions call on a group's accumulator. */
  public record Finisher(Combining combining, DataType type) implements Serializable {
    public @Nullable Object finish(Bytes accumulator) {
      return Rows.toValue(combining.function().extractOutput(combining.decode(accumulator)), type);
    }
  }
}
