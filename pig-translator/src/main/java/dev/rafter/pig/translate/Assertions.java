package dev.rafter.pig.translate;

import dev.rafter.pig.script.Operators;
import dev.rafter.planner.plan.Expressions;
import dev.rafter.planner.plan.Extend;
import dev.rafter.planner.plan.Plans;
import dev.rafter.planner.plan.StatefulFunction;
import dev.rafter.sdk.RafterException;
import dev.rafter.sdk.batch.Batch;
import dev.rafter.sdk.batch.Column;
import dev.rafter.sdk.batch.LongColumn;
import dev.rafter.sdk.type.DataType;
import dev.rafter.transforms.operator.Task;
import java.util.List;
import java.util.Objects;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.pig.builtin.Assert;
import org.apache.pig.newplan.logical.expression.LogicalExpression;
import org.apache.pig.newplan.logical.expression.UserFuncExpression;

/** ASSERT, which Pig makes a filter that fails. */
public final class Assertions {
  private Assertions() {}

  static boolean isAssertion(LogicalExpression condition) {
    return condition instanceof UserFuncExpression call
        && call.getFuncSpec().getClassName().equals(Assert.class.getName())
        && Operators.operandsOf(call).size() == 2;
  }

  /** The check is a column, as no rule may move it to where it would see other rows. */
  static Relation check(
      Relation input, Scalars scalars, List<RexNode> conditionAndMessage, String place) {
    RexNode holds = new Check(place).call("assert", DataType.BOOLEAN, conditionAndMessage);
    RelNode checked =
        new Extend(
            scalars.rows(), List.of(holds), new Extend.Computed(), List.of(DataType.BOOLEAN));
    return Relation.of(
        Plans.filter(
            checked, Expressions.column(checked, scalars.rows().getRowType().getFieldCount())),
        input.fields());
  }

  private record Check(String place) implements StatefulFunction {
    @Override
    public Column apply(Batch operands, Task task) {
      LongColumn truth = (LongColumn) operands.column(0);
      for (int row = 0; row < truth.size(); row++) {
        if (truth.isNull(row) || truth.getLong(row) == 0) {
          String message = Objects.toString(operands.column(1).get(row), "");
          throw new RafterException(
              "the assertion on "
                  + place
                  + " is "
                  + (truth.isNull(row) ? "null" : "false")
                  + " for a row"
                  + (message.isEmpty() ? "" : ": " + message));
        }
      }
      return truth;
    }
  }
}
