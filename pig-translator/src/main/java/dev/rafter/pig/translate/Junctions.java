package dev.rafter.pig.translate;

import com.google.common.collect.Streams;
import com.google.common.graph.Traverser;
import dev.rafter.pig.script.Operators;
import dev.rafter.planner.function.InSet;
import dev.rafter.planner.plan.Expressions;
import dev.rafter.planner.plan.RelTypes;
import dev.rafter.sdk.type.Kind;
import java.util.List;
import java.util.Set;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;
import org.apache.pig.newplan.logical.expression.LogicalExpression;

/** Chains of AND and OR. Pig's parser turns IN into one that is as deep as the list is long. */
final class Junctions {
  /** The types whose values are equal exactly when their hash keys are. */
  private static final Set<Kind> HASHED = Set.of(Kind.INT, Kind.BIGINT, Kind.STRING);

  private Junctions() {}

  /** The terms of a chain of one operator, from left to right, found without recursion. */
  static List<LogicalExpression> termsOf(LogicalExpression chain) {
    return Streams.stream(
            Traverser.<LogicalExpression>forTree(
                    link ->
                        link.getClass() == chain.getClass()
                            ? Operators.operandsOf(link)
                            : List.of())
                .depthFirstPreOrder(chain))
        .filter(link -> link.getClass() != chain.getClass())
        .toList();
  }

  /** Terms that all test one value for equality become a lookup. */
  static RexNode or(List<RexNode> terms) {
    if (!terms.stream().allMatch(term -> term.isA(SqlKind.EQUALS))) {
      return Expressions.or(terms);
    }
    RexNode value = side(terms.get(0), 0);
    return HASHED.contains(RelTypes.of(value).kind())
            && RexUtil.isDeterministic(value)
            && terms.stream()
                .allMatch(
                    term -> side(term, 0).equals(value) && Expressions.isConstant(side(term, 1)))
        ? InSet.of(value, terms.stream().map(term -> side(term, 1)).toList())
        : Expressions.or(terms);
  }

  private static RexNode side(RexNode comparison, int side) {
    return ((RexCall) comparison).getOperands().get(side);
  }
}
