package dev.rafter.hive.query;

import com.google.common.collect.Streams;
import dev.rafter.hive.function.HiveOperators;
import dev.rafter.hive.grammar.HiveQlBaseVisitor;
import dev.rafter.hive.grammar.HiveQlParser.BetweenContext;
import dev.rafter.hive.grammar.HiveQlParser.ComparatorContext;
import dev.rafter.hive.grammar.HiveQlParser.ComparisonContext;
import dev.rafter.hive.grammar.HiveQlParser.ConjunctionContext;
import dev.rafter.hive.grammar.HiveQlParser.ExistsContext;
import dev.rafter.hive.grammar.HiveQlParser.ExpressionContext;
import dev.rafter.hive.grammar.HiveQlParser.ExpressionsContext;
import dev.rafter.hive.grammar.HiveQlParser.InListContext;
import dev.rafter.hive.grammar.HiveQlParser.InQueryContext;
import dev.rafter.hive.grammar.HiveQlParser.IsContext;
import dev.rafter.hive.grammar.HiveQlParser.LikeContext;
import dev.rafter.hive.grammar.HiveQlParser.LikeListContext;
import dev.rafter.hive.grammar.HiveQlParser.NotContext;
import dev.rafter.hive.grammar.HiveQlParser.PlainContext;
import dev.rafter.hive.grammar.HiveQlParser.QuantifiedContext;
import dev.rafter.hive.grammar.HiveQlParser.QueryContext;
import dev.rafter.hive.parse.Syntax;
import dev.rafter.planner.plan.Expressions;
import dev.rafter.planner.plan.StatefulFunction;
import dev.rafter.sdk.RafterException;
import dev.rafter.sdk.type.DataType;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.ParseTree;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * The half of {@link ExpressionTranslator} that gives truth values: logic, comparisons, IN, LIKE
 * and IS.
 */
abstract class ConditionTranslator extends HiveQlBaseVisitor<RexNode> {
  private static final Map<String, String> OPPOSITES =
      Map.of("=", "<>", "<>", "=", "<", ">=", ">=", "<", ">", "<=", "<=", ">");

  abstract RexNode function(String name, List<RexNode> values);

  abstract RexNode subquery(
      Subquery.Use use, QueryContext query, String comparator, RexNode operand);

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

  static RexNode truth(Token word) {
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
}
