package dev.rafter.benchmarks;

import com.google.common.io.MoreFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The 17 scripts of PigMix with their loader, from a checkout of apache/pig. */
record PigMixWorkload(Path scripts, Path data) implements Workload {
  private static final String LOADER = "org/apache/pig/test/pigmix/udf/PigPerformanceLoader";
  private static final String OUTPUT = "out";

  /** Longer rows are copies of input, and are compared by hash. */
  private static final int LONGEST_KEPT = 200;

  static Maker maker(Options options) {
    return (scale, peers) -> {
      Path source = options.pigSource.toAbsolutePath().resolve("test/perf/pigmix/src");
      Path data = options.data.toAbsolutePath().resolve("pigmix-" + scale);
      Path jar = data.resolve("loader.jar");
      if (!Files.exists(jar)) {
        PageViews.generate(data, scale);
        peers.apply("pig").run("\n");
        JdkTools.jar(source.resolve("java/" + LOADER + ".java"), "pig", jar);
      }
      return new PigMixWorkload(source.resolve("pig"), data);
    };
  }

  @Override
  public List<String> jobs() {
    return IntStream.rangeClosed(1, 17).mapToObj(number -> "L" + number).toList();
  }

  @Override
  public Optional<String> script(String job, String engine) {
    try {
      return Optional.of(
              "rmf "
                  + OUTPUT
                  + "\n"
                  + Files.readString(scripts.resolve(job + ".pig"))
                      .replace("$PIGMIX_JAR", data.resolve("loader.jar").toString())
                      .replace("$HDFS_ROOT", data.toString())
                      .replace("$PIGMIX_OUTPUT", OUTPUT)
                      .replace("$PARALLEL", Integer.toString(Options.CORES)))
          .filter(unused -> engine.equals("pig"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public Engine.Check sameAs(Engine.Run reference) throws IOException {
    ExpectedRows expected = new ExpectedRows(stored(reference));
    return run -> expected.verify(stored(run));
  }

  private static List<String> stored(Engine.Run run) throws IOException {
    List<String> rows = new ArrayList<>();
    for (Path folder : MoreFiles.listFiles(run.output().resolveSibling(OUTPUT))) {
      for (Path file : MoreFiles.listFiles(folder)) {
        if (file.getFileName().toString().startsWith("part-")) {
          try (Stream<String> lines = Files.lines(file)) {
            lines.forEach(
                line ->
                    rows.add(
                        ExpectedRows.row(
                            folder.getFileName(),
                            line.length() > LONGEST_KEPT ? line.hashCode() : line)));
          }
        }
      }
    }
    return rows;
  }
}
