package dev.rafter.transforms.flow;

import static java.util.Objects.requireNonNull;

import dev.rafter.sdk.Locations;
import dev.rafter.transforms.operator.Problems;
import dev.rafter.transforms.operator.Tally;
import dev.rafter.transforms.operator.Task;
import dev.rafter.transforms.operator.Watch;
import dev.rafter.transforms.store.Store;
import java.io.Serializable;
import java.util.Locale;
import java.util.Map;
import org.apache.beam.sdk.metrics.Metrics;
import org.apache.beam.sdk.util.SerializableUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Makes what a task has met known: as Beam counters, and in a folder or else the log. The folder is
 * how a job and its workers reach each other on any runner.
 *
 * @param stage with a task's number, names its file, so that a retry replaces it
 * @param watched whether every task reports, and looks whether the job has been cancelled
 */
public record Reporter(@Nullable String folder, int stage, boolean watched)
    implements Serializable {
  private static final Logger LOG = LoggerFactory.getLogger(Reporter.class);
  private static final String CANCELLED = "_cancelled";

  /** Has the tasks that watch {@code folder} fail. */
  public static void cancel(String folder) {
    Store.of(folder).writeAtomically(Locations.child(folder, CANCELLED), new byte[0]);
  }

  Task start(Task task) {
    if (watched) {
      String mark = Locations.child(requireNonNull(folder), CANCELLED);
      task.watchWith(new Watch(() -> Store.of(mark).exists(mark)));
    }
    return task;
  }

  public void report(Task task) {
    Problems problems = task.reports() ? task.problems() : new Problems();
    if (task.tuning().strict()) {
      problems.refuseBadInput();
    }
    Map<Tally, Long> tallies = task.reports() ? task.tallies() : Map.of();
    tallies.forEach(Tally::add);
    if (!problems.isEmpty()) {
      for (Problems.Cause cause : Problems.Cause.values()) {
        Metrics.counter(Tally.NAMESPACE, cause.name().toLowerCase(Locale.ROOT))
            .inc(problems.count(cause));
      }
    }
    if (folder == null) {
      problems.messages().forEach(LOG::warn);
    } else if (watched || !problems.isEmpty()) {
      String name =
          String.format(
              Locale.ROOT,
              "%05d-%09d-%d",
              stage,
              task.number(),
              task.window().maxTimestamp().getMillis());
      Store.of(folder)
          .writeAtomically(
              Locations.child(folder, name),
              SerializableUtils.serializeToByteArray(
                  new Reports.OfTask(
                      stage, problems, tallies, task.watch().map(Watch::steps).orElse(Map.of()))));
    }
  }
}
