package dev.rafter.hive.query;

import dev.rafter.hive.bridge.Role;
import dev.rafter.hive.function.AggregateFunctions;
import dev.rafter.hive.function.Arguments;
import dev.rafter.hive.function.HiveOperators;
import dev.rafter.hive.function.Intervals;
import dev.rafter.hive.function.NestedFunctions;
import dev.rafter.hive.function.ScalarFunctions;
import dev.rafter.hive.grammar.HiveQlParser;
import dev.rafter.hive.grammar.HiveQlParser.BinaryContext;
import dev.rafter.hive.grammar.HiveQlParser.CallContext;
import dev.rafter.hive.grammar.HiveQlParser.CaseContext;
import dev.rafter.hive.grammar.HiveQlParser.CastContext;
import dev.rafter.hive.grammar.HiveQlParser.ExtractContext;
import dev.rafter.hive.grammar.HiveQlParser.FloorToContext;
import dev.rafter.hive.grammar.HiveQlParser.IntervalContext;
import dev.rafter.hive.grammar.HiveQlParser.KeywordContext;
import dev.rafter.hive.grammar.HiveQlParser.MemberContext;
import dev.rafter.hive.grammar.HiveQlParser.NumberContext;
import dev.rafter.hive.grammar.HiveQlParser.ParenthesizedContext;
import dev.rafter.hive.grammar.HiveQlParser.QueryContext;
import dev.rafter.hive.grammar.HiveQlParser.ReferenceContext;
import dev.rafter.hive.grammar.HiveQlParser.SortItemContext;
import dev.rafter.hive.grammar.HiveQlParser.SubqueryContext;
import dev.rafter.hive.grammar.HiveQlParser.SubscriptContext;
import dev.rafter.hive.grammar.HiveQlParser.TextContext;
import dev.rafter.hive.grammar.HiveQlParser.TrimFromContext;
import dev.rafter.hive.grammar.HiveQlParser.TypedTextContext;
import dev.rafter.hive.grammar.HiveQlParser.UnaryContext;
import dev.rafter.hive.parse.Syntax;
import dev.rafter.planner.plan.Expressions;
import dev.rafter.planner.plan.Measure;
import dev.rafter.sdk.RafterException;
import dev.rafter.sdk.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.apache.calcite.rex.RexNode;

/**
 * Translates expressions in one scope. Aggregates, windows and subqueries become {@link
 * Placeholder}s.
 */
final class ExpressionTranslator extends ConditionTranslator {
  private final Environment environment;
  private final Scope scope;
  private final Deferred deferred;

  ExpressionTranslator(Environment environment, Scope scope, Deferred deferred) {
    this.environment = environment;
    this.scope = scope;
    this.deferred = deferred;
  }

  /** For places that allow no aggregate, window or subquery. */
  static RexNode simple(Environment environment, Scope scope, ParserRuleContext expression) {
    Deferred deferred = new Deferred(scope, List.of());
    RexNode value = new ExpressionTranslator(environment, scope, deferred).visit(expression);
    if (!deferred.isEmpty()) {
      throw Syntax.place(expression)
          .unsupported("an aggregate, a window or a subquery in this place");
    }
    return value;
  }

  @Override
  public RexNode visitParenthesized(ParenthesizedContext inner) {
    List<RexNode> members = inner.expression().stream().map(this::visit).toList();
    return members.size() == 1 ? members.get(0) : function("struct", members);
  }

  @Override
  public RexNode visitSubquery(SubqueryContext subquery) {
    return subquery(Subquery.Use.VALUE, subquery.query(), "", Expressions.TRUE);
  }

  @Override
  RexNode subquery(Subquery.Use use, QueryContext query, String comparator, RexNode operand) {
    Select select = new QueryTranslator(environment).subquery(query, deferred.source().asOuter());
    if (use != Subquery.Use.EXISTS && select.items().size() != 1) {
      throw new RafterException(
          use == Subquery.Use.VALUE
              ? "a subquery that stands for a value must have one column"
              : "the subquery of IN, ANY or ALL must have one column");
    }
    Subquery subquery = new Subquery(use, Syntax.source(query), select, comparator, operand);
    return Placeholder.SUBQUERY.register(deferred.subqueries(), subquery, subquery.type());
  }

  @Override
  public RexNode visitSubscript(SubscriptContext subscript) {
    return NestedFunctions.subscript(visit(subscript.value()), visit(subscript.expression()));
  }

  @Override
  public RexNode visitMember(MemberContext member) {
    String name = Syntax.name(member.name());
    String table =
        member.value() instanceof ReferenceContext reference ? Syntax.name(reference.name()) : "";
    if (!table.isEmpty()
        && scope.hasTable(table)
        && (scope.find(table, name).isPresent() || scope.find("", table).isEmpty())) {
      return Syntax.place(member.name()).within(() -> scope.resolve(table, name, member.getText()));
    }
    return NestedFunctions.member(visit(member.value()), name);
  }

  @Override
  public RexNode visitReference(ReferenceContext reference) {
    String name = Syntax.name(reference.name());
    return switch (name) {
      case "grouping__id" -> Placeholder.GROUPING_ID.of(0, DataType.BIGINT);
      case "current_date", "current_timestamp" -> function(name, List.of());
      case "block__offset__inside__file", "row__offset__inside__block" ->
          throw RafterException.unsupported(name.toUpperCase(Locale.ROOT));
      default -> scope.resolve("", name, reference.getText());
    };
  }

