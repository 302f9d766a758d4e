package dev.rafter.hive.query;

import dev.rafter.hive.function.AggregateFunctions;
import dev.rafter.hive.function.Arguments;
import dev.rafter.hive.function.HiveCasts;
import dev.rafter.hive.function.HiveOperators;
import dev.rafter.hive.grammar.HiveQlParser.BoundContext;
import dev.rafter.hive.grammar.HiveQlParser.CallContext;
import dev.rafter.hive.grammar.HiveQlParser.NamedWindowContext;
import dev.rafter.hive.grammar.HiveQlParser.SortItemContext;
import dev.rafter.hive.grammar.HiveQlParser.SortItemsContext;
import dev.rafter.hive.grammar.HiveQlParser.WindowContext;
import dev.rafter.hive.parse.Syntax;
import dev.rafter.planner.function.Arithmetic;
import dev.rafter.planner.plan.Calls;
import dev.rafter.planner.plan.Expressions;
import dev.rafter.planner.plan.RelTypes;
import dev.rafter.sdk.RafterException;
import dev.rafter.sdk.type.DataType;
import dev.rafter.sdk.type.Kind;
import dev.rafter.sdk.type.Layout;
import dev.rafter.transforms.sort.SortKey;
import dev.rafter.transforms.window.Frame;
import dev.rafter.transforms.window.WindowFunction;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Translates one call with an OVER clause. */
record WindowCalls(ExpressionTranslator expressions, Deferred deferred, CallContext syntax) {
  static final Set<String> NAMES =
      Set.of(
          "row_number",
          "rank",
          "dense_rank",
          "percent_rank",
          "cume_dist",
          "ntile",
          "lag",
          "lead",
          "first_value",
          "last_value");

  /** A window's columns start with the two bounds of a RANGE frame, and then its order keys. */
  static final int FIRST_ORDER_KEY = 2;

  /** A window function, with the values at which its frame starts and ends. */
  record Call(Spec spec, WindowFunction function, List<RexNode> bounds, List<RexNode> arguments) {
    Stream<RexNode> expressions() {
      return Stream.of(spec.partitionBy, spec.orderBy, bounds, arguments).flatMap(List::stream);
    }

    Call map(UnaryOperator<RexNode> change) {
      UnaryOperator<List<RexNode>> all = values -> values.stream().map(change).toList();
      return new Call(
          new Spec(all.apply(spec.partitionBy), all.apply(spec.orderBy), spec.order),
          function,
          all.apply(bounds),
          all.apply(arguments));
    }
  }

  /** Calls with equal specs share a sort. */
  record Spec(List<RexNode> partitionBy, List<RexNode> orderBy, List<SortKey> order) {}

  RexNode translate(Arguments call) {
    boolean distinct = syntax.distinct != null;
    if (distinct && NAMES.contains(call.function())) {
      throw new RafterException(call.function() + " does not take DISTINCT");
    }
    List<WindowContext> layers = layers(syntax.window(), 0);
    List<RexNode> partitionBy =
        Parentheses.keys(first(layers, WindowContext::expressions)).stream()
            .map(expressions::visit)
            .map(HiveCasts::asKey)
            .toList();
    SortItemsContext items = first(layers, WindowContext::sortItems);
    List<SortItemContext> sortItems = items == null ? List.of() : items.sortItem();
    Spec spec =
        new Spec(
            partitionBy,
            sortItems.stream()
                .map(item -> HiveCasts.asKey(expressions.visit(item.expression())))
                .toList(),
            IntStream.range(0, sortItems.size())
                .mapToObj(
                    i -> OrderClause.key(sortItems.get(i), FIRST_ORDER_KEY + i, call.settings()))
                .toList());
    List<RexNode> bounds = new ArrayList<>();
    Frame frame = frame(first(layers, layer -> layer.unit == null ? null : layer), spec, bounds);
    BiFunction<WindowFunction, List<RexNode>, RexNode> result =
        (function, arguments) ->
            Placeholder.WINDOW.register(
                deferred.windows(),
                new Call(spec, function, bounds, arguments),
                function.resultType());
    return switch (call.function()) {
      case "ntile" -> {
        int tiles = call.counting(1, 1).constantInteger(0, 0);
        if (tiles < 1) {
          throw new RafterException("ntile needs a positive number of tiles");
        }
        yield result.apply(new WindowFunction.Ntile(tiles), List.of());
      }
      case "lag", "lead" -> {
        DataType type = call.counting(1, 3).type(0);
        yield result.apply(
            new WindowFunction.Shift(
                type, call.constantInteger(1, 1) * (call.function().equals("lag") ? -1 : 1)),
            List.of(
                call.get(0),
                call.size() > 2 ? HiveCasts.cast(call.get(2), type) : Expressions.nullOf(type)));
      }
      case "first_value", "last_value" -> {
        boolean skipsNulls =
            call.counting(1, 2).constantInteger(1, 0) != 0
                || syntax.nullTreatment().stream().anyMatch(treatment -> treatment.ignore != null);
        yield result.apply(
            new WindowFunction.Edge(
                call.type(0), frame, call.function().equals("last_value"), skipsNulls),
            List.of(call.get(0)));
      }

      default ->
          NAMES.contains(call.function())
              ? result.apply(
                  WindowFunction.Ranking.valueOf(
                      call.counting(0, 0).function().toUpperCase(Locale.ROOT)),
                  List.of())
              : AggregateFunctions.call(
                  call,
                  (function, argument) ->
                      distinct
                          ? result.apply(
                              new WindowFunction.Distinct(function, frame),
                              List.of(HiveCasts.asKey(argument)))
                          : result.apply(
                              new WindowFunction.Framed(function, frame), List.of(argument)));
    };
  }

