package dev.rafter.benchmarks;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.trino.tpch.TpchColumn;
import io.trino.tpch.TpchEntity;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/** TPC-H's tables in one format, and how each engine is told of them. */
record TpchTables(Path folder, Format format, List<TpchTable<?>> tables) {
  enum Format {
    TEXT,
    PARQUET
  }

  Path folderOf(TpchTable<?> table) {
    return folder.resolve(table.getTableName() + (format == Format.TEXT ? "" : "-parquet"));
  }

  /** Those that a script names. */
  TpchTables usedBy(String script) {
    return new TpchTables(
        folder,
        format,
        tables.stream()
            .filter(
                table ->
                    Pattern.compile("\\b" + table.getTableName() + "\\b").matcher(script).find())
            .toList());
  }

  String hive() {
    return declare(
        format == Format.TEXT
            ? "CREATE EXTERNAL TABLE %s (%s) ROW FORMAT DELIMITED FIELDS TERMINATED BY '|' LOCATION '%s';\n"
            : "CREATE EXTERNAL TABLE %s (%s) STORED AS PARQUET LOCATION '%s';\n",
        "%s %s",
        UnaryOperator.identity());
  }

  String spark() {
    return declare(
        "CREATE TEMPORARY VIEW %s (%s) USING "
            + (format == Format.TEXT ? "csv" : "parquet")
            + " OPTIONS (sep '|', path '%s');\n",
        "%s %s",
        UnaryOperator.identity());
  }

  String duckDb() {
    return declare(
        format == Format.TEXT
            ? "CREATE VIEW %1$s AS SELECT * EXCLUDE (rest) FROM read_csv('%3$s/*', delim='|', header=false, auto_detect=false, columns={%2$s, rest: 'STRING'});\n"
            : "CREATE VIEW %1$s AS SELECT * FROM read_parquet('%3$s/*');\n",
        "%s: '%s'",
        UnaryOperator.identity());
  }

  String beamSql() {
    return declare(
        "TABLE %s (%s) '%s';\n",
        "%s %s", type -> Map.of("BIGINT", "INT64", "INT", "INT32").getOrDefault(type, type));
  }

  String pig() {
    return declare(
        "%1$s = LOAD '%3$s' USING "
            + (format == Format.TEXT ? "PigStorage('|')" : "org.apache.parquet.pig.ParquetLoader()")
            + " AS (%2$s);\n",
        "%s:%s",
        type ->
            requireNonNull(
                Map.of("BIGINT", "long", "INT", "int", "DOUBLE", "double", "STRING", "chararray")
                    .get(type)));
  }

  private String declare(String tableForm, String columnForm, UnaryOperator<String> spelling) {
    return tables.stream()
        .map(
            table ->
                tableForm.formatted(
                    table.getTableName(),
                    table.getColumns().stream()
                        .map(
                            column ->
                                columnForm.formatted(
                                    column.getColumnName(), spelling.apply(typeOf(column))))
                        .collect(joining(", ")),
                    folderOf(table)))
        .collect(joining());
  }

  private static String typeOf(TpchColumn<?> column) {
    return switch (column.getType().getBase()) {
      case IDENTIFIER -> "BIGINT";
      case INTEGER -> "INT";
      case DOUBLE -> "DOUBLE";
      case DATE, VARCHAR -> "STRING";
    };
  }

  /**
   * Writes the tables that are not there yet. DuckDB makes the Parquet files, so that they favour
   * no engine on the JVM.
   */
  void generate(double scale, Engine duckDb) throws IOException {
    TpchTables text = new TpchTables(folder, Format.TEXT, tables);
    for (TpchTable<?> table : tables) {
      Path draft = folder.resolve("draft");
      if (!Files.exists(text.folderOf(table))) {
        try (Writer file =
            Files.newBufferedWriter(Files.createDirectories(draft).resolve("data.tbl"))) {
          for (TpchEntity row : table.createGenerator(scale, 1, 1)) {
            file.append(row.toLine()).append('\n');
          }
        }
        Files.move(draft, text.folderOf(table));
      }
      if (!Files.exists(folderOf(table))) {
        duckDb.run(
            text.usedBy(table.getTableName()).duckDb()
                + "COPY "
                + table.getTableName()
                + " TO '"
                + Files.createDirectories(draft).resolve("data.parquet")
                // Spark refuses the padding of DuckDB's dictionary ids in a table of a few rows.
                + (table.equals(TpchTable.NATION) || table.equals(TpchTable.REGION)
                    ? "' (DICTIONARY_SIZE_LIMIT 0);"
                    : "';"));
        Files.move(draft, folderOf(table));
      }
    }
  }
}
