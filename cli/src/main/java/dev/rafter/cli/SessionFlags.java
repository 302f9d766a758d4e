package dev.rafter.cli;

import dev.rafter.sdk.Locations;
import dev.rafter.sdk.RafterOptions;
import dev.rafter.transforms.operator.Tuning;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What every command that opens sessions takes: a warehouse and settings. */
final class SessionFlags {

  @Option(
      names = "--warehouse",
      paramLabel = "FOLDER",
      description = "Where tables and their catalog live. Default: warehouse.")
  @Nullable String warehouse;

  @Option(
      names = {"--hiveconf", "-hiveconf"},
      paramLabel = "KEY=VALUE",
      description = "A setting, as SET gives it.")
  Map<String, String> settings = new LinkedHashMap<>();

  @Option(
      names = "--strict",
      description = "Fail on input that does not fit its format, instead of warning.")
  boolean strict;

  /** Those of {@code hive-site.xml}, where the flags do not say otherwise. */
  Map<String, String> settings(Map<String, String> site, RunnerFlags runner) {
    Map<String, String> all = new LinkedHashMap<>(site);
    if (warehouse != null) {
      all.keySet().removeAll(List.of("hive.metastore.uris", "hive.metastore.warehouse.dir"));
    }
    all.putAll(runner.settings());
    all.putAll(settings);
    if (strict) {
      all.put(Tuning.STRICT, "true");
    }
    return all;
  }

  void complete(RafterOptions options, Path directory, Map<String, String> initial) {
    options.setWorkingDirectory(
        Locations.resolve(directory.toAbsolutePath().toString(), options.getWorkingDirectory()));
    Map<String, String> all =
        new LinkedHashMap<>(Objects.requireNonNullElse(options.getSettings(), Map.of()));
    all.putAll(initial);
    options.setSettings(all);
    if (warehouse != null) {
      options.setWarehouse(warehouse);
    }
  }
}
