package dev.rafter.benchmarks;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.regex.Pattern;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** What the suites share from the command line. */
final class Options {
  static final int CORES = Runtime.getRuntime().availableProcessors();
  static final Path ROOT = Path.of(System.getProperty("rafter.root", "."));

  @Option(
      names = "--scale",
      description = "The TPC-H scale. It multiplies the other suites' sizes too.")
  double scale = 1;

  @Option(names = "--repeats", description = "Timed runs of each query.")
  int repeats = 3;

  @Option(names = "--data", description = "The folder for generated data and the suites' files.")
  Path data = ROOT.resolve("benchmarks/target/data");

  @Option(
      names = "--runners",
      split = ",",
      paramLabel = "RUNNER",
      showDefaultValue = CommandLine.Help.Visibility.NEVER,
      description = "Rafter's runners, in place of each suite's own.")
  private List<String> runners = new ArrayList<>();

  @Option(
      names = "--testbench",
      description = "A checkout of hortonworks/hive-testbench, for testbench and tpcds.")
  Path testbench = Path.of("hive-testbench");

  @Option(names = "--pig-source", description = "A checkout of apache/pig, for pigmix.")
  Path pigSource = Path.of("pig");

  @Option(
      names = "--time-limit",
      paramLabel = "SECONDS",
      description = "For workloads: when to stop a run.")
  long timeLimit = 600;

  @Option(
      names = "--peers",
      split = ",",
      paramLabel = "PEER",
      showDefaultValue = CommandLine.Help.Visibility.NEVER,
      description =
          "For workloads, in place of each one's own: duckdb, spark-sql, hive, pig and, on text, beam-sql.")
  private List<String> peers = new ArrayList<>();

  @Option(
      names = "--languages",
      split = ",",
      paramLabel = "LANGUAGE",
      description = "For workloads: Rafter's languages.")
  List<String> languages = List.of("hive", "pig");

  @Option(
      names = "--formats",
      split = ",",
      paramLabel = "FORMAT",
      description = "For tpch: the tables' formats.")
  List<TpchTables.Format> formats = List.of(TpchTables.Format.values());

  @Option(
      names = "--queries",
      paramLabel = "REGEX",
      description = "Only the queries, faults or limits whose names, such as q07, hold a match.")
  private Pattern queries = Pattern.compile("");

  @Option(
      names = "--start-up-aside",
      description = "For workloads: take off each job's time on almost no rows.")
  boolean startUpAside;

  List<String> queriesOf(Collection<String> names) {
    return names.stream().filter(this::wants).toList();
  }

  boolean wants(String name) {
    return queries.matcher(name).find();
  }

  List<String> runnersOr(String... defaults) {
    return runners.isEmpty() ? List.of(defaults) : runners;
  }

  List<String> peersOr(String... defaults) {
    return peers.isEmpty() ? List.of(defaults) : peers;
  }

  int scaled(int size) {
    return (int) Math.max(1, Math.round(size * scale));
  }

  Path emptyFolder(String suite) throws IOException {
    Path folder = data.toAbsolutePath().resolve("suite-" + suite);
    if (Files.exists(folder)) {
      MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
    }
    return Files.createDirectories(folder);
  }
}
