package dev.rafter.benchmarks;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Ascii;
import com.google.common.base.Suppliers;
import com.google.common.collect.Multiset;
import com.google.common.collect.TreeMultiset;
import com.google.common.io.Closer;
import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import com.google.common.util.concurrent.Uninterruptibles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Runs each {@link FaultJob} on each runner with each fault. It must end with the right rows, or
 * fail with the cause and leave each sink whole. A stream is then started again, and must have each
 * row once.
 */
final class FaultsSuite {
  private enum Fault {
    KILL(""),
    FULL_DISK("No space left|disk is full|disk I/O error"),
    READ_ONLY("Read-only file system|readonly database"),
    OUT_OF_MEMORY("out of memory"),
    THROWING_FUNCTION("tripped"),
    RETRIED_TASK("tripped"),
    VANISHED_INPUT("events"),
    LOST_METASTORE("metastore"),
    UNANSWERED_COMMIT("the commit stands"),
    TWO_WRITERS("already exists|another");

    final String cause;

    Fault(String cause) {
      this.cause = cause;
    }
  }

  private static final int FILES = 8;
  private static final int ROWS_PER_FILE = 25_000;
  private static final long ROWS = (long) FILES * ROWS_PER_FILE;
  private static final int MOST_SPARE_KILOBYTES = 4000;
  private static final String JVM = "-Xmx700m";

  private final Options options;
  private final Path folder;
  private final Path work;
  private final Random random = new Random();
  private final Multiset<String> outcomes = TreeMultiset.create();
  private final Supplier<Metastore> metastore;
  private final Closer servers = Closer.create();

  FaultsSuite(Options options, Path folder) {
    this.options = options;
    this.folder = folder;
    this.work = folder.resolve("work");
    this.metastore =
        Suppliers.memoize(
            () -> {
              try {
                Metastore started = new Metastore(folder.resolve("metastore"));
                servers.register(started::close);
                return started;
              } catch (IOException e) {
                throw new UncheckedIOException(e);
              }
            });
  }

  void run() throws IOException {
    Engine.peer("Hive", folder.resolve("hive"), "hive").run("\n");
    JdkTools.jar(
        Options.ROOT.resolve("benchmarks/faults/Trip.java"), "hive", folder.resolve("trip.jar"));
    Events events = new Events(work, id -> id * 10);
    for (int file = 0; file < FILES; file++) {
      events.add(ROWS_PER_FILE);
    }
    onEmbeddedCatalog("hive", "direct").run(FaultJob.SET_UP);
    copy(work, folder.resolve("fresh"));
    Failures failures = new Failures();
    try (servers) {
      for (String runner : options.runnersOr("direct", "flink", "spark")) {
        for (FaultJob job : FaultJob.values()) {
          double usual = 0;
          for (Fault fault : Fault.values()) {
            String name = Ascii.toLowerCase(runner + " " + job + " " + fault);
            for (int i = 0;
                options.wants(name) && i < (fault == Fault.KILL ? options.repeats : 1);
                i++) {
              if (usual == 0 && fault == Fault.KILL) {
                restore();
                usual =
                    onEmbeddedCatalog(job.language, runner)
                        .with(job.flags)
                        .run(job.script())
                        .seconds();
              }
              Trial trial = new Trial(name, runner, job, fault, usual);
              failures.attempt(trial::run);
            }
          }
        }
      }
    }
    outcomes.forEachEntry((outcome, count) -> System.out.println("  " + outcome + ": " + count));
    failures.finish();
  }

  private Engine rafter(String language, String runner) {
    return Engine.rafter(language, runner, work)
        .withJvm(JVM)
        .within(options.timeLimit)
        .with("--hiveconf", "rafter.split.bytes=600000");
  }

  private Engine onEmbeddedCatalog(String language, String runner) {
    return rafter(language, runner).with("--warehouse", "disk/warehouse");
  }

  private void restore() throws IOException {
    MoreFiles.deleteRecursively(work, RecursiveDeleteOption.ALLOW_INSECURE);
    copy(folder.resolve("fresh"), work);
  }

  /** With the files' times, by which a stream knows its input. */
  private static void copy(Path from, Path to) throws IOException {
    for (Path file : MoreFiles.fileTraverser().depthFirstPreOrder(from)) {
      Files.copy(file, to.resolve(from.relativize(file)), StandardCopyOption.COPY_ATTRIBUTES);
    }
  }

  /** One job with one fault. */
  private final class Trial {
    private final String name;
    private final String runner;
    private final FaultJob job;
    private final Fault fault;
    private final double usualSeconds;
    private List<String> catalog = List.of("--warehouse", "disk/warehouse");

    Trial(String name, String runner, FaultJob job, Fault fault, double usualSeconds) {
      this.name = name;
      this.runner = runner;
      this.job = job;
      this.fault = fault;
      this.usualSeconds = usualSeconds;
    }

    private Engine engine() {
      return rafter(job.language, runner).with(job.flags).with(catalog);
    }

    private Engine tripping(String mode) {
      return engine().withJvm(JVM + " -Dtrip=" + mode);
    }

