package dev.rafter.hive.function;

import com.google.common.base.Ascii;
import com.google.common.collect.Sets;
import com.google.common.primitives.Ints;
import dev.rafter.hive.bridge.BridgedFunctions;
import dev.rafter.hive.bridge.Role;
import dev.rafter.planner.binding.JavaFunction;
import dev.rafter.planner.function.Arithmetic;
import dev.rafter.planner.function.NamedMethods;
import dev.rafter.planner.plan.Calls;
import dev.rafter.planner.plan.Expressions;
import dev.rafter.planner.plan.ListStep;
import dev.rafter.planner.plan.Meaning;
import dev.rafter.planner.plan.Nested;
import dev.rafter.planner.plan.RelTypes;
import dev.rafter.sdk.RafterException;
import dev.rafter.sdk.batch.Batch;
import dev.rafter.sdk.batch.Column;
import dev.rafter.sdk.batch.LongColumn;
import dev.rafter.sdk.type.DataType;
import dev.rafter.sdk.type.Kind;
import dev.rafter.transforms.aggregate.Extreme;
import dev.rafter.transforms.operator.ColumnFunction;
import dev.rafter.transforms.operator.Task;
import dev.rafter.transforms.sink.HiveBuckets;
import dev.rafter.transforms.stream.WindowBound;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.apache.calcite.rex.RexNode;

/**
 * Finds a scalar function by name. Those with fixed types are the methods that carry a {@link
 * SqlName}.
 */
public final class ScalarFunctions {
  private static final int ANY = Integer.MAX_VALUE;
  private static final NamedMethods FIXED =
      new NamedMethods(
          TextFunctions.class, MathFunctions.class, DateFunctions.class, JsonFunctions.class);
  private static final Map<String, Function<Arguments, RexNode>> GENERIC =
      new HashMap<>(NestedFunctions.BY_NAME);

  static {
    add(call -> cases(call.counting(3, 3).values()), "if");
    add(
        call -> Expressions.coalesce(HiveCasts.toCommonType(call.counting(1, ANY).values())),
        "coalesce",
        "nvl");
    add(
        call ->
            Expressions.ifElse(
                HiveOperators.compare(
                    "=",
                    call.counting(2, 2).get(0),
                    // Hive gives the second argument the type of the first, even where that cuts
                    // it.
                    call.type(0).kind() == Kind.VOID ? call.get(1) : call.as(1, call.type(0))),
                Expressions.nullOf(call.type(0)),
                call.get(0)),
        "nullif");
    add(call -> Expressions.isNull(call.only()), "isnull");
    add(call -> Expressions.isNotNull(call.only()), "isnotnull");
    add(ScalarFunctions::extreme, "greatest", "least");
    add(ScalarFunctions::abs, "abs");
    for (WindowBound bound : WindowBound.values()) {
      add(
          call -> {
            call.counting(0, 0);
            return Expressions.of(bound);
          },
          "window_" + Ascii.toLowerCase(bound.name()));
    }
    add(call -> withCase(call, "upper"), "upper", "ucase");
    add(call -> withCase(call, "lower"), "lower", "lcase");
    add(ScalarFunctions::hash, "hash");
    add(ScalarFunctions::round, "round");
    add(
        call ->
            RelTypes.of(call.only()).kind() == Kind.DECIMAL
                ? Calls.of(MathFunctions.class, "sign", DataType.INT, call.only())
                : Calls.of(
                    MathFunctions.class, "sign", DataType.DOUBLE, call.as(0, DataType.DOUBLE)),
        "sign");
    add(ScalarFunctions::toWhole, "floor", "ceil", "ceiling");
    add(ScalarFunctions::positiveRemainder, "pmod");
    add(ScalarFunctions::concat, "concat");
    add(ScalarFunctions::concatWithSeparator, "concat_ws");
    add(ScalarFunctions::unixTimestamp, "unix_timestamp", "to_unix_timestamp");
    add(
        call ->
            Calls.on(
                zoned(call),
                "formatEpoch",
                DataType.STRING,
                call.counting(1, 2).as(0, DataType.BIGINT),
                pattern(call)),
        "from_unixtime");
    add(
        call ->
            Calls.on(
                zoned(call),
                "format",
                DataType.STRING,
                call.counting(2, 2).as(0, DataType.TIMESTAMP),
                pattern(call)),
        "date_format");
    GENERIC.putAll(SessionFunctions.BY_NAME);
    GENERIC.putAll(EncodingFunctions.BY_NAME);
    GENERIC.putAll(RandomFunctions.BY_NAME);
    add(ScalarFunctions::textToMap, "str_to_map");
    add(call -> HiveOperators.negate(call.only()), "negative");
    add(call -> HiveOperators.binary("%", call.counting(2, 2).get(0), call.get(1)), "mod");
    add(
        call ->
            Calls.of(
                DateFunctions.class,
                "monthsBetween",
                DataType.DOUBLE,
                call.counting(2, 2).time(0),
                call.time(1)),
        "months_between");
    add(
        call ->
            Calls.on(
                ZonedFunctions.named(call.counting(2, 2).get(1)),
                "toLocal",
                DataType.TIMESTAMP,
                call.time(0)),
        "from_utc_timestamp");
    add(
        call ->
            Calls.on(
                ZonedFunctions.named(call.counting(2, 2).get(1)),
                "toInstant",
                DataType.TIMESTAMP,
                call.time(0)),
        "to_utc_timestamp");
    for (DataType type :
        List.of(
            DataType.INT,
            DataType.BIGINT,
            DataType.FLOAT,
            DataType.DOUBLE,
            DataType.STRING,
            DataType.BINARY,
            DataType.DATE,
            DataType.TIMESTAMP)) {
      add(call -> HiveCasts.cast(call.only(), type), type.toString());
    }
  }

