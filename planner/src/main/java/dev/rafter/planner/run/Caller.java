package dev.rafter.planner.run;

import dev.rafter.planner.binding.Bindings;
import dev.rafter.sdk.Settings;
import dev.rafter.sdk.batch.Batch;
import dev.rafter.transforms.operator.Watch;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.transforms.errorhandling.BadRecord;
import org.apache.beam.sdk.transforms.errorhandling.ErrorHandler;
import org.apache.calcite.rel.RelNode;
import org.jspecify.annotations.Nullable;

/** The Java program behind a session: what it gives to the script, and what it wants to hear of. */
public final class Caller {
  /** Hears of a script's progress. */
  public interface Listener {
    /**
     * A SELECT or a DUMP is to run. If there is a consumer, it gets the rows instead of the
     * printer.
     */
    default Optional<Consumer<Batch>> results(Printout printout) {
      return Optional.empty();
    }

    /** A statement's rows are to be computed by this plan, which is not optimized yet. */
    default void planned(RelNode plan) {}

    default void finished(PipelineResult job) {}

    /** Whether jobs count their work and can be cancelled, at the cost of a file for each task. */
    default boolean watches() {
      return false;
    }

    /** Called on another thread, several times a second, while a watched job runs. */
    default void progressed(JobProgress progress) {}

    /** The pipeline is over, whether it has failed or not. */
    default void stopped() {}

    /** A batch job's rows have all been printed or committed. Only a watched job has tallies. */
    default void ended(JobProgress totals) {}
  }

  private final Settings settings;
  private Bindings bindings = Bindings.NONE;
  private Listener listener = new Listener() {};
  private @Nullable ErrorHandler<BadRecord, ?> deadLetters;

  private @Nullable Rehearsal rehearsal;
  private @Nullable DryRun dryRun;
  private volatile boolean cancelled;

  Caller(Settings settings) {
    this.settings = settings;
  }

  public void bind(Bindings given) {
    bindings = given;
    given.settings().forEach(settings::set);
    given.variables().forEach((name, text) -> settings.set("hivevar:" + name, text));
  }

  public Bindings bindings() {
    return bindings;
  }

  public void listen(Listener given) {
    listener = given;
  }

  Listener listener() {
    return listener;
  }

  public void rehearse(Rehearsal given) {
    rehearsal = given;
  }

  public Optional<Rehearsal> rehearsal() {
    return Optional.ofNullable(rehearsal);
  }

  public void sendDeadLettersTo(@Nullable ErrorHandler<BadRecord, ?> handler) {
    deadLetters = handler;
  }

  @Nullable ErrorHandler<BadRecord, ?> deadLetters() {
    return deadLetters;
  }

  /** From now on, jobs are planned and not run. */
  public void runDry(DryRun given) {
    dryRun = given;
  }

  Optional<DryRun> dryRun() {
    return Optional.ofNullable(dryRun);
  }

  public boolean isDry() {
    return dryRun != null;
  }

  /** While this is set, from any thread, the running job and all later statements fail. */
  public void setCancelled(boolean isCancelled) {
    cancelled = isCancelled;
  }

  public boolean isCancelled() {
    return cancelled;
  }

  public void checkNotCancelled() {
    if (cancelled) {
      throw Watch.cancelled();
    }
  }
}
