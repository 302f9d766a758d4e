package dev.rafter.benchmarks;

import com.google.common.collect.ImmutableList;
import com.google.common.collect.Lists;
import com.google.common.math.Quantiles;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/**
 * A command that runs a script file in a folder of its own.
 *
 * @param command everything before {@code -f FILE}
 */
record Engine(
    String name,
    List<String> command,
    Map<String, String> environment,
    Path folder,
    Duration limit) {
  /** Leaves the choice to Rafter. */
  static final String DEFAULT_RUNNER = "default";

  /** The heap and the collector that Rafter's command has. */
  private static final String PEER_JVM =
      "-XX:InitialRAMPercentage=6 -XX:MaxRAMPercentage=50 -XX:+UseParallelGC -XX:+IgnoreUnrecognizedVMOptions -XX:+UseTransparentHugePages";

  private static final int ERROR_LINES = 20;

  Engine(String name, List<String> command, Map<String, String> environment, Path folder) {
    this(name, command, environment, folder, Duration.ofDays(1));
  }

  /** What one process printed, and how long it lived. */
  record Run(Path output, double seconds) {
    List<String> lines() throws IOException {
      return Files.readAllLines(output);
    }
  }

  /** Throws {@link Failure} if the rows are wrong. */
  interface Check {
    void verify(Run run) throws IOException;
  }

  static Engine rafter(String language, String runner, Path folder) {
    return new Engine(
        "Rafter " + language + " on " + runner,
        Lists.asList(
            Options.ROOT.resolve("bin/rafter").toString(),
            language,
            runner.equals(DEFAULT_RUNNER) ? new String[0] : new String[] {"--runner", runner}),
        Map.of(),
        folder);
  }

  static Engine peer(String name, Path folder, String script, String... arguments) {
    return new Engine(
        name,
        Lists.asList(Options.ROOT.resolve("peers/bin").resolve(script).toString(), arguments),
        Map.of("PEER_OPTS", PEER_JVM),
        folder);
  }

  Engine withSmallHeap() {
    return new Engine(name, command, Map.of("RAFTER_OPTS", "-Xmx1g"), folder);
  }

  Engine within(long seconds) {
    return new Engine(name, command, environment, folder, Duration.ofSeconds(seconds));
  }

  Engine with(String... arguments) {
    return new Engine(
        name,
        ImmutableList.<String>builder().addAll(command).add(arguments).build(),
        environment,
        folder);
  }

  /** The output is replaced by the next run in this folder. */
  Run run(String script) throws IOException {
    long start = System.nanoTime();
    return finish(start(script), start);
  }

  Process start(String script) throws IOException {
    Path file = Files.writeString(Files.createDirectories(folder).resolve("script"), script);

    ProcessBuilder builder =
        new ProcessBuilder(
                ImmutableList.<String>builder().addAll(command).add("-f", file.toString()).build())
            .directory(folder.toFile())
            .redirectOutput(folder.resolve("stdout").toFile())
            .redirectError(folder.resolve("stderr").toFile());
    builder.environment().putAll(environment);
    return builder.start();
  }

  @CanIgnoreReturnValue
  Run finish(Process process, long start) throws IOException {
    if (process
        .onExit()
        .completeOnTimeout(process, limit.toSeconds(), TimeUnit.SECONDS)
        .join()
        .isAlive()) {
      process.destroy();
      process.onExit().join();
      throw new Failure(name + " was stopped after " + limit.toSeconds() + " s");
    }
    int status = process.exitValue();
    double seconds = (double) (System.nanoTime() - start) / 1e9;
    if (status != 0) {
      List<String> lines = Files.readAllLines(folder.resolve("stderr"));
      throw new Failure(
          name
              + " ended with status "
              + status
              + " in "
              + folder
              + ":\n"
              + String.join(
                  "\n", lines.subList(Math.max(0, lines.size() - ERROR_LINES), lines.size())));
    }
    return new Run(folder.resolve("stdout"), seconds);
  }

  /** The median seconds of several runs, each of them checked. */
  double time(String script, int repeats, Check check) throws IOException {
    List<Double> seconds = new ArrayList<>();
    for (int i = 0; i < repeats; i++) {
      Run run = run(script);
      try {
        check.verify(run);
      } catch (Failure e) {
        throw new Failure(name + " in " + folder + ": " + e.getMessage());
      }
      seconds.add(run.seconds());
    }
    return Quantiles.median().compute(seconds);
  }
}
