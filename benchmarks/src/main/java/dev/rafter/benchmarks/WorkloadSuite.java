package dev.rafter.benchmarks;

import com.google.common.collect.Iterables;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Times the jobs of a workload on each engine in turn. The first peer's rows are the ones to match.
 */
record WorkloadSuite(Options options, Path folder, List<String> peers, Targets targets) {
  /** The scale at which a job is all start-up. */
  private static final double TINY = 0.001;

  /** {@code dialect} names the scripts that the engine runs. */
  private record Entrant(Engine engine, String dialect, String prelude) {}

  void run(String title, Workload.Maker maker) throws IOException {
    Comparison comparison = measure(title, maker, options.scale);
    if (options.startUpAside) {
      comparison.subtract(measure(title, maker, TINY));
    }
    comparison.finish(folder.resolve(title.replace(' ', '-') + ".svg"), targets);
  }

  private Comparison measure(String title, Workload.Maker maker, double scale) throws IOException {
    Path place = folder.resolve(title.replace(' ', '-') + "-" + scale);
    Workload workload = maker.at(scale, name -> peer(name, place));
    List<String> jobs = options.queriesOf(workload.jobs());
    List<Entrant> rafters = new ArrayList<>();
    for (String language : options.languages) {
      for (String runner : options.runnersOr(Engine.DEFAULT_RUNNER)) {
        rafters.add(
            new Entrant(
                Engine.rafter(language, runner, place.resolve(language + "-" + runner)),
                language,
                ""));
      }
    }
    List<Entrant> others =
        peers.stream()
            .map(
                name ->
                    new Entrant(
                        peer(name, place), name, name.equals("pig") ? PeersSuite.PIG_TUNING : ""))
            .toList();
    Comparison comparison =
        new Comparison(title + " at scale " + scale, names(rafters), names(others));
    Set<Entrant> prepared = new HashSet<>();
    for (String job : jobs) {
      Reference reference = new Reference(workload);
      for (Entrant entrant : Iterables.concat(others, rafters)) {
        Optional<String> script = workload.script(job, entrant.dialect);
        if (script.isEmpty() || (reference.isMissing() && rafters.contains(entrant))) {
          continue;
        }
        if (prepared.add(entrant)) {
          // This also builds the engine.
          entrant.engine.run(workload.setUp(entrant.dialect) + "\n");
        }
        comparison.time(
            job,
            entrant.engine.within(options.timeLimit),
            entrant.prelude + script.get(),
            options.repeats,
            reference);
      }
    }
    return comparison;
  }

  /** Holds every run to the rows of the first. */
  private static final class Reference implements Engine.Check {
    private final Workload workload;
    private Engine.@Nullable Check check;

    Reference(Workload workload) {
      this.workload = workload;
    }

    boolean isMissing() {
      return check == null;
    }

    @Override
    public void verify(Engine.Run run) throws IOException {
      if (check == null) {
        check = workload.sameAs(run);
      } else {
        check.verify(run);
      }
    }
  }

  private static Engine peer(String name, Path place) {
    Path own = place.resolve(name);
    return switch (name) {
      case "duckdb" -> Engine.peer(Targets.DUCKDB, own, name);
      case "spark-sql" -> Engine.peer(Targets.SPARK_SQL, own, name);
      case "beam-sql" -> Engine.peer(Targets.BEAM_SQL, own, name, "TextQuery");
      case "hive" -> Engine.peer(Targets.HIVE, own, name);
      case "pig" -> Engine.peer(Targets.PIG, own, name, "-x", "local");
      default -> throw new Failure("there is no peer " + name);
    };
  }

  private static List<String> names(List<Entrant> entrants) {
    return entrants.stream().map(entrant -> entrant.engine.name()).toList();
  }
}
