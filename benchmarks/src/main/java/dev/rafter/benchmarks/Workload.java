package dev.rafter.benchmarks;

import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * Jobs on data that is ready. An engine is a peer's name; Rafter runs the scripts of {@code hive}
 * and {@code pig}.
 */
interface Workload {
  List<String> jobs();

  /** A script that is run once, and not timed. */
  default String setUp(String engine) {
    return "";
  }

  /** Empty if the engine does not do the job. */
  Optional<String> script(String job, String engine);

  /** The check that other runs give the rows of this one. */
  default Engine.Check sameAs(Engine.Run reference) throws IOException {
    return new ExpectedRows(reference.lines());
  }

  /** Writes a workload's data, unless it is there. */
  interface Maker {
    Workload at(double scale, Function<String, Engine> peers) throws IOException;
  }
}
