package dev.rafter.planner.binding;

import static com.google.common.base.Preconditions.checkArgument;

import dev.rafter.planner.plan.Expressions;
import dev.rafter.sdk.row.Rows;
import dev.rafter.sdk.type.DataType;
import java.io.Serializable;
import java.math.BigDecimal;
import org.apache.calcite.rex.RexNode;
import org.joda.time.ReadableInstant;
import org.jspecify.annotations.Nullable;

/**
 * A value that a caller gives to a script. It enters the plan as a constant, and is never parsed.
 *
 * @param value what a Beam row would hold for the type
 */
public record Parameter(DataType type, @Nullable Object value) implements Serializable {
  static Parameter of(String name, Object value) {
    if (value instanceof BigDecimal number) {
      int scale = Math.max(0, number.scale());
      long digits = Math.max(0, (long) number.precision() - number.scale()) + scale;
      checkArgument(
          digits <= DataType.MAX_PRECISION, "the parameter %s has more than 38 digits", name);
      return new Parameter(DataType.decimal((int) Math.max(1, digits), scale), number);
    }
    if (value instanceof java.time.Instant || value instanceof ReadableInstant) {
      return new Parameter(DataType.TIMESTAMP, value);
    }
    return new Parameter(
        JavaTypes.of(value.getClass())
            .orElseThrow(
                () ->
                    new IllegalArgumentException(
                        "the parameter "
                            + name
                            + " is a "
                            + value.getClass().getName()
                            + "; give its FieldType, or use one of "
                            + JavaTypes.names())),
        value);
  }

  public RexNode constant() {
    return Expressions.constant(type, Rows.toValue(value, type));
  }
}
