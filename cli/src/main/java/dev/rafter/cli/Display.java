package dev.rafter.cli;

import dev.rafter.planner.explain.Box;
import dev.rafter.planner.run.Caller;
import dev.rafter.planner.run.JobProgress;
import dev.rafter.planner.run.Printout;
import dev.rafter.planner.run.Session;
import dev.rafter.planner.shell.TextTable;
import dev.rafter.sdk.batch.Batch;
import dev.rafter.transforms.operator.Tally;
import java.io.PrintWriter;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import org.jline.utils.AttributedString;
import org.jspecify.annotations.Nullable;

/** Shows a session's jobs on a screen: their progress, their totals, and their rows as tables. */
final class Display implements Caller.Listener {
  private static final String CLEAR_LINE = "\r\033[K";

  /** A job that is over sooner shows no progress. */
  private static final Duration PATIENCE = Duration.ofMillis(500);

  private final Session session;
  private final Optional<PrintWriter> progress;
  private final boolean isShell;
  private @Nullable TextTable table;
  private boolean hasLine;

  Display(Session session, Optional<PrintWriter> progress, boolean isShell) {
    this.session = session;
    this.progress = progress;
    this.isShell = isShell;
  }

  @Override
  public boolean watches() {
    return isShell || progress.isPresent();
  }

  @Override
  public Optional<Consumer<Batch>> results(Printout printout) {
    // A stream's rows have no end to wait for.
    if (!isShell || session.streams().areOn()) {
      return Optional.empty();
    }
    TextTable started =
        new TextTable(printout, text -> new AttributedString(text).columnLength(), session::print);
    table = started;
    return Optional.of(started::add);
  }

  /** Drops what a failed statement has left. */
  void reset() {
    table = null;
  }

  @Override
  public void progressed(JobProgress job) {
    if (job.time().compareTo(PATIENCE) >= 0) {
      hasLine = true;
      show(
          CLEAR_LINE
              + "stage "
              + Math.max(1, job.stagesBegun())
              + " of "
              + job.stages()
              + ", "
              + read(job)
              + ", "
              + seconds(job));
    }
  }

  @Override
  public void stopped() {
    if (hasLine) {
      show(CLEAR_LINE);
      hasLine = false;
    }
  }

  @Override
  public void ended(JobProgress job) {
    if (table != null) {
      table.finish();
      reset();
    }
    List<String> facts =
        new ArrayList<>(
            List.of(read(job), Box.count(job.count(Tally.ROWS_WRITTEN), "row") + " written"));
    if (job.count(Tally.PARTITIONS_PRUNED) > 0) {
      facts.add(Box.count(job.count(Tally.PARTITIONS_PRUNED), "partition") + " pruned");
    }
    if (job.badValues() > 0) {
      facts.add(Box.count(job.badValues(), "bad value"));
    }
    show(String.join(", ", facts) + ", " + seconds(job) + "\n");
  }

  private static String read(JobProgress job) {
    return Box.count(job.count(Tally.ROWS_READ), "row")
        + " read ("
        + size(job.count(Tally.BYTES_READ))
        + ")";
  }

  private static String size(long bytes) {
    return bytes < 1_000_000
        ? String.format(Locale.ROOT, "%.1f kB", (double) bytes / 1e3)
        : String.format(Locale.ROOT, "%,.1f MB", (double) bytes / 1e6);
  }

  private static String seconds(JobProgress job) {
    return String.format(Locale.ROOT, "%.1f s", (double) job.time().toMillis() / 1e3);
  }

  private void show(String text) {
    progress.ifPresent(screen -> screen.append(text).flush());
  }
}
