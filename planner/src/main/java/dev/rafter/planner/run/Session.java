package dev.rafter.planner.run;

import com.google.common.base.Strings;
import com.google.common.base.Suppliers;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.rafter.planner.lower.Lowering;
import dev.rafter.planner.plan.Plans;
import dev.rafter.planner.rule.Optimizer;
import dev.rafter.planner.warehouse.Limits;
import dev.rafter.planner.warehouse.Warehouse;
import dev.rafter.sdk.Locations;
import dev.rafter.sdk.RafterException;
import dev.rafter.sdk.RafterOptions;
import dev.rafter.sdk.Settings;
import dev.rafter.sdk.type.Field;
import dev.rafter.transforms.flow.Flow;
import dev.rafter.transforms.flow.FlowExpander;
import dev.rafter.transforms.format.text.TextBuffer;
import dev.rafter.transforms.operator.Tuning;
import dev.rafter.transforms.row.ToRows;
import dev.rafter.transforms.store.Store;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.function.DoubleFunction;
import java.util.function.Supplier;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.Row;
import org.apache.calcite.rel.RelNode;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** What the statements of a script share: settings, tables, a runner, and where results go. */
public final class Session implements AutoCloseable {
  private final RafterOptions options;
  private final DoubleFunction<PipelineOptions> runnerFor;
  private final OutputStream results;
  private final Consumer<String> warnings;
  private final Settings settings;
  private final Caller caller;
  private final String workingDirectory;
  private final Warehouse warehouse;
  private final Supplier<Plans> plans = Suppliers.memoize(Plans::new);
  private final List<String> jars = new ArrayList<>();
  private final Streams streams = new Streams(this);
  private final Set<String> files = new LinkedHashSet<>();
  private final Map<Class<?>, Object> states = new HashMap<>();
  private @Nullable String localScratch;

  /**
   * {@code runnerFor} gives fresh options for a job that shuffles about so many bytes: infinitely
   * many, for a stream.
   */
  public Session(
      RafterOptions options,
      DoubleFunction<PipelineOptions> runnerFor,
      OutputStream results,
      Consumer<String> warnings) {
    this.options = options;
    this.runnerFor = runnerFor;
    this.results = results;
    this.warnings = warnings;
    this.settings = Settings.of(options);
    settings.all().forEach(FixedSettings::check);
    this.caller = new Caller(settings);
    this.workingDirectory = Locations.normalize(options.getWorkingDirectory());
    this.warehouse =
        new Warehouse(
            settings,
            workingDirectory,
            Locations.resolve(workingDirectory, options.getWarehouse()),
            this::localScratch);
  }

  /** A session that adds transforms to a caller's pipeline, and runs no job of its own. */
  public static Session forPipeline(Pipeline pipeline) {
    DoubleFunction<PipelineOptions> none =
        bytes -> {
          throw RafterException.unsupported("running a job while a pipeline is being built");
        };
    return new Session(
        pipeline.getOptions().as(RafterOptions.class),
        none,
        OutputStream.nullOutputStream(),
        LoggerFactory.getLogger(Session.class)::warn);
  }

  public Settings settings() {
    return settings;
  }

  /** Changes a setting for a script. A bad value of one of Rafter's own is refused at once. */
  public void set(String key, String value) {
    if (!limits().maySet(key)) {
      throw new RafterException("this session may not set " + key);
    }
    FixedSettings.check(key, value);
    Settings alone = new Settings();
    alone.set(key, value);
    var unused = Tuning.of(alone);
    settings.set(key, value);
  }

  public Caller caller() {
    return caller;
  }

  public Tuning tuning() {
    return Tuning.of(settings);
  }

  public Plans plans() {
    return plans.get();
  }

  /** What a language keeps from statement to statement: one object of each class. */
  public <T> T state(Class<T> kind, Supplier<T> initial) {
    return kind.cast(states.computeIfAbsent(kind, unused -> initial.get()));
  }

  public Warehouse warehouse() {
    return warehouse;
  }

  public String workingDirectory() {
    return workingDirectory;
  }