  private ScalarFunctions() {}

  private static void add(Function<Arguments, RexNode> function, String... names) {
    Arrays.stream(names).forEach(name -> GENERIC.put(name, function));
  }

  public static Set<String> names() {
    return Sets.union(FIXED.names(), GENERIC.keySet());
  }

  public static RexNode call(Arguments call) {
    Optional<JavaFunction> bound = call.functions().bindings().function(call.function());
    if (bound.isPresent()) {
      return bound.get().call(call.values(), HiveCasts::cast);
    }
    Optional<Function<Arguments, RexNode>> macro =
        call.functions().defined().macro(call.function());
    if (macro.isPresent()) {
      return macro.get().apply(call);
    }
    if (call.functions().is(Role.TABLE, call.function())) {
      throw new RafterException(
          call.function() + " gives rows, so it cannot be part of an expression");
    }
    return call.functions().plan(call, () -> own(call), BridgedFunctions::scalar);
  }

  /** Rafter's own function of this name, whatever the script has defined. */
  public static RexNode own(Arguments call) {
    Function<Arguments, RexNode> generic = GENERIC.get(call.function());
    return generic != null
        ? generic.apply(call)
        : FIXED.call(call.function(), call.values(), ScalarFunctions::coerce);
  }

  private static RexNode coerce(RexNode value, DataType type) {
    Kind kind = RelTypes.of(value).kind();
    if (kind == Kind.BINARY) {
      throw RafterException.unsupported("this function on a binary value");
    }
    return type.equals(DataType.INT) && kind == Kind.BIGINT
        ? Calls.of(MathFunctions.class, "ifInt", type, value)
        : HiveCasts.cast(value, type);
  }

