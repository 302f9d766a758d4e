package dev.rafter.transforms.flow;

import static java.util.Objects.requireNonNull;

import dev.rafter.sdk.batch.Batch;
import dev.rafter.transforms.operator.Task;
import dev.rafter.transforms.operator.Tuning;
import java.io.Serializable;
import java.util.Map;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.SerializableFunction;
import org.apache.beam.sdk.transforms.windowing.BoundedWindow;
import org.apache.beam.sdk.values.PCollectionView;

/** What a stage needs to start on an element. */
record Workplace<I>(
    SerializableFunction<I, Unit> toUnit,
    Map<String, PCollectionView<Iterable<Batch>>> views,
    Tuning tuning)
    implements Serializable {
  Task task(Unit unit, BoundedWindow window, DoFn<?, ?>.ProcessContext context) {
    return new Task(
        tuning, unit.number(), window, id -> context.sideInput(requireNonNull(views.get(id))));
  }
}
