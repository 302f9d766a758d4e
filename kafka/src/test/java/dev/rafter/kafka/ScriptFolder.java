package dev.rafter.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.rafter.hive.HiveQl;
import dev.rafter.planner.api.ScriptRun;
import dev.rafter.sdk.RafterOptions;
import java.io.ByteArrayOutputStream;
import java.util.List;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.junit.rules.TemporaryFolder;

/** Runs scripts with one warehouse and one checkpoint. */
final class ScriptFolder extends TemporaryFolder {
  /** The printed lines, sorted. */
  @CanIgnoreReturnValue
  List<String> batch(String hiveQl) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    HiveQl.statements(hiveQl).withPrinting(out).run(options());
    return out.toString(UTF_8).lines().sorted().toList();
  }

  void stream(ScriptRun script, String eventTime, String idleTime) {
    script
        .withSetting("rafter.streaming", "true")
        .withSetting("rafter.event.time", eventTime)
        .withSetting("rafter.stop.when.idle", idleTime)
        .withSetting("rafter.checkpoint.dir", "checkpoint")
        .run(options());
  }

  private RafterOptions options() {
    RafterOptions options = PipelineOptionsFactory.as(RafterOptions.class);
    options.setWorkingDirectory(getRoot().toString());
    return options;
  }
}
