package dev.rafter.planner.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.rafter.planner.binding.Bindable;
import dev.rafter.planner.binding.Bindings;
import dev.rafter.planner.run.Caller;
import dev.rafter.planner.run.Printout;
import dev.rafter.planner.run.Session;
import dev.rafter.sdk.RafterOptions;
import dev.rafter.sdk.batch.Batch;
import dev.rafter.sdk.row.Rows;
import dev.rafter.sdk.row.Schemas;
import dev.rafter.sdk.type.Field;
import dev.rafter.transforms.operator.Tally;
import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.io.FileSystems;
import org.apache.beam.sdk.metrics.MetricResult;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.values.Row;
import org.jspecify.annotations.Nullable;

/**
 * A whole script, run as the command runs it: each job is a pipeline of its own, and later
 * statements see what earlier ones wrote.
 *
 * <pre>{@code
 * List<Row> rows = HiveQl.statements(Script.read("daily.hql")).withParameter("day", day).run(options).rows();
 * }</pre>
 */
public final class ScriptRun implements Bindable<ScriptRun> {
  private final Consumer<Session> interpreter;
  private final Bindings bindings;
  private final @Nullable OutputStream printer;

  /** For the translators. {@code interpreter} runs the script in a session. */
  public ScriptRun(Consumer<Session> interpreter) {
    this(interpreter, Bindings.NONE, null);
  }

  private ScriptRun(
      Consumer<Session> interpreter, Bindings bindings, @Nullable OutputStream printer) {
    this.interpreter = interpreter;
    this.bindings = bindings;
    this.printer = printer;
  }

  @Override
  public Bindings bindings() {
    return bindings;
  }

  @Override
  public ScriptRun withBindings(Bindings changed) {
    return new ScriptRun(interpreter, changed, printer);
  }

  /**
   * Prints results as the command does. By default they are held in memory, for the {@link
   * ScriptResult}.
   */
  public ScriptRun withPrinting(OutputStream out) {
    return new ScriptRun(interpreter, bindings, requireNonNull(out, "out"));
  }

  /**
   * Runs the script to its end on the options' runner. On a cluster, the options need a {@code
   * tempLocation} that workers can reach.
   *
   * @throws RafterException if a statement fails; what earlier ones committed stays
   */
  @CanIgnoreReturnValue
  public ScriptResult run(PipelineOptions options) {
    ByteArrayOutputStream lines = new ByteArrayOutputStream();
    List<String> warnings = new ArrayList<>();
    Collector collector = new Collector();
    FileSystems.setDefaultPipelineOptions(options);
    try (Session session =
        new Session(
            options.as(RafterOptions.class),
            bytes -> options,
            printer == null ? lines : printer,
            warnings::add)) {
      session.caller().bind(bindings);
      session.caller().listen(collector);
      interpreter.accept(session);
    }
    return new ScriptResult(
        collector.results, lines.toString(UTF_8).lines().toList(), warnings, collector.counters);
  }

  private final class Collector implements Caller.Listener {
    final List<List<Row>> results = new ArrayList<>();
    final Map<String, Long> counters = new TreeMap<>();

    @Override
    public Optional<Consumer<Batch>> results(Printout printout) {
      if (printer != null) {
        return Optional.empty();
      }
      List<Field> fields = printout.fields();
      Schema schema = Schemas.toSchema(fields);
      List<Row> rows = new ArrayList<>();
      results.add(rows);
      return Optional.of(
          batch -> {
            for (int row = 0; row < batch.size(); row++) {
              rows.add(Rows.toRow(batch.row(row), fields, schema));
            }
          });
    }

    @Override
    public void finished(PipelineResult job) {
      for (MetricResult<Long> counter : job.metrics().allMetrics().getCounters()) {
        if (counter.getName().getNamespace().equals(Tally.NAMESPACE)) {
          counters.merge(counter.getName().getName(), counter.getAttempted(), Long::sum);
        }
      }
    }
  }
}
