package dev.rafter.pig.user;

import dev.rafter.pig.script.Command;
import dev.rafter.pig.type.AnyValues;
import dev.rafter.pig.type.PigObjects;
import dev.rafter.pig.type.PigTypes;
import dev.rafter.planner.plan.RelTypes;
import dev.rafter.planner.plan.StatefulFunction;
import dev.rafter.sdk.batch.Batch;
import dev.rafter.sdk.batch.Column;
import dev.rafter.sdk.type.DataType;
import dev.rafter.transforms.operator.Problems;
import dev.rafter.transforms.operator.Task;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.calcite.rex.RexNode;
import org.apache.pig.LoadCaster;
import org.apache.pig.ResourceSchema.ResourceFieldSchema;
import org.apache.pig.builtin.BinStorage;
import org.apache.pig.builtin.Utf8StorageConverter;
import org.apache.pig.data.DataByteArray;
import org.apache.pig.impl.util.CastUtils;
import org.apache.pig.newplan.logical.relational.LogicalSchema.LogicalFieldSchema;
import org.jspecify.annotations.Nullable;

/** Casts the bytearrays of a loader that has a {@link LoadCaster} of its own. */
public final class LoaderCasts {
  private LoaderCasts() {}

  /** Empty if the value takes an ordinary cast. */
  public static Optional<RexNode> cast(
      Registrations registered, Command load, RexNode value, LogicalFieldSchema to) {
    if (load.storage() != Command.Storage.CALLED || !RelTypes.of(value).equals(AnyValues.TYPE)) {
      return Optional.empty();
    }
    LoaderSpec loader = LoaderSpec.of(registered.code(), load);
    return hasOwnCaster(loader) ? Optional.of(cast(loader, value, to)) : Optional.empty();
  }

  public static RexNode cast(LoaderSpec loader, RexNode value, LogicalFieldSchema to) {
    DataType result = PigTypes.of(to, AnyValues.TYPE);
    return result.equals(AnyValues.TYPE)
        ? value
        : new Cast(loader, new ResourceFieldSchema(to), result)
            .call("cast", result, List.of(value));
  }

  /**
   * BinStorage's default caster refuses every cast, where reading the bytes as text does no harm.
   */
  public static boolean hasOwnCaster(LoaderSpec loader) {
    Scope scope = Scope.forPlanning(loader.code(), loader.subject());
    LoadCaster caster = scope.call(loader.instantiate(scope)::getLoadCaster);
    return caster != null
        && caster.getClass() != Utf8StorageConverter.class
        && caster.getClass().getEnclosingClass() != BinStorage.class;
  }

  private record Running(Scope scope, LoadCaster caster) {}

  private record Cast(LoaderSpec loader, ResourceFieldSchema field, DataType result)
      implements StatefulFunction {
    @Override
    public Column apply(Batch operands, Task task) {
      Running running =
          task.state(
              this,
              Running.class,
              () -> {
                Scope scope =
                    Scope.forTask(
                        loader.code(), loader.subject(), Map.of(), task.number(), task.problems());
                return new Running(scope, scope.call(loader.instantiate(scope)::getLoadCaster));
              });
      Column results = Column.empty(result, operands.size());
      running.scope.run(
          () -> {
            for (int row = 0; row < operands.size(); row++) {
              Object value = PigObjects.get(operands.column(0), row, AnyValues.TYPE);
              PigObjects.append(
                  results,
                  value instanceof DataByteArray bytes
                      ? convert(running.caster, bytes, task.problems())
                      : value,
                  result,
                  task.problems());
            }
          });
      return results;
    }

    private @Nullable Object convert(LoadCaster caster, DataByteArray bytes, Problems problems) {
      try {
        return CastUtils.convertToType(caster, bytes.get(), field, field.getType());
      } catch (IOException e) {
        problems.report(
            Problems.Cause.UNREADABLE_VALUE,
            () -> Problems.quote(bytes) + " in a cast to " + PigTypes.nameOf(result));
        return null;
      }
    }
  }
}
