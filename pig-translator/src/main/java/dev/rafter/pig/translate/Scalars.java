package dev.rafter.pig.translate;

import dev.rafter.pig.script.Operators;
import dev.rafter.planner.plan.Calls;
import dev.rafter.planner.plan.Expressions;
import dev.rafter.planner.plan.Measure;
import dev.rafter.planner.plan.Plans;
import dev.rafter.planner.plan.RelTypes;
import dev.rafter.sdk.RafterException;
import dev.rafter.sdk.type.DataType;
import dev.rafter.transforms.aggregate.Count;
import dev.rafter.transforms.aggregate.Extreme;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexNode;
import org.apache.pig.newplan.logical.expression.ConstantExpression;
import org.apache.pig.newplan.logical.expression.ScalarExpression;
import org.apache.pig.newplan.logical.relational.LogicalRelationalOperator;

/**
 * Relations that an operator uses as scalars, as in {@code n / totals.n}. Each is reduced to one
 * row, which is joined to every row of the operator's input.
 */
public final class Scalars {
  private final Function<LogicalRelationalOperator, Relation> relations;
  private final Map<List<Object>, RexNode> columns = new HashMap<>();
  private RelNode rows;

  Scalars(RelNode input, Function<LogicalRelationalOperator, Relation> relations) {
    this.rows = input;
    this.relations = relations;
  }

  /** The input, followed by a column for each scalar so far. */
  RelNode rows() {
    return rows;
  }

  RexNode columnFor(ScalarExpression scalar) {
    LogicalRelationalOperator source = Operators.inputOf(scalar.getImplicitReferencedOperator());
    int field = (Integer) ((ConstantExpression) Operators.operandsOf(scalar).get(0)).getValue();
    return columns.computeIfAbsent(
        List.of(source, field),
        key -> join(relations.apply(source), field, String.valueOf(source.getAlias())));
  }

  private RexNode join(Relation source, int field, String alias) {
    RexNode value = source.fields().get(field);
    RelNode summary =
        Plans.aggregate(
            source.node(),
            List.of(),
            List.of(
                Measure.of(new Count(), Expressions.TRUE),
                Measure.of(new Extreme(RelTypes.of(value), true), value)));
    RexNode single =
        Calls.of(
            Scalars.class,
            "isSingle",
            DataType.BOOLEAN,
            Expressions.column(summary, 0),
            Expressions.text(alias));
    RelNode one =
        Plans.project(summary, List.of(Expressions.onlyIf(single, Expressions.column(summary, 1))));
    int width = rows.getRowType().getFieldCount();
    rows = Plans.join(rows, one, JoinRelType.INNER, Expressions.TRUE);
    return Expressions.column(rows, width);
  }

  public static boolean isSingle(long rows, String alias) {
    if (rows > 1) {
      throw new RafterException(
          "'"
              + alias
              + "' is used as a scalar but has "
              + rows
              + " rows; after a JOIN, write "
              + alias
              + "::field for its fields");
    }
    return rows == 1;
  }
}