  /** Conditions and results in turn, and then the result for no true condition. */
  public static RexNode cases(List<RexNode> operands) {
    IntPredicate isResult = i -> i % 2 == 1 || i == operands.size() - 1;
    DataType type =
        HiveTypes.common(
            IntStream.range(0, operands.size())
                .filter(isResult)
                .mapToObj(i -> RelTypes.of(operands.get(i)))
                .toList());
    return Expressions.cases(
        IntStream.range(0, operands.size())
            .mapToObj(
                i ->
                    isResult.test(i)
                        ? HiveCasts.cast(operands.get(i), type)
                        : HiveOperators.condition(operands.get(i)))
            .toList());
  }

  private static RexNode extreme(Arguments call) {
    List<Kind> kinds =
        RelTypes.of(call.values()).stream()
            .map(DataType::kind)
            .filter(kind -> kind != Kind.VOID)
            .distinct()
            .toList();
    if (kinds.size() > 1
        && !kinds.stream().allMatch(Kind::isNumeric)
        && !kinds.stream().allMatch(kind -> kind.isText() || kind.isTemporal())) {
      throw RafterException.unsupported(call.function() + " of such different types");
    }
    DataType type =
        RelTypes.of(call.counting(2, ANY).values()).stream()
            .reduce(DataType.VOID, HiveTypes::compared);
    List<RexNode> values =
        call.values().stream().map(value -> HiveCasts.cast(value, type)).toList();
    RexNode list = Nested.list(DataType.array(type), values);
    RexNode best =
        Nested.over(
            list,
            new ListStep.Reduce(new Extreme(type, call.function().equals("greatest"))),
            List.of(Nested.elementOf(list)));
    return Expressions.onlyIf(
        Expressions.and(values.stream().map(Expressions::isNotNull).toList()), best);
  }

  private static RexNode hash(Arguments call) {
    return Expressions.call(
        "hash",
        new Meaning.Kernel(new Hash(new HiveBuckets(RelTypes.of(call.values()), 1))),
        DataType.INT,
        call.values());
  }

  private record Hash(HiveBuckets hash) implements ColumnFunction {
    @Override
    public Column apply(Batch values, Task task) {
      return new LongColumn(
          Arrays.stream(hash.hashes(values)).asLongStream().toArray(), values.size());
    }
  }

  private static RexNode abs(Arguments call) {
    RexNode value = HiveOperators.number(call.only());
    DataType type = RelTypes.of(value);
    return Calls.of(
        Arithmetic.class,
        "abs",
        type.kind().isFloating()
            ? DataType.DOUBLE
            : type.kind().compareTo(Kind.INT) < 0 ? DataType.INT : type,
        value);
  }

  private static RexNode round(Arguments call) {
    RexNode value = HiveOperators.number(call.counting(1, 2).get(0));
    int digits = call.constantInteger(1, 0);
    DataType type = RelTypes.of(value);
    if (type.kind() == Kind.DECIMAL) {
      int scale = Ints.constrainToRange(digits, 0, DataType.MAX_PRECISION);
      int whole = HiveTypes.wholeDigits(type) + (digits < type.scale() ? 1 : 0);
      type =
          DataType.decimal(Ints.constrainToRange(whole + scale, 1, DataType.MAX_PRECISION), scale);
    }
    return Calls.of(MathFunctions.class, "round", type, value, Expressions.integer(digits));
  }

  private static RexNode toWhole(Arguments call) {
    String method = call.function().equals("floor") ? "floor" : "ceil";
    DataType type = RelTypes.of(HiveOperators.number(call.only()));
    if (type.kind() == Kind.DECIMAL) {
      return Calls.of(
          MathFunctions.class,
          method,
          HiveTypes.decimal(HiveTypes.wholeDigits(type) + 1, 0),
          call.get(0));
    }
    return type.kind().isInteger()
        ? call.as(0, DataType.BIGINT)
        : Calls.of(MathFunctions.class, method, DataType.BIGINT, call.as(0, DataType.DOUBLE));
  }

