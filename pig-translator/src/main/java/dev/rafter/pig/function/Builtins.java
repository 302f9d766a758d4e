package dev.rafter.pig.function;

import com.google.common.collect.Iterables;
import com.google.common.collect.Sets;
import dev.rafter.pig.script.Operators;
import dev.rafter.pig.type.AnyValues;
import dev.rafter.pig.type.Casts;
import dev.rafter.pig.type.PigTypes;
import dev.rafter.pig.type.TupleFields;
import dev.rafter.pig.user.CalledFunctions;
import dev.rafter.pig.user.Registrations;
import dev.rafter.planner.function.NamedMethods;
import dev.rafter.planner.plan.Calls;
import dev.rafter.planner.plan.Expressions;
import dev.rafter.planner.plan.Nested;
import dev.rafter.planner.plan.RelTypes;
import dev.rafter.sdk.RafterException;
import dev.rafter.sdk.type.DataType;
import dev.rafter.sdk.type.Kind;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.apache.calcite.rex.RexNode;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.pig.newplan.logical.expression.UserFuncExpression;
import org.jspecify.annotations.Nullable;

/**
 * Finds a built-in function by the name of its class. Pig's type checker has chosen the class that
 * suits the arguments, such as IntSum for SUM.
 */
public final class Builtins {
  private static final String PACKAGE = "org.apache.pig.builtin.";
  private static final NamedMethods METHODS =
      new NamedMethods(TextFunctions.class, MathFunctions.class, DateFunctions.class);
  private static final List<String> TYPED_VARIANTS =
      List.of("Int", "Long", "Float", "Double", "String", "BigInteger", "BigDecimal", "DateTime");
  private static final Set<String> OTHERS =
      Set.of(
          "COUNT",
          "COUNT_STAR",
          "SUM",
          "AVG",
          "MIN",
          "MAX",
          "IsEmpty",
          "CONCAT",
          "SPRINTF",
          "TOTUPLE",
          "TOBAG",
          "TOMAP",
          "KEYSET",
          "BagToString",
          "TOKENIZE",
          "STRSPLIT",
          "STRSPLITTOBAG",
          "REGEX_EXTRACT_ALL",
          "RANDOM");
  private static final Set<String> CALLED =
      Set.of(
          "BagToTuple",
          "COR",
          "COV",
          "CurrentTime",
          "DIFF",
          "INVERSEMAP",
          "PluckTuple",
          "REGEX_SEARCH",
          "SUBTRACT",
          "TOP",
          "UniqueID",
          "VALUELIST",
          "VALUESET");
  private static final Set<String> TAKE_A_PATTERN =
      Set.of("REPLACE", "REGEX_EXTRACT", "REGEX_EXTRACT_ALL", "STRSPLIT", "STRSPLITTOBAG");

  private final String name;
  private final List<RexNode> arguments;

  private Builtins(String name, List<RexNode> arguments) {
    this.name = name;
    this.arguments = arguments;
  }

  public static Set<String> names() {
    return Sets.union(Sets.union(OTHERS, CALLED), METHODS.names());
  }

  /** A native function if there is one for the call, and otherwise the call's own class. */
  public static RexNode call(
      Registrations registered, UserFuncExpression call, TupleFields arguments) {
    UnaryOperator<DataType> declared = actual -> PigTypes.of(Operators.fieldOf(call), actual);
    String className = call.getEvalFunc().getClass().getName();
    boolean mayBeNative =
        className.startsWith(PACKAGE)
            && ArrayUtils.isEmpty(call.getFuncSpec().getCtorArgs())
            && !arguments.open();
    RexNode result =
        mayBeNative
            ? new Builtins(className.substring(PACKAGE.length()), arguments.known()).build(declared)
            : null;
    if (result == null) {
      return CalledFunctions.call(registered, call, arguments, declared.apply(AnyValues.TYPE));
    }
    return RelTypes.of(result).kind().isNested()
        ? result
        : Casts.to(result, declared.apply(RelTypes.of(result)));
  }

  public static RexNode isEmpty(RexNode list) {
    return Expressions.equal(Aggregates.countAll(list), Expressions.constant(DataType.BIGINT, 0L));
  }

  public static RexNode matches(RexNode text, RexNode pattern) {
    checkPattern(pattern);
    return Calls.of(
        TextFunctions.class,
        "matches",
        DataType.BOOLEAN,
        Casts.to(text, DataType.STRING),
        Casts.to(pattern, DataType.STRING));
  }

