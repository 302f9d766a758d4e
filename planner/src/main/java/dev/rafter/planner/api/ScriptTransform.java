package dev.rafter.planner.api;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import dev.rafter.planner.binding.Bindable;
import dev.rafter.planner.binding.Bindings;
import dev.rafter.planner.run.Session;
import dev.rafter.sdk.Script;
import dev.rafter.sdk.type.Field;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.display.DisplayData;
import org.apache.beam.sdk.transforms.errorhandling.BadRecord;
import org.apache.beam.sdk.transforms.errorhandling.ErrorHandler;
import org.apache.beam.sdk.values.PInput;
import org.apache.beam.sdk.values.POutput;
import org.jspecify.annotations.Nullable;

/** A script as a transform, in either language. */
public abstract class ScriptTransform<InputT extends PInput, OutputT extends POutput, SelfT>
    extends PTransform<InputT, OutputT> implements Bindable<SelfT> {
  private static final long serialVersionUID = 1;
  private static final int LONGEST_DISPLAY = 10_000;

  /** A script, and what a caller has set for it. */
  public record Setup(
      Script script, Bindings bindings, @Nullable ErrorHandler<BadRecord, ?> deadLetters) {
    public static Setup of(Script script) {
      return new Setup(script, Bindings.NONE, null);
    }
  }

  private final transient Setup setup;

  protected ScriptTransform(String name, Setup setup) {
    super(name);
    this.setup = setup;
  }

  protected abstract SelfT with(Setup changed);

  protected final Setup setup() {
    return setup;
  }

  @Override
  public final Bindings bindings() {
    return setup.bindings;
  }

  @Override
  public final SelfT withBindings(Bindings bindings) {
    return with(new Setup(setup.script, bindings, setup.deadLetters));
  }

  /**
   * Sends {@code handler} each record that could not be read without loss. Its row still goes on
   * with nulls, as in Pig and Hive. By default such records are only counted and logged.
   *
   * @param handler from {@link Pipeline#registerBadRecordErrorHandler}
   */
  public final SelfT withDeadLetters(ErrorHandler<BadRecord, ?> handler) {
    return with(new Setup(setup.script, setup.bindings, requireNonNull(handler, "handler")));
  }

  protected final Session openSession(Pipeline pipeline) {
    Session session = Session.forPipeline(pipeline);
    session.caller().bind(setup.bindings);
    session.caller().sendDeadLettersTo(setup.deadLetters);
    return session;
  }

  /** Parameters show their types and not their values, which may be private. */
  @Override
  public void populateDisplayData(DisplayData.Builder builder) {
    builder.add(DisplayData.item("source", setup.script.name()).withLabel("Source"));
    builder.add(
        DisplayData.item("script", Ascii.truncate(setup.script.text(), LONGEST_DISPLAY, "..."))
            .withLabel("Script"));
    bindings()
        .parameters()
        .forEach(
            (name, parameter) ->
                builder.add(DisplayData.item("parameter." + name, parameter.type().toString())));
    bindings()
        .functions()
        .forEach(
            (name, function) ->
                builder.add(
                    DisplayData.item(
                        "function." + name,
                        Field.types(function.parameters()) + " -> " + function.resultType())));
    bindings()
        .aggregates()
        .forEach(
            (name, aggregate) ->
                builder.add(
                    DisplayData.item("aggregate." + name, aggregate.combineFn().getClass())));
  }
}
