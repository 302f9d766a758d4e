package dev.rafter.benchmarks;

import static java.util.stream.Collectors.joining;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntToLongFunction;
import java.util.function.IntUnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Scripts and inputs at a usual size and at ten times it, and the refusal of those past a limit.
 */
record LimitsSuite(Options options, Path folder) {
  private static final String HEAP = "-Xmx512m -Xlog:gc:file=gc.log";
  private static final Pattern AFTER_COLLECTION = Pattern.compile("->(\\d+)M");
  private static final int ROWS = 1000;
  private static final String TABLE =
      "CREATE EXTERNAL TABLE IF NOT EXISTS numbers (n INT) LOCATION '../numbers';\n";
  private static final String LOAD = "a0 = LOAD '../numbers' AS (n:int);\n";

  /** A script of a size, and the one number that it prints. */
  private record Shape(
      String name, String language, int size, Script script, IntToLongFunction answer) {}

  private interface Script {
    String of(int size) throws IOException;
  }

  private static String each(int count, String between, IntFunction<String> item) {
    return IntStream.rangeClosed(1, count).mapToObj(item).collect(joining(between));
  }

  private static String total(String alias) {
    return "total = FOREACH (GROUP " + alias + " ALL) GENERATE SUM(" + alias + ".$0); DUMP total;";
  }

  private static long sum(IntUnaryOperator valueOf) {
    return IntStream.rangeClosed(1, ROWS).map(valueOf).asLongStream().sum();
  }

  private List<Shape> shapes() {
    return List.of(
        new Shape(
            "statements",
            "pig",
            2000,
            size ->
                LOAD
                    + each(
                        size,
                        "\n",
                        i ->
                            "a"
                                + i
                                + (i % 2 == 0
                                    ? " = FOREACH a" + (i - 1) + " GENERATE n + 1 AS n;"
                                    : " = FILTER a" + (i - 1) + " BY n > 0;"))
                    + total("a" + size),
            size -> sum(n -> n + size / 2)),
        new Shape(
            "statements",
            "hive",
            2000,
            size ->
                TABLE
                    + "CREATE TEMPORARY TABLE sums (n BIGINT);\n"
                    + each(
                        size / 10,
                        "",
                        i ->
                            each(
                                    3,
                                    "",
                                    j ->
                                        "SET hivevar:step="
                                            + j
                                            + "; DROP VIEW IF EXISTS v; CREATE VIEW v AS SELECT n + ${step} AS n FROM numbers;\n")
                                + "INSERT INTO sums SELECT min(n) FROM v;\n")
                    + "SELECT sum(n) FROM sums;",
            size -> size / 10 * 4L),
        new Shape(
            "items of IN",
            "pig",
            10_000,
            size ->
                LOAD
                    + "a = FILTER a0 BY n IN ("
                    + each(size, ", ", i -> "" + 2 * i)
                    + ");"
                    + total("a"),
            size -> sum(n -> n % 2 == 0 ? n : 0)),
        new Shape(
            "items of IN",
            "hive",
            10_000,
            size ->
                TABLE
                    + "SELECT sum(n) FROM numbers WHERE n IN ("
                    + each(size, ", ", i -> "" + 2 * i)
                    + ")",
            size -> sum(n -> n % 2 == 0 ? n : 0)),
        new Shape(
            "branches of CASE",
            "pig",
            500,
            size ->
                LOAD
                    + "a = FOREACH a0 GENERATE (CASE "
                    + each(size, " ", i -> "WHEN n <= " + i + " THEN n * " + i)
                    + " ELSE 0 END);"
                    + total("a"),
            size -> sum(n -> n <= size ? n * n : 0)),
        new Shape(
            "branches of CASE",
            "hive",
            500,
            size ->
                TABLE
                    + "SELECT sum(CASE "
                    + each(size, " ", i -> "WHEN n <= " + i + " THEN n * " + i)
                    + " ELSE 0 END) FROM numbers",
            size -> sum(n -> n <= size ? n * n : 0)),
        new Shape(
            "sides of a join",
            "pig",
            20,
            size ->
                each(size, "\n", i -> "a" + i + " = LOAD '../numbers' AS (n:int);")
                    + "a = JOIN "
                    + each(size, ", ", i -> "a" + i + " BY n")
                    + ";"
                    + total("a"),
            size -> sum(n -> n)),
        new Shape(
            "sides of a join",
            "hive",
            20,
            size ->
                TABLE
                    + "SELECT sum(t0.n) FROM numbers t0 "
                    + each(
                        size - 1,
                        " ",
                        i -> "JOIN numbers t" + i + " ON t" + i + ".n = t" + (i - 1) + ".n"),
            size -> sum(n -> n)),
        new Shape(
            "files",
            "pig",
            100_000,
            size -> "a = LOAD '" + files(size) + "' AS (n:int);" + total("a"),
            size -> size),
        new Shape(
            "files",
            "hive",
            100_000,
            size ->
                "CREATE TEMPORARY EXTERNAL TABLE ones (n INT) LOCATION '"
                    + files(size)
                    + "'; SELECT sum(n) FROM ones",
            size -> size),
        new Shape(
            "columns",
            "pig",
            10_000,
            size ->
                "b = LOAD '"
                    + wideRow(size)
                    + "' AS ("
                    + each(size, ", ", i -> "c" + i + ":int")
                    + "); c = DISTINCT b; a = FOREACH c GENERATE c"
                    + size
                    + ";"
                    + total("a"),
            size -> size),
        new Shape(
            "columns",
            "hive",
            10_000,
            size ->
                "CREATE TEMPORARY EXTERNAL TABLE wide ("
                    + each(size, ", ", i -> "c" + i + " INT")
                    + ") ROW FORMAT DELIMITED FIELDS TERMINATED BY '\\t' LOCATION '"
                    + wideRow(size)
                    + "'; CREATE TEMPORARY TABLE copied AS SELECT * FROM wide; SELECT c"
                    + size
                    + " FROM copied",
            size -> size));
  }