    private Engine.Ending run(Engine engine) throws IOException {
      return engine.await(engine.start(job.script()), System.nanoTime());
    }

    void run() throws IOException {
      restore();
      List<Engine.Ending> endings = inject();
      int successes = (int) endings.stream().filter(ending -> ending.status() == 0).count();
      for (Engine.Ending ending : endings) {
        if (ending.status() != 0 && !ending.names(fault.cause)) {
          throw new Failure(name + " does not name its cause: " + ending);
        }
      }
      if (job == FaultJob.STREAM) {
        if (successes == 0) {
          engine().run(job.script());
        }
        check(1, 1);
      } else {
        // A job's sinks commit one after another, so a kill or a full disk may come between them.
        check(
            successes,
            Set.of(Fault.KILL, Fault.FULL_DISK, Fault.UNANSWERED_COMMIT, Fault.TWO_WRITERS)
                    .contains(fault)
                ? endings.size()
                : successes);
      }
      String outcome = successes == endings.size() ? "right rows" : "failed, with whole data";
      System.out.println(name + ": " + outcome);
      for (Engine.Ending ending : endings) {
        if (ending.status() != 0) {
          ending.errors().lines().forEach(line -> System.out.println("    " + line));
        }
      }
      outcomes.add(Ascii.toLowerCase(fault.name()) + ", " + outcome);
    }

    private void check(int least, int most) throws IOException {
      List<String> found = rafter("hive", "direct").with(catalog).run(job.census()).lines();
      for (String sink : job.sinks) {
        if (IntStream.rangeClosed(least, most)
            .noneMatch(times -> found.contains(FaultJob.counts(sink, times, ROWS)))) {
          throw new Failure(name + " left " + sink + " wrong: " + found);
        }
      }
    }

    private List<Engine.Ending> inject() throws IOException {
      String smallDisk = Options.ROOT.resolve("benchmarks/faults/small-disk").toString();
      return switch (fault) {
        case KILL -> List.of(killed());
        case FULL_DISK ->
            List.of(
                run(
                    engine()
                        .under(
                            smallDisk,
                            "disk",
                            Integer.toString(random.nextInt(MOST_SPARE_KILOBYTES)))));
        case READ_ONLY -> List.of(run(engine().under(smallDisk, "disk", "read-only")));
        case OUT_OF_MEMORY -> List.of(run(tripping("memory")));
        case THROWING_FUNCTION -> List.of(run(tripping("always")));
        case RETRIED_TASK -> List.of(run(retrying()));
        case VANISHED_INPUT -> List.of(withoutInput());
        case LOST_METASTORE, UNANSWERED_COMMIT -> List.of(withoutMetastore());
        case TWO_WRITERS -> twice();
      };
    }

    /** The first half of a run is start-up. */
    private Engine.Ending killed() throws IOException {
      Process process = engine().start(job.script());
      Uninterruptibles.sleepUninterruptibly(
          Duration.ofMillis((long) (usualSeconds * random.nextDouble(550, 1000))));
      return engine().await(process.destroyForcibly(), System.nanoTime());
    }

    private Engine retrying() {
      return switch (runner) {
        case "flink" ->
            tripping("once").with("--numberOfExecutionRetries=2", "--executionRetryDelay=10");
        case "spark" -> tripping("once").with("--sparkMaster=local[2,3]");
        default -> tripping("once");
      };
    }

    private Engine.Ending withoutInput() throws IOException {
      Path away = work.resolve("away");
      Engine.Ending ending =
          interrupted(tripping("wait"), () -> Files.move(work.resolve("events"), away));
      Files.move(away, work.resolve("events"));
      return ending;
    }

    private Engine.Ending withoutMetastore() throws IOException {
      MoreFiles.deleteRecursively(work.resolve("disk"), RecursiveDeleteOption.ALLOW_INSECURE);
      catalog = List.of("--hiveconf", metastore.get().setting());
      rafter("hive", "direct")
          .with(catalog)
          .run(
              Stream.of("replaced", "appended", "folder", "stored")
                      .map(table -> "DROP TABLE IF EXISTS " + table + ";\n")
                      .collect(joining())
                  + FaultJob.SET_UP);
      boolean cutsCommit = fault == Fault.UNANSWERED_COMMIT;
      try (Relay relay =
          new Relay(metastore.get().port(), request -> cutsCommit && request.contains("alter_"))) {
        return interrupted(
            tripping("wait").with("--hiveconf", Metastore.settingFor(relay.port())),
            cutsCommit ? () -> {} : relay::close);
      }
    }

    /** Does something once the job's first task has begun, and then lets it go on. */
    private Engine.Ending interrupted(Engine engine, Failures.Part meanwhile) throws IOException {
      Process process = engine.start(job.script());
      while (process.isAlive() && !Files.exists(work.resolve("waiting"))) {
        Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(20));
      }
      meanwhile.run();
      Files.createFile(work.resolve("go"));
      return engine.await(process, System.nanoTime());
    }

    private List<Engine.Ending> twice() throws IOException {
      Engine second = engine().named("second");
      Process process = second.start(job.script());
      return List.of(run(engine()), second.await(process, System.nanoTime()));
    }
  }
}
