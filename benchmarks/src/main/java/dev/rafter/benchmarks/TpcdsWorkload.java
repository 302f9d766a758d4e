package dev.rafter.benchmarks;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Joiner;
import com.google.common.io.MoreFiles;
import io.trino.tpcds.Results;
import io.trino.tpcds.Session;
import io.trino.tpcds.Table;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * TPC-DS on Parquet that Spark wrote. The tables' columns and the queries, in Spark's wording, come
 * from a checkout of hortonworks/hive-testbench.
 */
record TpcdsWorkload(Path data, Map<String, String> columns, Map<String, String> queries)
    implements Workload {
  private static final Pattern TABLE =
      Pattern.compile(
          "(?is)create external table if not exists (\\w+)\\s*\\((.*?)\\)\\s*row format");

  /** Hive and Spark round a quotient of decimals to different scales. */
  private static final double TOLERANCE = 1e-4;

  static Maker maker(Options options) {
    return (scale, peers) -> {
      Map<String, String> columns = new TreeMap<>();
      TABLE
          .matcher(Files.readString(options.testbench.resolve("ddl-tpcds/text/alltables.sql")))
          .results()
          // Spark pads CHAR values, and Hive does not.
          .forEach(
              table ->
                  columns.put(
                      table.group(1), table.group(2).replaceAll("(var)?char\\(\\d+\\)", "string")));
      Map<String, String> queries = new TreeMap<>();
      for (Path file : MoreFiles.listFiles(options.testbench.resolve("spark-queries-tpcds"))) {
        if (MoreFiles.getFileExtension(file).equals("sql")) {
          queries.put(MoreFiles.getNameWithoutExtension(file), Files.readString(file).strip());
        }
      }
      TpcdsWorkload workload =
          new TpcdsWorkload(
              options.data.toAbsolutePath().resolve("tpcds-" + scale), columns, queries);
      workload.generate(scale, peers.apply("spark-sql"));
      return workload;
    };
  }

  private void generate(double scale, Engine spark) throws IOException {
    Path done = data.resolve("done");
    if (Files.exists(done)) {
      return;
    }
    for (Table table : Table.getBaseTables()) {
      if (columns.containsKey(table.getName()) && !table.isChild()) {
        try (TpcdsFiles files = new TpcdsFiles(data, table)) {
          for (List<List<String>> rows :
              Results.constructResults(table, Session.getDefaultSession().withScale(scale))) {
            for (int i = 0; i < rows.size(); i++) {
              files.write(i, Joiner.on('|').useForNull("").join(rows.get(i)));
            }
          }
        }
      }
    }
    spark.run(
        declare(
            """
            CREATE TEMPORARY VIEW %1$s (%2$s) USING csv OPTIONS (sep '|', path '%3$s/tables/%1$s');
            INSERT OVERWRITE DIRECTORY '%3$s/%1$s' USING parquet SELECT * FROM %1$s;
            """,
            table -> true));
    Files.createFile(done);
  }

  private String declare(String form, Predicate<String> wanted) {
    return columns.keySet().stream()
        .filter(wanted)
        .map(table -> form.formatted(table, columns.get(table), data))
        .collect(joining());
  }

  @Override
  public List<String> jobs() {
    return List.copyOf(queries.keySet());
  }

  @Override
  public String setUp(String engine) {
    return engine.equals("hive")
        ? declare(
            "CREATE EXTERNAL TABLE %1$s (%2$s) STORED AS PARQUET LOCATION '%3$s/%1$s';\n",
            table -> true)
        : "";
  }

  @Override
  public Optional<String> script(String job, String engine) {
    String query = queries.get(job) + ";\n";
    return switch (engine) {
      case "hive" -> Optional.of("SET hive.default.nulls.last=false;\n" + query);
      case "spark-sql" ->
          Optional.of(
              declare(
                      "CREATE TEMPORARY VIEW %1$s (%2$s) USING parquet OPTIONS (path '%3$s/%1$s');\n",
                      table -> Pattern.compile("\\b" + table + "\\b").matcher(query).find())
                  + query);
      default -> Optional.empty();
    };
  }

  @Override
  public Engine.Check sameAs(Engine.Run reference) throws IOException {
    return new ExpectedRows(reference.lines(), TOLERANCE);
  }
}