  private static RexNode concatWithSeparator(Arguments call) {
    return Calls.of(
        TextFunctions.class,
        "concatWithSeparator",
        DataType.STRING,
        IntStream.range(0, call.counting(2, ANY).size())
            .mapToObj(
                i ->
                    call.as(
                        i,
                        i > 0 && call.type(i).kind() == Kind.ARRAY
                            ? DataType.array(DataType.STRING)
                            : DataType.STRING))
            .toArray(RexNode[]::new));
  }

  /** A char or a varchar stays one. */
  private static RexNode withCase(Arguments call, String method) {
    RexNode changed =
        Calls.of(
            TextFunctions.class, method, DataType.STRING, coerce(call.only(), DataType.STRING));
    return call.type(0).kind().isText() ? HiveCasts.cast(changed, call.type(0)) : changed;
  }

  private static RexNode positiveRemainder(Arguments call) {
    RexNode divisor = call.counting(2, 2).get(1);
    RexNode result =
        HiveOperators.binary(
            "%",
            HiveOperators.binary("+", HiveOperators.binary("%", call.get(0), divisor), divisor),
            divisor);
    return RelTypes.of(result).kind() == Kind.DECIMAL
        ? HiveCasts.cast(
            result,
            HiveTypes.common(
                List.of(HiveTypes.asDecimal(call.get(0)), HiveTypes.asDecimal(divisor))))
        : result;
  }

  /** Chars make a char and varchars a varchar, if one can be that long. */
  private static RexNode concat(Arguments call) {
    RexNode joined =
        Calls.of(
            TextFunctions.class,
            "concat",
            DataType.STRING,
            call.counting(1, ANY).values().stream()
                .map(value -> coerce(value, DataType.STRING))
                .toArray(RexNode[]::new));
    List<DataType> types = RelTypes.of(call.values());
    int length = types.stream().mapToInt(DataType::precision).sum();
    Kind kind =
        types.stream().allMatch(type -> type.kind() == Kind.CHAR) ? Kind.CHAR : Kind.VARCHAR;
    return types.stream().allMatch(type -> type.kind().isText() && type.precision() > 0)
            && length <= (kind == Kind.CHAR ? 255 : 65535)
        ? HiveCasts.cast(joined, DataType.text(kind, length))
        : joined;
  }

  private static RexNode textToMap(Arguments call) {
    call.counting(1, 3);
    BiFunction<Integer, String, RexNode> delimiter =
        (index, usual) ->
            index >= call.size()
                ? Expressions.text(usual)
                : Expressions.coalesce(
                    List.of(call.as(index, DataType.STRING), Expressions.text(usual)));
    DataType type = DataType.map(DataType.STRING, DataType.STRING);
    return Expressions.coalesce(
        List.of(
            Calls.of(
                TextFunctions.class,
                "toMap",
                type,
                call.as(0, DataType.STRING),
                delimiter.apply(1, ","),
                delimiter.apply(2, ":")),
            Expressions.constant(type, List.of())));
  }

  private static RexNode unixTimestamp(Arguments call) {
    if (call.size() == 0) {
      return Expressions.constant(DataType.BIGINT, SessionFunctions.now(call).toEpochSecond());
    }
    if (call.counting(1, 2).type(0).kind().isTemporal()) {
      return Calls.on(zoned(call), "epochSecond", DataType.BIGINT, call.as(0, DataType.TIMESTAMP));
    }
    RexNode text = call.as(0, DataType.STRING);
    return call.size() == 1
        ? Calls.on(zoned(call), "parseUsual", DataType.BIGINT, text)
        : Calls.on(zoned(call), "parse", DataType.BIGINT, text, pattern(call));
  }

  private static ZonedFunctions zoned(Arguments call) {
    return ZonedFunctions.of(call.settings());
  }

  private static RexNode pattern(Arguments call) {
    return call.size() > 1
        ? HiveCasts.cast(call.ofKind(1, Kind.STRING, Kind.VARCHAR), DataType.STRING)
        : Expressions.text(ZonedFunctions.USUAL_PATTERN);
  }
}