  /** A script's path as a location. */
  public String resolve(String path) {
    return resolve(workingDirectory, path);
  }

  /** The same, for a path that is relative to some folder. */
  public String resolve(String folder, String path) {
    return warehouse.limits().locate(Locations.resolve(folder, path));
  }

  /** Holds the session's scripts to some limits. */
  public void limit(Limits limits) {
    warehouse.limit(limits);
  }

  public Limits limits() {
    return warehouse.limits();
  }

  /** Records a jar that workers need, and returns its local path. A remote jar is copied first. */
  @CanIgnoreReturnValue
  public String addJar(String path) {
    String location = resolve(path);
    if (!Store.of(location).exists(location)) {
      throw new RafterException("the jar " + location + " does not exist");
    }
    String local = location;
    if (!Locations.isLocal(location)) {
      local = Locations.child(localScratch(), jars.size() + "-" + Locations.name(location));
      Store.of(location).copy(location, local);
    }
    if (!jars.contains(local)) {
      jars.add(local);
    }
    return local;
  }

  /** Records a file or folder that users' programs find in their working directory. */
  public void addFile(String path) {
    String location = resolve(path);
    if (!Store.of(location).exists(location)) {
      throw new RafterException("the file " + location + " does not exist");
    }
    files.add(location);
  }

  public void removeFile(String location) {
    files.remove(location);
  }

  public List<String> files() {
    return List.copyOf(files);
  }

  /** The local paths of the jars that scripts have added. */
  public List<String> jars() {
    return List.copyOf(jars);
  }

  /** Where results go, for those that are not lines of text. It must stay open. */
  public OutputStream results() {
    return results;
  }

  /** Prints a line of results. */
  public void print(String line) {
    TextBuffer text = new TextBuffer();
    text.append(line + "\n");
    print(text);
  }

  void print(TextBuffer text) {
    try {
      text.drainTo(results);
      results.flush();
    } catch (IOException e) {
      throw RafterException.cannot("print results", e);
    }
  }

  public void warn(String message) {
    warnings.accept(message);
  }

  public Streams streams() {
    return streams;
  }

  public Job newJob() {
    return caller
        .rehearsal()
        .<Job>map(given -> new RehearsedJob(this, given))
        .or(() -> caller.dryRun().map(run -> new DryJob(this, run)))
        .orElseGet(() -> new Job(this));
  }

  /** A plan with its inputs as a job would read them. */
  RelNode planned(RelNode plan) {
    return caller.isDry() ? DryRun.emptied(plan) : streams.explained(plan);
  }

  /** Adds the transforms that compute a plan to a pipeline. */
  public PCollection<Row> toRows(Pipeline pipeline, RelNode plan, List<Field> fields) {
    UsersJars.stage(jars, pipeline.getOptions());
    return new FlowExpander(pipeline, tuning(), null)
        .sendingDeadLettersTo(caller.deadLetters())
        .expand(lower(plan))
        .apply("Rows", new ToRows(fields));
  }

  private Flow lower(RelNode plan) {
    return new Lowering(settings).lower(Optimizer.optimize(plan, settings));
  }

  PipelineOptions optionsFor(double shuffledBytes) {
    return UsersJars.stage(jars, runnerFor.apply(shuffledBytes));
  }

  /**
   * A new folder that workers can write to: under the pipeline's temporary location, if it has one.
   */
  String newScratch() {
    String shared = options.getTempLocation();
    return Locations.child(
        Strings.isNullOrEmpty(shared)
            ? localScratch()
            : Locations.resolve(workingDirectory, shared),
        "rafter-" + UUID.randomUUID());
  }

  private String localScratch() {
    if (localScratch == null) {
      try {
        localScratch = Files.createTempDirectory("rafter").toString();
      } catch (IOException e) {
        throw RafterException.cannot("create a temporary folder", e);
      }
    }
    return localScratch;
  }

  @Override
  public void close() {
    warehouse.close();
    if (localScratch != null) {
      Store.of(localScratch).delete(localScratch);
    }
  }
}
