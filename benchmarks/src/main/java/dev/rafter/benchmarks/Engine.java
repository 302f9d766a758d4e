package dev.rafter.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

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
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A command that runs a script file in a folder of its own.
 *
 * @param command everything before {@code -f FILE}
 * @param prefix starts the names of its files, for two engines that share a folder
 */
record Engine(
    String name,
    List<String> command,
    Map<String, String> environment,
    Path folder,
    Duration limit,
    String prefix) {
  /** Leaves the choice to Rafter. */
  static final String DEFAULT_RUNNER = "default";

  /** The heap and the collector that Rafter's command has. */
  private static final String PEER_JVM =
      "-XX:InitialRAMPercentage=6 -XX:MaxRAMPercentage=50 -XX:+UseParallelGC -XX:+IgnoreUnrecognizedVMOptions -XX:+UseTransparentHugePages";

  private static final int ERROR_LINES = 20;

  Engine(String name, List<String> command, Map<String, String> environment, Path folder) {
    this(name, command, environment, folder, Duration.ofDays(1), "");
  }

  /** What one process printed, and how long it lived. */
  record Run(Path output, double seconds) {
    List<String> lines() throws IOException {
      return Files.readAllLines(output);
    }
  }

  /** How a process ended, with the last lines of its standard error. */
  record Ending(int status, String errors, double seconds) {
    /** Whether it failed with a message that holds a match, and with no stack trace. */
    boolean names(String cause) {
      return status != 0
          && Pattern.compile(cause).matcher(errors).find()
          && !errors.contains("\tat ");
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
    return withJvm("-Xmx1g");
  }

  Engine withJvm(String options) {
    return new Engine(name, command, Map.of("RAFTER_OPTS", options), folder, limit, prefix);
  }

  Engine within(long seconds) {
    return new Engine(name, command, environment, folder, Duration.ofSeconds(seconds), prefix);
  }

  Engine named(String other) {
    return new Engine(other, command, environment, folder, limit, other + "-");
  }

  Engine with(String... arguments) {
    return with(List.of(arguments));
  }

  Engine with(List<String> arguments) {
    return running(command, arguments);
  }

  /** As the last arguments of another command. */
  Engine under(String... wrapper) {
    return running(List.of(wrapper), command);
  }

  private Engine running(List<String> first, List<String> rest) {
    return new Engine(
        name,
        Stream.concat(first.stream(), rest.stream()).toList(),
        environment,
        folder,
        limit,
        prefix);
  }

  /** The output is replaced by the next run in this folder. */
  Run run(String script) throws IOException {
    long start = System.nanoTime();
    return finish(start(script), start);
  }

  Process start(String script) throws IOException {
    Path file =
        Files.writeString(Files.createDirectories(folder).resolve(prefix + "script"), script);

    ProcessBuilder builder =
        new ProcessBuilder(
                ImmutableList.<String>builder().addAll(command).add("-f", file.toString()).build())
            .directory(folder.toFile())
            .redirectOutput(folder.resolve(prefix + "stdout").toFile())
            .redirectError(folder.resolve(prefix + "stderr").toFile());
    builder.environment().putAll(environment);
    return builder.start();
  }

  @CanIgnoreReturnValue
  Run finish(Process process, long start) throws IOException {
    Ending ending = await(process, start);
    if (ending.status != 0) {
      throw new Failure(
          name + " ended with status " + ending.status + " in " + folder + ":\n" + ending.errors);
    }
    return new Run(folder.resolve(prefix + "stdout"), ending.seconds);
  }

  Ending await(Process process, long start) throws IOException {
    if (process
        .onExit()
        .completeOnTimeout(process, limit.toSeconds(), TimeUnit.SECONDS)
        .join()
        .isAlive()) {
      process.destroy();
      process.onExit().join();
      throw new Failure(name + " was stopped after " + limit.toSeconds() + " s");
    }
    double seconds = (double) (System.nanoTime() - start) / 1e9;
    List<String> lines =
        new String(Files.readAllBytes(folder.resolve(prefix + "stderr")), UTF_8).lines().toList();
    return new Ending(
        process.exitValue(),
        String.join("\n", lines.subList(Math.max(0, lines.size() - ERROR_LINES), lines.size())),
        seconds);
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