  /** A window, and then the named windows that it builds on. */
  private List<WindowContext> layers(WindowContext window, int depth) {
    ParserRuleContext base = window.name() != null ? window.name() : window.base;
    if (base == null) {
      return List.of(window);
    }
    NamedWindowContext named =
        deferred.namedWindows().stream()
            .filter(
                candidate ->
                    depth < deferred.namedWindows().size()
                        && Syntax.name(candidate.name()).equals(Syntax.name(base)))
            .findFirst()
            .orElseThrow(
                () -> Syntax.place(base).error("there is no window '" + base.getText() + "'"));
    return Stream.concat(Stream.of(window), layers(named.window(), depth + 1).stream()).toList();
  }

  private static <T> @Nullable T first(
      List<WindowContext> layers, Function<WindowContext, @Nullable T> part) {
    return layers.stream().map(part).filter(Objects::nonNull).findFirst().orElse(null);
  }

  /** Adds the frame's two bound values, which are null unless a RANGE has an offset. */
  private static Frame frame(@Nullable WindowContext window, Spec spec, List<RexNode> values) {
    List<Frame.Bound> ends = new ArrayList<>();
    for (int end = 0; end < 2; end++) {
      BoundContext bound = window == null ? null : window.bound(end);
      boolean byRows = window != null && Syntax.word(window.unit).equals("ROWS");
      RexNode value = Expressions.nullOf(DataType.INT);
      if (bound == null || bound.direction == null) {
        ends.add(
            new Frame.Bound(
                window == null && end == 0
                    ? Frame.Basis.PARTITION
                    : byRows ? Frame.Basis.ROWS : Frame.Basis.PEERS,
                0));
      } else {
        boolean precedes = Syntax.word(bound.direction).equals("PRECEDING");
        if (bound.INTEGER() == null) {
          if (precedes == (end == 1)) {
            throw Syntax.place(bound)
                .error("a frame cannot " + (precedes ? "end" : "start") + " here");
          }
          ends.add(new Frame.Bound(Frame.Basis.PARTITION, 0));
        } else {
          int offset = Syntax.integer(bound.INTEGER().getSymbol()) * (precedes ? -1 : 1);
          value = byRows ? value : shifted(spec, offset);
          ends.add(
              byRows
                  ? new Frame.Bound(Frame.Basis.ROWS, offset)
                  : new Frame.Bound(Frame.Basis.VALUE, end));
        }
      }
      values.add(value);
    }
    return new Frame(ends.get(0), ends.get(1));
  }

  /**
   * The order key moved by an offset, in a type with the key's layout and scale that does not wrap.
   */
  private static RexNode shifted(Spec spec, int offset) {
    if (spec.orderBy.size() != 1) {
      throw new RafterException("a RANGE frame with an offset needs exactly one ORDER BY key");
    }
    RexNode key = spec.orderBy.get(0);
    DataType type = RelTypes.of(key);
    RexNode step = Expressions.integer(spec.order.get(0).ascending() ? offset : -offset);
    if (type.kind().isInteger() || type.kind() == Kind.DATE) {
      return Calls.of(Arithmetic.class, "add", DataType.BIGINT, key, step);
    }
    if (type.kind() == Kind.TIMESTAMP) {
      return Calls.of(RowChecks.class, "plusSeconds", type, key, step);
    }
    if (!type.kind().isNumeric()) {
      throw RafterException.unsupported("a RANGE frame with an offset over " + type);
    }
    DataType wide =
        type.kind().isFloating()
            ? DataType.DOUBLE
            : DataType.decimal(
                type.layout() == Layout.LONG ? DataType.MAX_LONG_PRECISION : DataType.MAX_PRECISION,
                type.scale());
    return HiveCasts.cast(HiveOperators.binary("+", HiveCasts.cast(key, wide), step), wide);
  }
}