  @Override
  public RexNode visitUnary(UnaryContext unary) {
    RexNode value = visit(unary.value());
    return switch (unary.operator.getText()) {
      case "-" -> HiveOperators.negate(value);
      case "~" -> HiveOperators.binary("^", value, Expressions.constant(DataType.TINYINT, -1L));
      default -> HiveOperators.number(value);
    };
  }

  @Override
  public RexNode visitBinary(BinaryContext binary) {
    String operator = Syntax.word(binary.operator);
    List<RexNode> operands = binary.value().stream().map(this::visit).toList();
    return operator.equals("||")
        ? function("concat", operands)
        : HiveOperators.binary(operator, operands.get(0), operands.get(1));
  }

  @Override
  public RexNode visitNumber(NumberContext number) {
    return Literals.number(number.getText());
  }

  @Override
  public RexNode visitParameter(HiveQlParser.ParameterContext parameter) {
    return environment
        .session()
        .caller()
        .bindings()
        .parameter(Syntax.name(parameter.name()))
        .constant();
  }

  @Override
  public RexNode visitText(TextContext text) {
    return Expressions.text(Syntax.string(text.string()));
  }

  @Override
  public RexNode visitTypedText(TypedTextContext typed) {
    String text = Syntax.string(typed.string());
    return Literals.temporal(
        text,
        Syntax.word(typed.kind).equals("TIMESTAMPLOCALTZ")
            ? environment.functions().zonedType()
            : DataType.parse(typed.kind.getText()));
  }

  @Override
  public RexNode visitInterval(IntervalContext interval) {
    return Intervals.of(
        interval.expression() != null
            ? visit(interval.expression())
            : Expressions.text(
                interval.string() != null
                    ? Syntax.string(interval.string())
                    : interval.amount.getText()),
        interval.timeUnit().stream().map(Syntax::name).toList());
  }

  @Override
  public RexNode visitKeyword(KeywordContext keyword) {
    return Syntax.word(keyword.kind).equals("NULL")
        ? Expressions.nullOf(DataType.VOID)
        : truth(keyword.kind);
  }

  @Override
  public RexNode visitCase(CaseContext cases) {
    RexNode subject = cases.subject == null ? null : visit(cases.subject);
    List<RexNode> operands = new ArrayList<>();
    for (int i = 0; i < cases.conditions.size(); i++) {
      operands.add(
          subject == null
              ? condition(cases.conditions.get(i))
              : HiveOperators.compare("=", subject, visit(cases.conditions.get(i))));
      operands.add(visit(cases.results.get(i)));
    }
    operands.add(
        cases.otherwise == null ? Expressions.nullOf(DataType.VOID) : visit(cases.otherwise));
    return ScalarFunctions.cases(operands);
  }

  @Override
  public RexNode visitCast(CastContext cast) {
    return environment
        .functions()
        .cast(
            visit(cast.expression()),
            Syntax.type(cast.type()),
            cast.format == null ? null : Syntax.string(cast.format));
  }

  @Override
  public RexNode visitExtract(ExtractContext extract) {
    String unit = Syntax.name(extract.name()).replaceFirst("s$", "");
    return function(
        unit.equals("week") ? "weekofyear" : unit, List.of(visit(extract.expression())));
  }

  @Override
  public RexNode visitFloorTo(FloorToContext floor) {
    return function(
        "floor_" + Syntax.name(floor.name()).replaceFirst("s$", ""),
        List.of(visit(floor.expression())));
  }

  @Override
  public RexNode visitTrimFrom(TrimFromContext trim) {
    return function(
        Map.of("LEADING", "ltrim", "TRAILING", "rtrim")
            .getOrDefault(Syntax.word(trim.side), "trim"),
        Stream.of(trim.subject, trim.characters)
            .filter(Objects::nonNull)
            .map(this::visit)
            .toList());
  }

  @Override
  public RexNode visitCall(CallContext call) {
    FunctionNames.check(environment.functions(), call);
    String name = FunctionNames.of(call);
    if (call.window() != null) {
      return new WindowCalls(this, deferred, call)
          .translate(arguments(name, visitAll(call.expressions())));
    }
    if (name.equals("grouping")) {
      return Grouping.bits(
          deferred,
          arguments(name, visitAll(call.expressions())).counting(1, Integer.MAX_VALUE).values());
    }
    if (!environment.functions().is(Role.AGGREGATE, name)) {
      return function(name, visitAll(call.expressions()));
    }
    List<RexNode> values =
        call.expressions() == null
            ? List.of()
            : call.expressions().expression().stream()
                .map(argument -> deferred.overRow(environment, argument, "an aggregate's argument"))
                .toList();
    return AggregateFunctions.call(
        arguments(name, call.orderBy() == null ? values : withinGroup(call, values)),
        (function, argument) ->
            Placeholder.MEASURE.register(
                deferred.measures(),
                new Measure(function, argument, call.distinct != null),
                function.resultType()));
  }

  /** Hive's functions take each key of WITHIN GROUP as three more arguments. */
  private List<RexNode> withinGroup(CallContext call, List<RexNode> values) {
    List<RexNode> all = new ArrayList<>(values);
    for (SortItemContext item : call.orderBy().sortItems().sortItem()) {
      all.add(deferred.overRow(environment, item.expression(), "WITHIN GROUP"));
      all.add(Expressions.integer(item.descending == null ? 1 : 0));
      all.add(Expressions.integer(0));
    }
    return all;
  }

  private Arguments arguments(String name, List<RexNode> values) {
    return environment.functions().call(name, values);
  }

  @Override
  RexNode function(String name, List<RexNode> values) {
    return ScalarFunctions.call(arguments(name, values));
  }
}
