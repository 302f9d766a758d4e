package dev.rafter.benchmarks;

import java.util.Map;

/** Says whether one of Rafter's engines is as much faster than a peer as it should be. */
interface Targets {
  String DUCKDB = "DuckDB";
  String SPARK_SQL = "Spark SQL";
  String BEAM_SQL = "Beam SQL";
  String HIVE = "Hive";
  String PIG = "Pig";

  void report(String rafter, String peer, double mean, double worst);

  static Targets none() {
    return (rafter, peer, mean, worst) -> {};
  }

  static Targets ofJobs() {
    return (rafter, peer, mean, worst) -> {
      if (peer.equals(SPARK_SQL)) {
        Report.atLeast("  the worst job", worst, 2);
      }
    };
  }

  static Targets ofTpch(Options options, TpchTables.Format format) {
    return (rafter, peer, mean, worst) -> {
      boolean isDefault = rafter.endsWith(Engine.DEFAULT_RUNNER);
      Map<String, Double> least = Map.of();
      if (options.startUpAside) {
        least = options.scale == 1 && rafter.endsWith("flink") ? Map.of(BEAM_SQL, 10.0) : least;
      } else if (options.scale == 1 && isDefault) {
        least = Map.of(PIG, 5.0, HIVE, 4.0, SPARK_SQL, 2.0);
      } else if (options.scale == 10) {
        least =
            isDefault && format == TpchTables.Format.PARQUET
                ? Map.of(SPARK_SQL, 2.0, DUCKDB, 0.5)
                : Map.of(SPARK_SQL, 2.0);
        if (peer.equals(SPARK_SQL)) {
          Report.atLeast("  the worst query", worst, 1);
        }
      }
      if (least.containsKey(peer)) {
        Report.atLeast("  the mean", mean, least.get(peer));
      }
    };
  }
}
