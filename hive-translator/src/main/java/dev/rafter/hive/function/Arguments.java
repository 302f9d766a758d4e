package dev.rafter.hive.function;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.rafter.planner.plan.Expressions;
import dev.rafter.planner.plan.RelTypes;
import dev.rafter.sdk.RafterException;
import dev.rafter.sdk.Settings;
import dev.rafter.sdk.type.DataType;
import dev.rafter.sdk.type.Kind;
import java.util.List;
import org.apache.calcite.rex.RexNode;

/** The arguments of one call, and checks of them. */
public record Arguments(String function, List<RexNode> values, Functions functions) {
  public Settings settings() {
    return functions.session().settings();
  }

  @CanIgnoreReturnValue
  public Arguments counting(int least, int most) {
    if (values.size() < least || values.size() > most) {
      String expected =
          least == most
              ? "" + least
              : most == Integer.MAX_VALUE ? "at least " + least : least + " to " + most;
      throw new RafterException(
          function + " takes " + expected + " argument(s), not " + values.size());
    }
    return this;
  }

  public RexNode only() {
    return counting(1, 1).get(0);
  }

  public RexNode get(int index) {
    return values.get(index);
  }

  public int size() {
    return values.size();
  }

  RexNode as(int index, DataType type) {
    return HiveCasts.cast(get(index), type);
  }

  /** Text, a date or a timestamp, as a timestamp. */
  RexNode time(int index) {
    return HiveCasts.cast(
        ofKind(index, Kind.STRING, Kind.VARCHAR, Kind.DATE, Kind.TIMESTAMP), DataType.TIMESTAMP);
  }

  public DataType type(int index) {
    return RelTypes.of(get(index));
  }

  public RexNode ofKind(int index, Kind... kinds) {
    if (!List.of(kinds).contains(type(index).kind())) {
      throw new RafterException(
          function + " does not take " + type(index) + " as argument " + (index + 1));
    }
    return get(index);
  }

  /** A constant integer or boolean, or {@code otherwise} if the argument is left out. */
  public int constantInteger(int index, int otherwise) {
    if (index >= size()) {
      return otherwise;
    }
    if (Expressions.isConstant(get(index))
        && Expressions.valueOf(as(index, DataType.INT)) instanceof Long value) {
      return value.intValue();
    }
    throw new RafterException(
        "argument " + (index + 1) + " of " + function + " must be a constant integer");
  }
}
