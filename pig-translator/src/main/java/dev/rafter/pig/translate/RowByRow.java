package dev.rafter.pig.translate;

import static java.util.Objects.requireNonNull;

import dev.rafter.pig.front.BagArithmetic;
import dev.rafter.pig.script.Operators;
import dev.rafter.pig.type.PigTypes;
import dev.rafter.pig.type.TupleFields;
import dev.rafter.planner.plan.Nested;
import dev.rafter.planner.plan.RelTypes;
import dev.rafter.sdk.RafterException;
import dev.rafter.sdk.type.DataType;
import dev.rafter.sdk.type.Kind;
import java.util.List;
import org.apache.calcite.rex.RexNode;
import org.apache.pig.newplan.logical.expression.DereferenceExpression;
import org.apache.pig.newplan.logical.expression.LogicalExpression;
import org.apache.pig.newplan.logical.expression.UserFuncExpression;
import org.apache.pig.newplan.logical.relational.LogicalSchema.LogicalFieldSchema;
import org.jspecify.annotations.Nullable;

/** Translates one tree of {@link BagArithmetic}, whose columns must all come from one bag. */
final class RowByRow {
  private final ExpressionTranslator expressions;
  private @Nullable RexNode bag;

  RowByRow(ExpressionTranslator expressions) {
    this.expressions = expressions;
  }

  static boolean isCall(LogicalExpression expression) {
    return expression instanceof UserFuncExpression call
        && call.getFuncSpec().getClassName().equals(BagArithmetic.class.getName());
  }

  RexNode translate(UserFuncExpression call) {
    RexNode result = forEachTuple(call);
    return Nested.transform(requireNonNull(bag), tuple -> Nested.struct(List.of(result)));
  }

  private RexNode forEachTuple(LogicalExpression expression) {
    List<LogicalExpression> operands = Operators.operandsOf(expression);
    if (isCall(expression)) {
      String operation = ((UserFuncExpression) expression).getFuncSpec().getCtorArgs()[0];
      LogicalFieldSchema result =
          Operators.fieldOf(expression).schema.getField(0).schema.getField(0);
      List<RexNode> values = operands.stream().map(this::forEachTuple).toList();
      if (operation.equals(BagArithmetic.CAST)) {
        return ExpressionTranslator.cast(values.get(0), result);
      }
      values.forEach(RowByRow::checkNumber);
      return ExpressionTranslator.arithmetic(operation, values, result);
    }
    RexNode value = expressions.translate(expression);
    if (RelTypes.of(value).kind() != Kind.ARRAY) {
      // A step over a list has one element in scope, so it cannot see that of a step around it.
      if (Nested.usesElement(value)) {
        throw RafterException.unsupported(
            "arithmetic between a bag and another field inside a nested operator");
      }
      return value;
    }
    if (TupleFields.ofEach(value).columns().size() != 1) {
      throw new RafterException("arithmetic needs one column of a bag, as in sales.price");
    }
    return expression instanceof DereferenceExpression column
        ? column(expressions.translate(operands.get(0)), column.getBagColumns().get(0))
        : column(value, 0);
  }

  private RexNode column(RexNode source, int index) {
    if (RelTypes.of(source).kind() != Kind.ARRAY || (bag != null && !bag.equals(source))) {
      throw new RafterException("arithmetic on bags needs columns of one bag");
    }
    bag = source;
    return TupleFields.ofEach(source).get(index);
  }

  private static void checkNumber(RexNode operand) {
    DataType type = RelTypes.of(operand);
    if (!type.kind().isNumeric()
        && !type.kind().isBigNumber()
        && type.kind() != Kind.BINARY
        && type.kind() != Kind.VOID) {
      throw new RafterException("arithmetic cannot take a value of type " + PigTypes.nameOf(type));
    }
  }
}
