package dev.rafter.pig.front;

import dev.rafter.pig.script.Operators;
import java.util.Set;
import org.apache.pig.EvalFunc;
import org.apache.pig.FuncSpec;
import org.apache.pig.data.DataBag;
import org.apache.pig.data.DataType;
import org.apache.pig.data.Tuple;
import org.apache.pig.impl.logicalLayer.FrontendException;
import org.apache.pig.impl.logicalLayer.schema.Schema;
import org.apache.pig.newplan.OperatorPlan;
import org.apache.pig.newplan.logical.expression.CastExpression;
import org.apache.pig.newplan.logical.expression.LogicalExpression;
import org.apache.pig.newplan.logical.expression.UserFuncExpression;
import org.apache.pig.newplan.logical.optimizer.SchemaResetter;
import org.apache.pig.newplan.logical.relational.LogicalPlan;

/**
 * Lets {@code SUM(b.price * b.qty)} through Pig's type checker. Arithmetic on columns of a bag
 * becomes a call of this function, which is typed as a bag of the results. It never runs.
 */
public final class BagArithmetic extends EvalFunc<DataBag> {
  /** The operation of a cast. */
  public static final String CAST = "Cast";

  private static final Set<String> ARITHMETIC =
      Set.of("Add", "Subtract", "Multiply", "Divide", "Mod", "Negative");

  private final byte castType;

  /** {@code operation} is Pig's name for it. {@code castType} is the target of a cast, or 0. */
  public BagArithmetic(String operation, String castType) {
    this.castType = Byte.parseByte(castType);
  }

  static void rewrite(LogicalPlan plan) throws FrontendException {
    boolean changed = false;
    for (LogicalExpression expression : Operators.expressionsIn(plan)) {
      if (expression instanceof UserFuncExpression) {
        for (LogicalExpression argument : Operators.operandsOf(expression)) {
          changed |= isOperation(argument) && rewrite(argument);
        }
      }
    }
    if (changed) {
      new SchemaResetter(plan, true).visit();
    }
  }

  /** Returns whether the expression gives a bag. */
  private static boolean rewrite(LogicalExpression expression) throws FrontendException {
    if (!isOperation(expression)) {
      return Operators.fieldOf(expression).type == DataType.BAG;
    }
    boolean overBag = false;
    for (LogicalExpression operand : Operators.operandsOf(expression)) {
      overBag |= rewrite(operand);
    }
    if (overBag) {
      OperatorPlan plan = expression.getPlan();
      String[] arguments = {
        expression.getName(),
        String.valueOf(expression instanceof CastExpression ? expression.getType() : 0)
      };
      UserFuncExpression call =
          new UserFuncExpression(plan, new FuncSpec(BagArithmetic.class.getName(), arguments));
      call.setLocation(expression.getLocation());
      plan.replace(expression, call);
    }
    return overBag;
  }

  private static boolean isOperation(LogicalExpression expression) {
    return ARITHMETIC.contains(expression.getName())
        || (expression instanceof CastExpression
            && DataType.isNumberType(Operators.fieldOf(expression).type));
  }

  @Override
  public Schema outputSchema(Schema operands) {
    // Pig numbers its numeric types from the narrowest. Untyped operands take the type of the
    // others.
    int widest =
        operands.getFields().stream()
            .mapToInt(BagArithmetic::scalarType)
            .filter(type -> DataType.isNumberType((byte) type))
            .max()
            .orElse(DataType.DOUBLE);
    try {
      return Schema.generateNestedSchema(DataType.BAG, castType == 0 ? (byte) widest : castType);
    } catch (FrontendException e) {
      throw new IllegalStateException(e);
    }
  }

  private static int scalarType(Schema.FieldSchema field) {
    if (!DataType.isComplex(field.type)) {
      return field.type;
    }
    return field.schema == null || field.schema.size() == 0
        ? DataType.BYTEARRAY
        : scalarType(field.schema.getFields().get(0));
  }

  @Override
  public DataBag exec(Tuple input) {
    throw new UnsupportedOperationException("Pig's executor never runs");
  }
}