  private @Nullable RexNode build(UnaryOperator<DataType> declared) {
    if (TAKE_A_PATTERN.contains(name) && arguments.size() > 1) {
      checkPattern(arguments.get(1));
    }
    if (METHODS.names().contains(name)) {
      return METHODS.call(name, arguments, Casts::to);
    }
    String family =
        TYPED_VARIANTS.stream()
            .filter(name::startsWith)
            .findFirst()
            .map(type -> name.substring(type.length()).toUpperCase(Locale.ROOT))
            .orElse(name);
    return switch (family) {
      case "COUNT" -> Aggregates.count(only());
      case "COUNT_STAR", "BagSize", "MapSize" -> Aggregates.countAll(list());
      case "IsEmpty" -> isEmpty(list());
      case "RANDOM" -> RandomNumbers.newCall();
      case "SUM" -> Aggregates.sum(only());
      case "AVG" -> Aggregates.average(only());
      case "MIN", "MAX" ->
          Aggregates.extreme(
              only(),
              declared.apply(RelTypes.of(TupleFields.ofEach(only()).get(0))),
              family.equals("MAX"));
      case "ConstantSize" ->
          Expressions.onlyIf(
              Expressions.isNotNull(only()), Expressions.constant(DataType.BIGINT, 1L));
      case "TupleSize" -> NestedFunctions.tupleSize(only());
      case "CONCAT" -> concat(declared.apply(DataType.BINARY));
      case "SPRINTF" ->
          Calls.of(
              TextFunctions.class,
              "format",
              DataType.STRING,
              text(0),
              Nested.struct(arguments.subList(1, arguments.size())));
      case "TOTUPLE" -> Nested.struct(arguments);
      case "TOBAG" -> NestedFunctions.toBag(arguments);
      case "TOMAP" -> NestedFunctions.toMap(arguments);
      case "KEYSET" -> NestedFunctions.keys(list());
      case "BagToString" -> NestedFunctions.bagToString(required(0), text(1, "_"));
      case "TOKENIZE" ->
          NestedFunctions.bagOf(NestedFunctions.words("tokenize", text(0), text(1, " \",()*")));
      case "STRSPLIT" -> NestedFunctions.tupleOf(split());
      case "STRSPLITTOBAG" -> NestedFunctions.bagOf(split());
      case "REGEX_EXTRACT_ALL" ->
          NestedFunctions.tupleOf(NestedFunctions.words("groups", text(0), text(1)));

      default -> null;
    };
  }

  private RexNode concat(DataType type) {
    RexNode joined = Casts.to(required(0), type);
    for (RexNode next : Iterables.skip(arguments, 1)) {
      joined = Calls.of(TextFunctions.class, "concat", type, joined, Casts.to(next, type));
    }
    return joined;
  }

  private RexNode split() {
    return NestedFunctions.words(
        "split",
        text(0),
        text(1, "\\s"),
        arguments.size() > 2 ? Casts.to(arguments.get(2), DataType.INT) : Expressions.integer(0));
  }

  private RexNode required(int index) {
    if (index >= arguments.size()) {
      throw new RafterException(name + " needs at least " + (index + 1) + " argument(s)");
    }
    return arguments.get(index);
  }

  private RexNode only() {
    if (arguments.size() != 1) {
      throw new RafterException(name + " takes one argument");
    }
    return arguments.get(0);
  }

  private RexNode list() {
    DataType type = RelTypes.of(only());
    if (type.kind() != Kind.ARRAY && type.kind() != Kind.MAP) {
      throw new RafterException(name + " cannot take a value of type " + PigTypes.nameOf(type));
    }
    return only();
  }

  private RexNode text(int index) {
    return Casts.to(required(index), DataType.STRING);
  }

  private RexNode text(int index, String otherwise) {
    return index < arguments.size() ? text(index) : Expressions.text(otherwise);
  }

  private static void checkPattern(RexNode pattern) {
    try {
      if (Expressions.isConstant(pattern)) {
        Pattern.compile(String.valueOf(Expressions.valueOf(pattern)));
      }
    } catch (PatternSyntaxException e) {
      throw new RafterException(
          "the regular expression '" + e.getPattern() + "' is malformed: " + e.getDescription(), e);
    }
  }
}
