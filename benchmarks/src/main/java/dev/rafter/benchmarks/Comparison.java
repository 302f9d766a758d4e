package dev.rafter.benchmarks;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableTable;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import com.google.common.collect.Table;
import com.google.common.collect.TreeBasedTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The times of several engines on the same jobs, and the ratios between Rafter's and the peers'.
 */
final class Comparison {
  private final String title;
  private final List<String> rafters;
  private final List<String> peers;
  private final Table<String, String, Double> seconds = TreeBasedTable.create();
  private final List<String> failures = new ArrayList<>();

  Comparison(String title, List<String> rafters, List<String> peers) {
    this.title = title;
    this.rafters = rafters;
    this.peers = peers;
  }

  /** A peer that fails is left out of that job's ratios. */
  void time(String job, Engine engine, String script, int repeats, Engine.Check check)
      throws IOException {
    try {
      double taken = engine.time(script, repeats, check);
      seconds.put(job, engine.name(), taken);
      Report.time(job, engine, taken);
    } catch (Failure e) {
      System.out.println(job + ": " + e.getMessage());
      if (rafters.contains(engine.name())) {
        failures.add(job + " of " + engine.name());
      }
    }
  }

  /** Takes off the times of the same jobs. A job that {@code startUps} lacks is left out. */
  void subtract(Comparison startUps) {
    failures.addAll(startUps.failures);
    for (Table.Cell<String, String, Double> cell : ImmutableTable.copyOf(seconds).cellSet()) {
      Double startUp = startUps.seconds.get(cell.getRowKey(), cell.getColumnKey());
      double whole = requireNonNull(cell.getValue());
      if (startUp == null || startUp >= whole) {
        seconds.remove(cell.getRowKey(), cell.getColumnKey());
      } else {
        seconds.put(cell.getRowKey(), cell.getColumnKey(), whole - startUp);
      }
    }
  }

  void finish(Path chart, Targets targets) throws IOException {
    List<String> engines =
        Stream.concat(rafters.stream(), peers.stream()).filter(seconds::containsColumn).toList();
    if (!seconds.isEmpty()) {
      Files.writeString(chart, Chart.of(title, engines, seconds));
      System.out.println("The chart is in " + chart);
    }
    System.out.println(title + ", as geometric means:");
    for (String engine : engines) {
      System.out.printf(
          Locale.ROOT,
          "  %s: %.2f s over %d jobs%n",
          engine,
          mean(seconds.column(engine).values()),
          seconds.column(engine).size());
    }
    for (String rafter : rafters) {
      for (String peer : peers) {
        Map<String, Double> ratios =
            Maps.asMap(
                Sets.intersection(seconds.column(rafter).keySet(), seconds.column(peer).keySet()),
                job ->
                    requireNonNull(seconds.get(job, peer))
                        / requireNonNull(seconds.get(job, rafter)));
        ratios.entrySet().stream()
            .min(Map.Entry.comparingByValue())
            .ifPresent(
                worst -> {
                  System.out.printf(
                      Locale.ROOT,
                      "  %s is %.2fx as fast as %s over %d jobs; at worst %.2fx, on %s%n",
                      rafter,
                      mean(ratios.values()),
                      peer,
                      ratios.size(),
                      worst.getValue(),
                      worst.getKey());
                  targets.report(rafter, peer, mean(ratios.values()), worst.getValue());
                });
      }
    }
    if (!failures.isEmpty()) {
      throw new Failure(String.join(", ", failures));
    }
  }

  private static double mean(Collection<Double> values) {
    return Math.exp(values.stream().mapToDouble(Math::log).average().orElse(Double.NaN));
  }
}
