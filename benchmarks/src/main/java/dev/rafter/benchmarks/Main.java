package dev.rafter.benchmarks;

import com.google.common.base.Ascii;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** The command line of {@code benchmarks/run}. */
@Command(
    name = "benchmarks/run",
    mixinStandardHelpOptions = true,
    showDefaultValues = true,
    description = "Checks and times Rafter. benchmarks/README.md describes the suites.")
public final class Main implements Callable<Integer> {
  enum Suite {
    GENERATE,
    PEERS,
    TPCH,
    JOBS,
    WIDE,
    TPCDS,
    PIGMIX,
    SMALL,
    SERVER,
    PARTITIONS,
    PRUNING,
    SCALING,
    BUCKETS,
    INTEROP,
    TESTBENCH,
    RESTARTS,
    FAULTS,
    LIMITS,
    STREAMING,
    ENDURANCE
  }

  @Parameters(
      arity = "1..*",
      paramLabel = "SUITE",
      showDefaultValue = CommandLine.Help.Visibility.NEVER,
      description = "${COMPLETION-CANDIDATES}, in either case.")
  private List<Suite> suites = new ArrayList<>();

  @Mixin private Options options = new Options();

  public static void main(String[] arguments) {
    System.exit(
        new CommandLine(new Main()).setCaseInsensitiveEnumValuesAllowed(true).execute(arguments));
  }

  @Override
  public Integer call() {
    if (!(options.scale >= 0.001) || options.repeats < 1) {
      System.err.println("--scale must be at least 0.001, and --repeats at least 1");
      return 2;
    }
    int status = 0;
    for (Suite suite : suites) {
      String name = Ascii.toLowerCase(suite.name());
      System.out.printf(
          "%n== %s (scale %s, %d cores, median of %d)%n",
          name, options.scale, Options.CORES, options.repeats);
      try {
        run(suite, name, options.emptyFolder(name));
      } catch (Failure | IOException e) {
        System.out.println("FAILED: " + (e instanceof Failure ? e.getMessage() : e));
        status = 1;
      }
    }
    return status;
  }

  private void run(Suite suite, String name, Path folder) throws IOException {
    switch (suite) {
      case GENERATE -> System.out.println(Tpch.in(options.data, options.scale).folder());
      case PEERS -> new PeersSuite(options, folder).run();
      case TPCH -> {
        for (TpchTables.Format format : options.formats) {
          workloads(folder, Targets.ofTpch(options, format), "duckdb", "spark-sql")
              .run(
                  "tpch on " + Ascii.toLowerCase(format.name()),
                  WrittenWorkload.maker(options, name, format));
        }
      }
      case JOBS ->
          workloads(folder, Targets.ofJobs(), "duckdb", "spark-sql")
              .run(name, WrittenWorkload.maker(options, name, TpchTables.Format.TEXT));
      case WIDE ->
          workloads(folder, Targets.none(), "spark-sql", "hive", "pig")
              .run(name, WrittenWorkload.maker(options, name, TpchTables.Format.TEXT));
      case TPCDS ->
          workloads(folder, Targets.none(), "spark-sql").run(name, TpcdsWorkload.maker(options));
      case PIGMIX ->
          workloads(folder, Targets.none(), "pig").run(name, PigMixWorkload.maker(options));
      case SMALL -> new SmallSuite(options, folder).run();
      case SERVER -> new ServerSuite(options, folder).run();
      case PARTITIONS -> new PartitionSuites(options, folder).writeMany();
      case PRUNING -> new PartitionSuites(options, folder).readOne();
      case SCALING -> new ScalingSuite(options, folder).run();
      case BUCKETS -> new BucketsSuite(options, folder).run();
      case RESTARTS -> new RestartsSuite(options, folder).run();
      case FAULTS -> new FaultsSuite(options, folder).run();
      case LIMITS -> new LimitsSuite(options, folder).run();
      case STREAMING -> new StreamSuites(options, folder).speed();
      case ENDURANCE -> new StreamSuites(options, folder).endurance();
      case INTEROP -> new InteropSuite(folder).run();
      case TESTBENCH -> new Testbench(options.testbench, folder).write();
    }
  }

  private WorkloadSuite workloads(Path folder, Targets targets, String... usualPeers) {
    return new WorkloadSuite(options, folder, options.peersOr(usualPeers), targets);
  }
}
