package dev.rafter.pig.function;

import com.google.common.collect.Maps;
import dev.rafter.pig.expand.Assignments;
import dev.rafter.pig.expand.Expander;
import dev.rafter.pig.type.ForeignValues;
import dev.rafter.pig.type.PigTypes;
import dev.rafter.pig.type.TupleFields;
import dev.rafter.planner.binding.Bindings;
import dev.rafter.planner.binding.JavaAggregate;
import dev.rafter.planner.binding.JavaFunction;
import dev.rafter.planner.binding.Parameter;
import dev.rafter.planner.plan.Expressions;
import dev.rafter.planner.plan.ListStep;
import dev.rafter.planner.plan.Nested;
import dev.rafter.planner.run.Session;
import dev.rafter.sdk.RafterException;
import dev.rafter.sdk.Script;
import dev.rafter.sdk.type.DataType;
import dev.rafter.sdk.type.Field;
import dev.rafter.transforms.stream.WindowBound;
import java.io.Serializable;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.beam.sdk.util.SerializableUtils;
import org.apache.calcite.rex.RexNode;
import org.apache.pig.EvalFunc;
import org.apache.pig.FuncSpec;
import org.apache.pig.data.Tuple;
import org.apache.pig.impl.logicalLayer.FrontendException;
import org.apache.pig.impl.logicalLayer.schema.Schema;

/**
 * A Java caller's functions and typed parameters, and the window's bounds. Pig's parser sees each
 * as a call of a stand-in that carries it.
 */
public final class JavaCalls {
  private static final String PARAMETER_PREFIX = "rafter_parameter_";
  private static final Pattern COMMENT_OR_STRING =
      Pattern.compile("--[^\\n]*+|/\\*.*?\\*/|('(?:[^'\\\\]++|\\\\.)*+')", Pattern.DOTALL);

  private JavaCalls() {}

  /** Tells Pig the type of a result. It never runs. */
  public static final class StandIn extends EvalFunc<Object> {
    private final Object bound;

    public StandIn(String serialized) {
      bound = deserialize(serialized);
    }

    @Override
    public Object exec(Tuple input) {
      throw new UnsupportedOperationException("Pig's executor never runs");
    }

    @Override
    public Schema outputSchema(Schema input) {
      DataType type =
          bound instanceof WindowBound
              ? DataType.TIMESTAMP
              : bound instanceof Parameter parameter
                  ? parameter.type()
                  : bound instanceof JavaFunction function
                      ? function.resultType()
                      : ((JavaAggregate) bound).resultType();
      try {
        Schema schema = Schema.getPigSchema(PigTypes.toSchema(List.of(new Field("result", type))));
        schema.getField(0).alias = null;
        return schema;
      } catch (FrontendException e) {
        throw new IllegalStateException(e);
      }
    }
  }

  /** The functions to define before a script is parsed. */
  public static Map<String, FuncSpec> definitions(Bindings bindings) {
    Map<String, Serializable> bound =
        new HashMap<>(Map.of("WindowStart", WindowBound.START, "WindowEnd", WindowBound.END));
    bound.putAll(bindings.functions());
    bound.putAll(bindings.aggregates());
    bindings
        .parameters()
        .forEach((name, parameter) -> bound.put(PARAMETER_PREFIX + name, parameter));
    return Maps.transformValues(
        bound,
        value ->
            new FuncSpec(
                StandIn.class.getName(),
                Base64.getEncoder().encodeToString(SerializableUtils.serializeToByteArray(value))));
  }

  private static Object deserialize(String text) {
    return SerializableUtils.deserializeFromByteArray(
        Base64.getDecoder().decode(text), "a Java function");
  }

  /** Expands a script. A variable becomes its text, and a typed parameter becomes a call. */
  public static Script expand(Session session, Script written) {
    Bindings bindings = session.caller().bindings();
    Map<String, String> texts = new HashMap<>(bindings.variables());
    bindings.parameters().keySet().forEach(name -> texts.put(name, PARAMETER_PREFIX + name + "()"));
    Script script = Expander.expand(session, written, Assignments.of(texts)).expanded();
    for (Matcher piece = COMMENT_OR_STRING.matcher(script.text()); piece.find(); ) {
      for (String name : bindings.parameters().keySet()) {
        if (piece.group(1) != null && piece.group().contains(texts.get(name))) {
          throw script
              .atOffset(piece.start())
              .error(
                  "$"
                      + name
                      + " is a value, so it cannot stand inside quotes; drop them, or give it with withVariable");
        }
      }
    }
    return script;
  }

  public static boolean isCall(FuncSpec function) {
    return function.getClassName().equals(StandIn.class.getName());
  }

  public static RexNode translate(FuncSpec spec, List<RexNode> arguments) {
    Object bound = deserialize(spec.getCtorArgs()[0]);
    if (bound instanceof WindowBound window) {
      return ForeignValues.toPig(Expressions.of(window));
    }
    if (bound instanceof JavaAggregate aggregate) {
      if (arguments.size() != 1) {
        throw new RafterException(aggregate.name() + " takes one bag");
      }
      RexNode bag = arguments.get(0);
      return ForeignValues.toPig(
          aggregate.call(
              TupleFields.ofEach(bag).get(0),
              ForeignValues::fromPig,
              (function, value) ->
                  Nested.over(bag, new ListStep.Reduce(function), List.of(value))));
    }
    return ForeignValues.toPig(
        bound instanceof JavaFunction function
            ? function.call(arguments, ForeignValues::fromPig)
            : ((Parameter) bound).constant());
  }
}
