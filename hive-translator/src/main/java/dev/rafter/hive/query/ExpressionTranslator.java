package dev.rafter.hive.query;

import com.google.common.collect.Streams;
import dev.rafter.hive.bridge.Role;
import dev.rafter.hive.function.AggregateFunctions;
import dev.rafter.hive.function.Arguments;
import dev.rafter.hive.function.HiveOperators;
import dev.rafter.hive.function.Intervals;
import dev.rafter.hive.function.NestedFunctions;
import dev.rafter.hive.function.ScalarFunctions;
import dev.rafter.hive.grammar.HiveQlBaseVisitor;
import dev.rafter.hive.grammar.HiveQlParser;
import dev.rafter.hive.grammar.HiveQlParser.BetweenContext;
import dev.rafter.hive.grammar.HiveQlParser.BinaryContext;
import dev.rafter.hive.grammar.HiveQlParser.CallContext;
import dev.rafter.hive.grammar.HiveQlParser.CaseContext;
import dev.rafter.hive.grammar.HiveQlParser.CastContext;
import dev.rafter.hive.grammar.HiveQlParser.ComparatorContext;
import dev.rafter.hive.grammar.HiveQlParser.ComparisonContext;
import dev.rafter.hive.grammar.HiveQlParser.ConjunctionContext;
import dev.rafter.hive.grammar.HiveQlParser.ExistsContext;
import dev.rafter.hive.grammar.HiveQlParser.ExpressionContext;
import dev.rafter.hive.grammar.HiveQlParser.ExpressionsContext;
import dev.rafter.hive.grammar.HiveQlParser.ExtractContext;
import dev.rafter.hive.grammar.HiveQlParser.FloorToContext;
import dev.rafter.hive.grammar.HiveQlParser.InListContext;
import dev.rafter.hive.grammar.HiveQlParser.InQueryContext;
import dev.rafter.hive.grammar.HiveQlParser.IntervalContext;
import dev.rafter.hive.grammar.HiveQlParser.IsContext;
import dev.rafter.hive.grammar.HiveQlParser.KeywordContext;
import dev.rafter.hive.grammar.HiveQlParser.LikeContext;
import dev.rafter.hive.grammar.HiveQlParser.LikeListContext;
import dev.rafter.hive.grammar.HiveQlParser.MemberContext;
import dev.rafter.hive.grammar.HiveQlParser.NotContext;
import dev.rafter.hive.grammar.HiveQlParser.NumberContext;
import dev.rafter.hive.grammar.HiveQlParser.ParenthesizedContext;
import dev.rafter.hive.grammar.HiveQlParser.PlainContext;
import dev.rafter.hive.grammar.HiveQlParser.QuantifiedContext;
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
import dev.rafter.planner.plan.StatefulFunction;
import dev.rafter.sdk.RafterException;
import dev.rafter.sdk.type.DataType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.ParseTree;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * Translates expressions in one scope. Aggregates, windows and subqueries become {@link
 * Placeholder}s.
 */
final class ExpressionTranslator extends HiveQlBaseVisitor<RexNode> {
  private static final Map<String, String> OPPOSITES =
      Map.of("=", "<>", "<>", "=", "<", ">=", ">=", "<", ">", "<=", "<=", ">");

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
  public RexNode visit(ParseTree tree) {
    return Syntax.place((ParserRuleContext) tree).within(() -> tree.accept(this));
  }

  List<RexNode> visitAll(@Nullable ExpressionsContext expressions) {
    return expressions == null
        ? List.of()
        : expressions.expression().stream().map(this::visit).toList();
  }

  RexNode condition(ParserRuleContext expression) {
    return Syntax.place(expression).within(() -> HiveOperators.condition(visit(expression)));
  }

  @Override
  public RexNode visitExpression(ExpressionContext or) {
    return or.getChildCount() == 1
        ? visit(or.conjunction(0))
        : Expressions.or(or.conjunction().stream().map(this::condition).toList());
  }

  @Override
  public RexNode visitConjunction(ConjunctionContext and) {
    return and.getChildCount() == 1
        ? visit(and.predicate(0))
        : Expressions.and(
            and.predicate().stream()
                .map(this::condition)
                // The terms before one such as rand() can prune a scan or join two tables.
                .sorted(Comparator.comparing(StatefulFunction::varies))
                .toList());
  }

  @Override
  public RexNode visitPlain(PlainContext plain) {
    return visit(plain.value());
  }

  @Override
  public RexNode visitParenthesized(ParenthesizedContext inner) {
    List<RexNode> members = inner.expression().stream().map(this::visit).toList();
    return members.size() == 1 ? members.get(0) : function("struct", members);
  }

  @Override
  public RexNode visitNot(NotContext not) {
    // Hive makes one operator of the two, which differs where a bound is null.
    ParseTree operand = not.predicate();
    while (!(operand instanceof BetweenContext)
        && (operand.getChildCount() == 1 || isInParentheses(operand))) {
      operand = operand.getChild(operand.getChildCount() / 2);
    }
    return operand instanceof BetweenContext between
        ? between(between, between.not == null)
        : Expressions.not(condition(not.predicate()));
  }

