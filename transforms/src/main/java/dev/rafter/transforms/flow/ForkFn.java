package dev.rafter.transforms.flow;

import com.google.common.base.Equivalence;
import com.google.common.collect.Multimaps;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.rafter.sdk.batch.Batch;
import dev.rafter.transforms.operator.BatchSink;
import dev.rafter.transforms.operator.Operator;
import dev.rafter.transforms.operator.Task;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import org.apache.beam.sdk.transforms.DoFn;
import org.apache.beam.sdk.transforms.windowing.BoundedWindow;
import org.apache.beam.sdk.values.TupleTag;

/**
 * Runs several stages on one unit at once. The operators that they start with in common run once.
 */
final class ForkFn<I, O> extends DoFn<I, O> {
  private static final long serialVersionUID = 1;

  /** One of the stages. */
  record Prong<T>(List<Operator> operators, Outlet<T> outlet, TupleTag<T> tag)
      implements Serializable {
    private BatchSink openOutlet(Task task, DoFn<?, ?>.ProcessContext context) {
      return outlet.open(task, element -> context.output(tag, element));
    }
  }

  private record Job<I>(
      Workplace<I> place, Feed start, List<Prong<?>> prongs, List<Reporter> reporters)
      implements Serializable {}

  private final Sealed<Job<I>> sealed;

  /** There must be two {@code reporters} for each prong. */
  ForkFn(Workplace<I> place, Feed start, List<Prong<?>> prongs, List<Reporter> reporters) {
    sealed = new Sealed<>(new Job<>(place, start, prongs, reporters));
  }

  @ProcessElement
  public void process(ProcessContext context, BoundedWindow window) {
    Job<I> job = sealed.get();
    Unit unit = job.place.toUnit().apply(context.element());
    Supplier<Task> tasks = () -> job.reporters.get(0).start(job.place.task(unit, window, context));
    try (Task task = tasks.get()) {
      Segment trunk = new Segment(task, new ArrayList<>());
      job.start.into(unit, task, trunk.open(job.prongs, 0, tasks, context));
      trunk.report(job.reporters.iterator());
    }
  }

  /**
   * The operators between two forks. Each has a task of its own, as it would in a stage of its own.
   */
  private record Segment(Task task, List<Segment> next) {
    BatchSink open(
        List<Prong<?>> prongs, int depth, Supplier<Task> tasks, DoFn<?, ?>.ProcessContext context) {
      List<List<Prong<?>>> ways =
          Multimaps.index(
                  prongs,
                  prong ->
                      Equivalence.identity()
                          .wrap(
                              depth < prong.operators.size() ? prong.operators.get(depth) : prong))
              .asMap()
              .values()
              .stream()
              .<List<Prong<?>>>map(List::copyOf)
              .toList();
      if (ways.size() == 1) {
        Prong<?> first = prongs.get(0);
        return depth == first.operators.size()
            ? first.openOutlet(task, context)
            : first.operators.get(depth).open(task, open(prongs, depth + 1, tasks, context));
      }
      List<BatchSink> sinks = new ArrayList<>();
      for (List<Prong<?>> way : ways) {
        Task own = tasks.get();
        task.own(own::close);
        next.add(new Segment(own, new ArrayList<>()));
        sinks.add(next.get(next.size() - 1).open(way, depth, tasks, context));
      }
      return new Tee(sinks);
    }

    /** Unreadable input counts unless every stage after it is a second reading. */
    @CanIgnoreReturnValue
    boolean report(Iterator<Reporter> reporters) {
      boolean counts = next.isEmpty();
      for (Segment segment : next) {
        counts |= segment.report(reporters);
      }
      if (!counts) {
        task.stopReporting();
      }
      reporters.next().report(task);
      return task.reports();
    }
  }

  private record Tee(List<BatchSink> sinks) implements BatchSink {
    @Override
    public void accept(Batch batch) {
      sinks.stream().filter(sink -> !sink.isSatisfied()).forEach(sink -> sink.accept(batch));
    }

    @Override
    public void finish() {
      sinks.forEach(BatchSink::finish);
    }

    @Override
    public boolean isSatisfied() {
      return sinks.stream().allMatch(BatchSink::isSatisfied);
    }
  }
}
