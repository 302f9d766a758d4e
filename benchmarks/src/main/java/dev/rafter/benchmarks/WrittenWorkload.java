package dev.rafter.benchmarks;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import com.google.common.collect.Sets;
import io.trino.tpch.TpchTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Files in {@code workloads/}, over TPC-H's tables. Each script follows a line {@code -- == JOB},
 * or {@code -- == JOB ENGINE} if one engine needs other words, or none. Spark SQL runs {@code -- ==
 * make FOLDER} to write more data. {@code @EACH[c#]} is a list of a thousand items.
 */
record WrittenWorkload(TpchTables tables, Map<String, String> sql, Map<String, String> latin)
    implements Workload {
  private static final String MAKE = "make ";
  private static final Pattern EACH = Pattern.compile("@EACH\\[([^]]*)]");
  private static final int ITEMS = 1000;

  static Maker maker(Options options, String name, TpchTables.Format format) {
    return (scale, peers) -> {
      Path data = Tpch.in(options.data, scale).folder();
      TpchTables tables = new TpchTables(data, format, TpchTable.getTables());
      tables.generate(scale, peers.apply("duckdb"));
      WrittenWorkload workload =
          new WrittenWorkload(
              tables, read(name + ".hql", data, scale), read(name + ".pig", data, scale));
      if (workload.sql.values().stream().anyMatch(script -> script.contains(Baskets.NAME))) {
        Baskets.generate(data, scale);
      }
      for (String section : workload.sql.keySet()) {
        if (section.startsWith(MAKE)
            && !Files.exists(data.resolve(section.substring(MAKE.length())).resolve("_SUCCESS"))) {
          peers.apply("spark-sql").run(workload.script(section, "spark-sql").orElseThrow());
        }
      }
      return workload;
    };
  }

  private static Map<String, String> read(String file, Path data, double scale) throws IOException {
    Map<String, String> scripts = new LinkedHashMap<>();
    String text =
        EACH.matcher(Files.readString(Options.ROOT.resolve("benchmarks/workloads").resolve(file)))
            .replaceAll(
                each ->
                    IntStream.rangeClosed(1, ITEMS)
                        .mapToObj(i -> each.group(1).replace("#", Integer.toString(i)))
                        .collect(joining(", ")))
            .replace("@SCALE@", Double.toString(scale))
            .replace("@DATA@", data.toString());
    for (String section : Iterables.skip(Splitter.on("\n-- == ").split(text), 1)) {
      scripts.put(
          section.substring(0, section.indexOf('\n')),
          section.substring(section.indexOf('\n') + 1));
    }
    return scripts;
  }

  @Override
  public List<String> jobs() {
    return Sets.union(sql.keySet(), latin.keySet()).stream()
        .filter(name -> !name.contains(" "))
        .toList();
  }

  @Override
  public String setUp(String engine) {
    return engine.equals("hive") ? tables.hive() : "";
  }

  @Override
  public Optional<String> script(String job, String engine) {
    Map<String, String> scripts = engine.equals("pig") ? latin : sql;
    return Optional.ofNullable(scripts.getOrDefault(job + " " + engine, scripts.get(job)))
        .filter(text -> !text.isBlank())
        .map(
            text ->
                switch (engine) {
                  case "pig" -> tables.usedBy(text).pig() + text + "DUMP result;\n";
                  case "duckdb" -> tables.usedBy(text).duckDb() + text;
                  case "spark-sql" -> tables.usedBy(text).spark() + text;
                  case "beam-sql" -> tables.usedBy(text).beamSql() + text;
                  default -> text;
                });
  }
}
