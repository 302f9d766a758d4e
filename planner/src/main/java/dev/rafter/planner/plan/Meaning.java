package dev.rafter.planner.plan;

import dev.rafter.transforms.operator.ColumnFunction;
import java.io.Serializable;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * What one of Rafter's own operators computes. Calcite sees only an opaque function, so it never
 * applies SQL's rules to Pig's or Hive's arithmetic and casts.
 */
public sealed interface Meaning {
  /** A boxed value. */
  record Constant(@Nullable Object value) implements Meaning {}

  /**
   * A Java method that is called for each row. See {@link Calls} for its parameters.
   *
   * @param receiver null for a static method
   */
  record RowMethod(Method method, @Nullable Serializable receiver) implements Meaning {
    /** Whether a call may be left out for arguments that were seen before. */
    public boolean isPure() {
      return receiver == null || receiver instanceof PureReceiver;
    }
  }

  /** A receiver that has no state and calls no user's code. */
  interface PureReceiver extends Serializable {}

  /** A function of whole columns, which gets its operands as a batch. */
  record Kernel(ColumnFunction function) implements Meaning {}

  /**
   * A step over the elements of a list, which is the first operand. In {@code bodies}, input 0 is
   * the element and the other inputs are the other operands.
   */
  record OverList(ListStep step, List<RexNode> bodies) implements Meaning {}

  /** The meaning of an expression, if it is a call of this kind. */
  static <T extends Meaning> Optional<T> of(RexNode expression, Class<T> kind) {
    return expression instanceof RexCall call
            && call.getOperator() instanceof PlanOperator operator
            && kind.isInstance(operator.meaning())
        ? Optional.of(kind.cast(operator.meaning()))
        : Optional.empty();
  }
}
