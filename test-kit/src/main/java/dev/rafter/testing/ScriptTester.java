package dev.rafter.testing;

import static com.google.common.base.Preconditions.checkState;

import com.google.common.collect.Lists;
import dev.rafter.planner.binding.Bindings;
import dev.rafter.sdk.Script;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.testing.TestPipeline;
import org.junit.rules.RuleChain;
import org.junit.rules.TemporaryFolder;
import org.junit.rules.TestRule;
import org.junit.rules.Verifier;
import org.junit.runner.Description;
import org.junit.runners.model.Statement;

/**
 * A JUnit 4 rule that tests an unchanged script on a {@link TestPipeline}.
 *
 * <pre><code>
 * &#64;Rule public final ScriptTester tester = ScriptTester.create();
 *
 * &#64;Test public void addsUpEachShop() {
 *   tester.pig(Script.resource("totals.pig"))
 *       .given("sales", TestRows.of("shop:chararray, amount:int").add("east", 1).add("east", 2))
 *       .expect("totals", row("east", 3))
 *       .run();
 * }
 * </code></pre>
 */
public final class ScriptTester implements TestRule {
  private final TestPipeline pipeline;
  private final TemporaryFolder scratch = new TemporaryFolder();
  private boolean started;
  private boolean expanded;

  private ScriptTester(TestPipeline pipeline) {
    this.pipeline = pipeline;
  }

  public static ScriptTester create() {
    return new ScriptTester(TestPipeline.create());
  }

  /** A tester on other options, such as another runner. */
  public static ScriptTester fromOptions(PipelineOptions options) {
    return new ScriptTester(TestPipeline.fromOptions(WaitingRunner.around(options)));
  }

  /** For inputs and asserts of your own. */
  public TestPipeline pipeline() {
    return pipeline;
  }

  public ScriptTest pig(Script script) {
    return start(ScriptTest.Language.PIG, List.of(script));
  }

  /** Scripts that run in turn, such as one that defines tables and then the one under test. */
  public ScriptTest hive(Script script, Script... more) {
    return start(ScriptTest.Language.HIVE, Lists.asList(script, more));
  }

  private ScriptTest start(ScriptTest.Language language, List<Script> scripts) {
    started = true;
    return new ScriptTest(
        this, language, List.copyOf(scripts), Bindings.NONE, Map.of(), Map.of(), List.of());
  }

  void expanding() {
    checkState(
        !expanded, "a TestPipeline runs once, so give each run of a script a test of its own");
    expanded = true;
  }

  Path newFolder() {
    try {
      return scratch.newFolder().toPath();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public Statement apply(Statement test, Description description) {
    Verifier ran =
        new Verifier() {
          @Override
          protected void verify() {
            checkState(!started || expanded, "the test checks nothing: it does not call run()");
          }
        };
    return RuleChain.outerRule(scratch).around(pipeline).around(ran).apply(test, description);
  }
}
