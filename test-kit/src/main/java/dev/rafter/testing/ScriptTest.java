package dev.rafter.testing;

import static com.google.common.base.Preconditions.checkArgument;
import static com.google.common.base.Preconditions.checkState;
import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Maps;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.rafter.hive.HiveRehearsal;
import dev.rafter.pig.PigRehearsal;
import dev.rafter.planner.api.Fixture;
import dev.rafter.planner.binding.Bindable;
import dev.rafter.planner.binding.Bindings;
import dev.rafter.planner.plan.Source;
import dev.rafter.planner.run.Session;
import dev.rafter.planner.source.CollectionSource;
import dev.rafter.sdk.Script;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.PipelineResult;
import org.apache.beam.sdk.testing.PAssert;
import org.apache.beam.sdk.testing.TestStream;
import org.apache.beam.sdk.transforms.windowing.BoundedWindow;
import org.apache.beam.sdk.transforms.windowing.Window;
import org.apache.beam.sdk.transforms.windowing.WindowFn;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionTuple;
import org.apache.beam.sdk.values.Row;
import org.jspecify.annotations.Nullable;

/**
 * One run of a script, with its inputs and expected rows. Each method returns a changed copy. The
 * script writes, moves and removes nothing.
 *
 * <p>In Pig Latin, a name is an alias or the path or table of a LOAD or STORE. In HiveQL, it is a
 * table, a view or the folder of an INSERT OVERWRITE DIRECTORY.
 */
public final class ScriptTest implements Bindable<ScriptTest> {
  /** The name of the last alias, or of the last SELECT's rows. */
  public static final String LAST = Fixture.LAST;

  enum Language {
    PIG,
    HIVE
  }

  record Expectation(String name, @Nullable BoundedWindow window, List<TestRow> rows) {}

  private final ScriptTester tester;
  private final Language language;
  private final List<Script> scripts;
  private final Bindings bindings;
  private final Map<String, Function<Session, Source>> inputs;
  private final Map<String, String> files;
  private final List<Expectation> expectations;

  ScriptTest(
      ScriptTester tester,
      Language language,
      List<Script> scripts,
      Bindings bindings,
      Map<String, Function<Session, Source>> inputs,
      Map<String, String> files,
      List<Expectation> expectations) {
    this.tester = tester;
    this.language = language;
    this.scripts = scripts;
    this.bindings = bindings;
    this.inputs = inputs;
    this.files = files;
    this.expectations = expectations;
  }

  @Override
  public Bindings bindings() {
    return bindings;
  }

  @Override
  public ScriptTest withBindings(Bindings changed) {
    return new ScriptTest(tester, language, scripts, changed, inputs, files, expectations);
  }

  /**
   * Replaces a LOAD, an alias or a table. Pig Latin takes the fields by position. HiveQL takes them
   * by name, and a table's other columns are null. A table that is also expected starts with these
   * rows, and the script's writes apply to it.
   */
  public ScriptTest given(String name, TestRows rows) {
    return given(name, session -> rows.toSource());
  }

  /**
   * Any collection of {@link ScriptTester#pipeline} that has a Beam schema. It keeps its windows.
   */
  public ScriptTest given(String name, PCollection<?> rows) {
    return given(name, session -> CollectionSource.of(name, rows, session.tuning()));
  }

  /** A stream, over each window of which the script runs. */
  public ScriptTest given(String name, TestStream<Row> stream, WindowFn<Object, ?> windows) {
    return given(
        name,
        session ->
            CollectionSource.of(
                name,
                tester
                    .pipeline()
                    .apply("Stream " + name, stream)
                    .apply("Window " + name, Window.into(windows)),
                session.tuning()));
  }

  private ScriptTest given(String name, Function<Session, Source> source) {
    return new ScriptTest(
        tester, language, scripts, bindings, plus(inputs, name, source), files, expectations);
  }