  private static boolean isInParentheses(ParseTree node) {
    return node.getChildCount() == 3
        && node.getChild(0) instanceof TerminalNode first
        && first.getText().equals("(")
        && !(node.getChild(1) instanceof QueryContext);
  }

  private static RexNode negatedBy(@Nullable Token not, RexNode condition) {
    return not == null ? condition : Expressions.not(condition);
  }

  @Override
  public RexNode visitComparison(ComparisonContext comparison) {
    String comparator = comparatorOf(comparison.comparator());
    return comparator.equals("<>") && areRows(comparison.predicate(), comparison.value())
        ? Expressions.not(compare("=", comparison.predicate(), comparison.value()))
        : compare(comparator, comparison.predicate(), comparison.value());
  }

  private static String comparatorOf(ComparatorContext comparator) {
    return switch (comparator.getText()) {
      case "==" -> "=";
      case "!=" -> "<>";
      default -> comparator.getText();
    };
  }

  private static boolean areRows(ParserRuleContext left, ParserRuleContext right) {
    return !Parentheses.row(left).isEmpty()
        && Parentheses.row(left).size() == Parentheses.row(right).size();
  }

  /** Rows are equal member by member, so a null member can make the answer null. */
  private RexNode compare(String comparator, ParserRuleContext left, ParserRuleContext right) {
    return (comparator.equals("=") || comparator.equals("<=>")) && areRows(left, right)
        ? Expressions.and(
            Streams.zip(
                    Parentheses.row(left).stream(),
                    Parentheses.row(right).stream(),
                    (a, b) -> compare(comparator, a, b))
                .toList())
        : HiveOperators.compare(comparator, visit(left), visit(right));
  }

  @Override
  public RexNode visitLikeList(LikeListContext like) {
    RexNode text = visit(like.predicate());
    List<RexNode> matches =
        visitAll(like.expressions()).stream()
            .map(pattern -> negatedBy(like.not, function("like", List.of(text, pattern))))
            .toList();
    return Syntax.word(like.quantifier).equals("ALL")
        ? Expressions.and(matches)
        : Expressions.or(matches);
  }

  @Override
  public RexNode visitInList(InListContext in) {
    return negatedBy(
        in.not,
        Parentheses.row(in.predicate()).isEmpty()
            ? HiveOperators.in(visit(in.predicate()), visitAll(in.expressions()))
            : Expressions.or(
                in.expressions().expression().stream()
                    .map(row -> compare("=", in.predicate(), row))
                    .toList()));
  }

  @Override
  public RexNode visitBetween(BetweenContext between) {
    return between(between, between.not != null);
  }

  private RexNode between(BetweenContext between, boolean inverted) {
    return HiveOperators.between(
        visit(between.predicate()), visit(between.value(0)), visit(between.value(1)), inverted);
  }

  @Override
  public RexNode visitLike(LikeContext like) {
    return negatedBy(
        like.not,
        function(
            Syntax.word(like.kind).equals("LIKE") ? "like" : "rlike",
            List.of(visit(like.predicate()), visit(like.value()))));
  }

  @Override
  public RexNode visitIs(IsContext is) {
    RexNode value = visit(is.predicate());
    return negatedBy(
        is.not,
        switch (Syntax.word(is.kind)) {
          case "NULL", "UNKNOWN" -> Expressions.isNull(value);
          case "TRUE", "FALSE" ->
              HiveOperators.compare("<=>", HiveOperators.condition(value), truth(is.kind));
          default -> Expressions.not(HiveOperators.compare("<=>", value, visit(is.value())));
        });
  }

  private static RexNode truth(Token word) {
    return Expressions.constant(DataType.BOOLEAN, Syntax.word(word).equals("TRUE") ? 1L : 0L);
  }

  @Override
  public RexNode visitInQuery(InQueryContext in) {
    return negatedBy(in.not, subquery(Subquery.Use.ANY, in.query(), "=", visit(in.predicate())));
  }

  @Override
  public RexNode visitQuantified(QuantifiedContext quantified) {
    String comparator = comparatorOf(quantified.comparator());
    String opposite = OPPOSITES.get(comparator);
    if (opposite == null) {
      throw new RafterException(comparator + " does not take ANY or ALL");
    }
    boolean all = Syntax.word(quantified.quantifier).equals("ALL");
    RexNode any =
        subquery(
            Subquery.Use.ANY,
            quantified.query(),
            all ? opposite : comparator,
            visit(quantified.predicate()));
    return all ? Expressions.not(any) : any;
  }

  @Override
  public RexNode visitExists(ExistsContext exists) {
    return subquery(Subquery.Use.EXISTS, exists.query(), "", Expressions.TRUE);
  }

  @Override
  public RexNode visitSubquery(SubqueryContext subquery) {
    return subquery(Subquery.Use.VALUE, subquery.query(), "", Expressions.TRUE);
  }

  private RexNode subquery(
      Subquery.Use use, QueryContext query, String comparator, RexNode operand) {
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

  private RexNode function(String name, List<RexNode> values) {
    return ScalarFunctions.call(arguments(name, values));
  }
}
