package dev.rafter.planner.binding;

import com.google.common.collect.Streams;
import dev.rafter.planner.plan.Calls;
import dev.rafter.planner.plan.RelTypes;
import dev.rafter.planner.plan.SeesNulls;
import dev.rafter.sdk.RafterException;
import dev.rafter.sdk.row.Rows;
import dev.rafter.sdk.row.Schemas;
import dev.rafter.sdk.type.DataType;
import dev.rafter.sdk.type.Field;
import dev.rafter.transforms.operator.Problems;
import java.io.Serializable;
import java.lang.invoke.MethodType;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.transforms.SerializableFunction;
import org.apache.beam.sdk.values.Row;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** A caller's function of one row's values. */
public record JavaFunction(
    String name, List<Field> parameters, DataType resultType, SerializableFunction<Row, ?> body)
    implements Serializable {
  /** {@code body} calls {@code lambda}, whose signature gives the types. Null gives null. */
  static JavaFunction of(String name, Serializable lambda, SerializableFunction<Row, ?> body) {
    MethodType signature = JavaTypes.signatureOf(lambda);
    return new JavaFunction(
        name,
        DataType.tuple(signature.parameterList().stream().map(type -> typeOf(name, type)).toList())
            .fields(),
        typeOf(name, signature.returnType()),
        row -> row.getValues().contains(null) ? null : body.apply(row));
  }

  private static DataType typeOf(String name, Class<?> type) {
    return JavaTypes.of(type)
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "the function "
                        + name
                        + " takes or returns "
                        + type.getName()
                        + "; write its parameters' types, as in (String s) -> ..., from "
                        + JavaTypes.names()
                        + ", or give it a Schema and a FieldType"));
  }

  /** {@code convert} is the language's way to give an argument the type that is wanted. */
  public RexNode call(List<RexNode> arguments, BiFunction<RexNode, DataType, RexNode> convert) {
    if (arguments.size() != parameters.size()) {
      throw new RafterException(
          name + " takes " + parameters.size() + " argument(s), not " + arguments.size());
    }
    List<Field> fields =
        Streams.zip(
                parameters.stream(),
                arguments.stream(),
                (parameter, argument) ->
                    new Field(
                        parameter.name(),
                        JavaTypes.forArgument(parameter.type(), RelTypes.of(argument))))
            .toList();
    return Calls.on(
        new Invoker(this, fields, Schemas.toSchema(fields)),
        "javaFunction",
        resultType,
        Streams.zip(arguments.stream(), Field.types(fields).stream(), convert)
            .toArray(RexNode[]::new));
  }

  /** What compiled expressions call. */
  public record Invoker(JavaFunction function, List<Field> fields, Schema schema)
      implements Serializable {
    @SeesNulls
    public @Nullable Object javaFunction(@Nullable Object... values) {
      Row arguments = Rows.toRow(Arrays.asList(values), fields, schema);
      try {
        return Rows.toValue(function.body.apply(arguments), function.resultType);
      } catch (RuntimeException e) {
        throw new RafterException(
            "the function "
                + function.name
                + " failed on "
                + Problems.quote(arguments.getValues())
                + ": "
                + e,
            e);
      }
    }
  }
}