  /**
   * Replaces the files of a LOAD or a table with these lines, which the script's own loader or
   * serde reads.
   */
  public ScriptTest givenLines(String name, String... lines) {
    try {
      Path file = Files.write(tester.newFolder().resolve("lines"), List.of(lines));
      return new ScriptTest(
          tester,
          language,
          scripts,
          bindings,
          inputs,
          plus(files, name, file.toString()),
          expectations);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private <T> Map<String, T> plus(Map<String, T> given, String name, T value) {
    checkArgument(!inputs.containsKey(name) && !files.containsKey(name), "%s is given twice", name);
    return ImmutableMap.<String, T>builder().putAll(given).put(name, value).buildOrThrow();
  }

  /** Expects just these rows, in any order and over all windows, when the script has ended. */
  public ScriptTest expect(String name, TestRow... rows) {
    return expect(new Expectation(name, null, List.of(rows)));
  }

  public ScriptTest expectInWindow(String name, BoundedWindow window, TestRow... rows) {
    return expect(new Expectation(name, window, List.of(rows)));
  }

  private ScriptTest expect(Expectation next) {
    return new ScriptTest(
        tester,
        language,
        scripts,
        bindings,
        inputs,
        files,
        Stream.concat(expectations.stream(), Stream.of(next)).toList());
  }

  /**
   * Runs the pipeline. It throws an {@link AssertionError} that lists the difference if an
   * expectation fails.
   */
  public void run() {
    checkState(!expectations.isEmpty(), "the test checks nothing: call expect");
    expand();
    PipelineResult.State state = tester.pipeline().run().waitUntilFinish();
    checkState(state == PipelineResult.State.DONE, "the pipeline ended in the state %s", state);
  }

  /**
   * In place of {@link #run}: returns these names' rows for asserts of your own. Then run {@link
   * ScriptTester#pipeline}.
   */
  @CanIgnoreReturnValue
  public PCollectionTuple expand(String... names) {
    tester.expanding();
    Set<String> wanted = new LinkedHashSet<>(List.of(names));
    expectations.forEach(expectation -> wanted.add(expectation.name));
    Map<String, PCollection<Row>> outputs;
    try {
      outputs = outputs(wanted);
    } catch (RuntimeException e) {
      // The pipeline is half built, and must not be blamed for that.
      tester.pipeline().enableAbandonedNodeEnforcement(false);
      throw e;
    }
    expectations.forEach(
        expectation -> check(expectation, requireNonNull(outputs.get(expectation.name))));
    PCollectionTuple tuple = PCollectionTuple.empty(tester.pipeline());
    for (String name : names) {
      tuple = tuple.and(name, requireNonNull(outputs.get(name)));
    }
    return tuple;
  }

  private Map<String, PCollection<Row>> outputs(Set<String> wanted) {
    Pipeline pipeline = tester.pipeline();
    try (Session session = Session.forPipeline(pipeline)) {
      session.caller().bind(bindings);
      session.settings().set("hive.metastore.uris", "");
      session.settings().set("hive.metastore.warehouse.dir", tester.newFolder().toString());
      Fixture fixture =
          new Fixture(
              new HashMap<>(Maps.transformValues(inputs, input -> input.apply(session))),
              files,
              wanted);
      return language == Language.PIG
          ? PigRehearsal.expand(session, pipeline, scripts.get(0), fixture)
          : HiveRehearsal.expand(session, pipeline, scripts, fixture);
    }
  }

  private void check(Expectation expectation, PCollection<Row> rows) {
    RowText text = new RowText(language == Language.PIG);
    BoundedWindow window = expectation.window;
    PAssert.IterableAssert<Row> that = PAssert.that(rows);
    (window == null ? that : that.inWindow(window))
        .satisfies(
            new SameRows(
                expectation.name + (window == null ? "" : " in the window " + window),
                rows.getSchema().getFieldNames(),
                expectation.rows.stream().map(text::of).toList(),
                text));
  }
}
