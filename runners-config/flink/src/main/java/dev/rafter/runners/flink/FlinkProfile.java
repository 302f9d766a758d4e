package dev.rafter.runners.flink;

import dev.rafter.runners.BeamFlags;
import dev.rafter.runners.RunnerProfile;
import dev.rafter.runners.ShippedJars;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.beam.runners.flink.FlinkPipelineOptions;
import org.apache.beam.runners.flink.FlinkRunner;
import org.apache.beam.sdk.options.PipelineOptions;

/**
 * Flink 1.20 or 2: an embedded cluster, or the one that {@code --flinkMaster} names. Shuffles spill
 * to disk.
 */
public final class FlinkProfile implements RunnerProfile {
  private static final long STREAM_TICK_MILLIS = 20;
  private static final String EMBEDDED = "[local]";
  private static final Pattern PROVIDED = Pattern.compile("(^|\\.)flink-(?!connector)");

  @Override
  public String name() {
    return "flink";
  }

  @Override
  public boolean submits(BeamFlags flags) {
    return !flags.get("flinkMaster").orElse(EMBEDDED).equals(EMBEDDED);
  }

  @Override
  public PipelineOptions newOptions(BeamFlags flags) {
    FlinkPipelineOptions options =
        (submits(flags) || flags.get("numberOfExecutionRetries").isPresent()
                ? restartable(flags)
                : flags)
            .parse(FlinkPipelineOptions.class);
    options.setRunner(FlinkRunner.class);
    if (submits(flags)) {
      ShippedJars.stage(options, flags, PROVIDED);
      options.setFlinkConfDir(FlinkSettings.forCluster(flags.get("flinkConfDir")).toString());
    } else {
      options.setFlinkMaster(EMBEDDED);
      options.setFlinkConfDir(FlinkSettings.embedded(flags.get("flinkConfDir")).toString());
      options.setFilesToStage(List.of());
      flags.orElse(
          "parallelism", options::setParallelism, Runtime.getRuntime().availableProcessors());
    }
    // A batch never changes once it is output, so Flink need not copy it between operators.
    flags.orElse("objectReuse", options::setObjectReuse, true);
    flags.orElse("fasterCopy", options::setFasterCopy, true);
    return options;
  }

  /** A job of the DataSet API ignores the restart strategy that it is submitted with. */
  private static BeamFlags restartable(BeamFlags flags) {
    return hasDataSets() ? flags.withDefault("useDataStreamForBatch", "true") : flags;
  }

  /** Flink 2 has no DataSet API, and no option to avoid it. */
  static boolean hasDataSets() {
    return Arrays.stream(FlinkPipelineOptions.class.getMethods())
        .anyMatch(method -> method.getName().equals("setUseDataStreamForBatch"));
  }

  @Override
  public void tuneForBatch(PipelineOptions given, BeamFlags flags) {
    keepWarm(given, flags);
  }

  /** Each stage holds the watermark back until its bundle ends. */
  @Override
  public void tuneForStream(PipelineOptions given, BeamFlags flags) {
    FlinkPipelineOptions options = given.as(FlinkPipelineOptions.class);
    flags.orElse("maxBundleTimeMills", options::setMaxBundleTimeMills, STREAM_TICK_MILLIS);
    flags.orElse("autoWatermarkInterval", options::setAutoWatermarkInterval, STREAM_TICK_MILLIS);
    keepWarm(options, flags);
  }

  private void keepWarm(PipelineOptions options, BeamFlags flags) {
    if (!submits(flags)) {
      options.setRunner(WarmFlinkRunner.class);
    }
  }
}
