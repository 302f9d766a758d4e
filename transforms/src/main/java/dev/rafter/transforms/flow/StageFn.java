package dev.rafter.transforms.flow;

import dev.rafter.transforms.operator.Task;
import java.io.Serializable;
import java.util.List;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.display.DisplayData;
import org.apache.beam.sdk.transforms.windowing.BoundedWindow;

/** Runs all the operators between two shuffles on one unit at a time. */
final class StageFn<I, O> extends DoFn<I, O> {
  private static final long serialVersionUID = 1;

  private record Job<I, O>(Workplace<I> place, Feed feed, Outlet<O> outlet, Reporter reporter)
      implements Serializable {}

  private final Sealed<Job<I, O>> sealed;
  private String steps = "";
  private boolean hasDeadLetters;

  StageFn(Workplace<I> place, Feed feed, Outlet<O> outlet, Reporter reporter) {
    sealed = new Sealed<>(new Job<>(place, feed, outlet, reporter));
  }

  void describe(List<String> lines, boolean withDeadLetters) {
    steps = String.join("\n", lines);
    hasDeadLetters = withDeadLetters;
  }

  @Override
  public void populateDisplayData(DisplayData.Builder builder) {
    builder.add(DisplayData.item("steps", steps).withLabel("Steps"));
  }

  @ProcessElement
  public void process(ProcessContext context, BoundedWindow window) {
    Job<I, O> job = sealed.get();
    Unit unit = job.place.toUnit().apply(context.element());
    try (Task task = job.reporter.start(job.place.task(unit, window, context))) {
      if (hasDeadLetters) {
        DeadLetters.watch(task, context);
      }
      job.feed.into(unit, task, job.outlet.open(task, context::output));
      job.reporter.report(task);
    }
  }
}