  private Path files(int count) throws IOException {
    Path files = folder.resolve("files-" + count);
    if (!Files.exists(files)) {
      Files.createDirectory(files);
      for (int i = 0; i < count; i++) {
        Files.writeString(files.resolve("part-" + i), "1\n");
      }
    }
    return files;
  }

  private Path wideRow(int columns) throws IOException {
    return write("wide-" + columns, each(columns, "\t", Integer::toString));
  }

  @CanIgnoreReturnValue
  private Path write(String table, String text) throws IOException {
    Path files = Files.createDirectories(folder.resolve(table));
    Files.writeString(files.resolve("data"), text);
    return files;
  }

  private Engine rafter(String language, String jvmOptions) {
    return Engine.rafter(language, Engine.DEFAULT_RUNNER, folder.resolve(language))
        .withJvm(jvmOptions)
        .within(options.timeLimit);
  }

  void run() throws IOException {
    write("numbers", each(ROWS, "\n", Integer::toString));
    rafter("hive", HEAP).run("");
    Failures failures = new Failures();
    for (Shape shape : shapes()) {
      if (options.wants(shape.name + " " + shape.language)) {
        failures.attempt(
            () ->
                Report.atMost(
                    "ten times the size takes",
                    time(shape, shape.size) / time(shape, shape.size / 10),
                    10));
      }
    }
    if (options.wants("refusals")) {
      refusals(failures);
    }
    failures.finish();
  }

  private double time(Shape shape, int size) throws IOException {
    Engine engine = rafter(shape.language, HEAP);
    double seconds =
        engine.time(
            shape.script.of(size),
            options.repeats,
            new ExpectedRows(List.of(Long.toString(shape.answer.applyAsLong(size)))));
    int megabytes =
        AFTER_COLLECTION
            .matcher(Files.readString(engine.folder().resolve("gc.log")))
            .results()
            .mapToInt(after -> Integer.parseInt(after.group(1)))
            .max()
            .orElse(0);
    Report.time(size + " " + shape.name + ", " + megabytes + " MB", engine, seconds);
    return seconds;
  }

  private void refusals(Failures failures) throws IOException {
    String nested = "(".repeat(100_000) + "n" + ")".repeat(100_000);
    String doubling =
        "DEFINE m0() RETURNS void { a = LOAD 'in'; };\n"
            + each(
                40,
                "\n",
                i ->
                    "DEFINE m"
                        + i
                        + "() RETURNS void { m"
                        + (i - 1)
                        + "(); m"
                        + (i - 1)
                        + "(); };");
    write("long-line", "x".repeat(100 << 20));
    for (List<String> refusal :
        List.of(
            List.of("hive", "SELECT 1;\n".repeat(10_000_000), "limit of 16 MB"),
            List.of("hive", "SELECT " + nested, "more than 200 deep"),
            List.of("pig", LOAD + "a = FOREACH a0 GENERATE " + nested + ";", "more than 200 deep"),
            List.of("pig", "DEFINE m() RETURNS void { m(); }; m();", "calls itself"),
            List.of("pig", doubling + "m40();", "more than 10000 times"),
            List.of("pig", "a = LOAD '../long-line'; DUMP a;", "limit of 64 MB"),
            List.of(
                "hive",
                "CREATE TABLE t (" + each(100_000, ", ", i -> "c" + i + " INT") + ")",
                "limit of 20000"),
            List.of(
                "hive",
                TABLE
                    + "CREATE TABLE parts (n INT) PARTITIONED BY (p INT); INSERT INTO parts SELECT a.n, a.n * 1000 + b.n FROM numbers a, numbers b",
                "hive.exec.max.dynamic.partitions"))) {
      failures.attempt(
          () -> {
            Engine engine = rafter(refusal.get(0), "-Xmx256m");
            Engine.Ending ending = engine.await(engine.start(refusal.get(1)), System.nanoTime());
            if (!ending.names(refusal.get(2))) {
              throw new Failure("expected '" + refusal.get(2) + "', not " + ending);
            }
            Report.time(refusal.get(2), engine, ending.seconds());
          });
    }
  }
}
