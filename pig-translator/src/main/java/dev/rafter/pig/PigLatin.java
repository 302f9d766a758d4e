package dev.rafter.pig;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.Streams;
import dev.rafter.pig.front.CommandScanner;
import dev.rafter.pig.function.JavaCalls;
import dev.rafter.pig.script.Command;
import dev.rafter.pig.script.Command.Verb;
import dev.rafter.planner.api.ScriptRun;
import dev.rafter.planner.api.ScriptTransform;
import dev.rafter.planner.api.ScriptTransform.Setup;
import dev.rafter.planner.plan.Source;
import dev.rafter.planner.run.Session;
import dev.rafter.planner.source.CollectionSource;
import dev.rafter.sdk.Script;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.transforms.display.DisplayData;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionTuple;
import org.apache.beam.sdk.values.PInput;
import org.apache.beam.sdk.values.Row;

/**
 * Pig Latin in Beam: as a transform of collections that have schemas, or a whole script as a series
 * of jobs.
 *
 * <pre>{@code
 * PCollection<Row> totals = sales.apply(PigLatin.query("""
 *     by_shop = GROUP PCOLLECTION BY shop;
 *     totals = FOREACH by_shop GENERATE group AS shop, SUM(PCOLLECTION.amount) AS amount;
 *     """));
 *
 * PCollectionTuple parts = PCollectionTuple.of("sales", sales).apply(
 *     PigLatin.script("SPLIT sales INTO large IF amount > 100, small OTHERWISE;")
 *         .withOutputs("large", "small"));
 * }</pre>
 *
 * <p>Groups and joins work within each window. A bag is an array of rows, and a tuple is a row. A
 * transform's script may LOAD files and tables, so it can also start a pipeline. It cannot STORE,
 * DUMP or remove files: its results are the outputs.
 */
public final class PigLatin {
  /** The alias of a single input. */
  public static final String INPUT = "PCOLLECTION";

  private static final Set<Verb> ALLOWED =
      EnumSet.of(Verb.LOAD, Verb.SET, Verb.REGISTER, Verb.DEFINE);

  private PigLatin() {}

  /** A transform whose result is the last alias that the script defines. */
  public static Query query(String script) {
    return query(Script.inline(script));
  }

  /**
   * As {@link #query(String)}, for a script from {@link Script#read} or {@link Script#resource}.
   */
  public static Query query(Script script) {
    return new Query(Setup.of(script));
  }

  /**
   * A transform that reads an alias for each tag of its input. It needs {@link Multi#withOutputs}.
   */
  public static Multi script(String script) {
    return script(Script.inline(script));
  }

  public static Multi script(Script script) {
    return new Multi(Setup.of(script), List.of());
  }

  /** Any statements, to run outside a pipeline of the caller's. */
  public static ScriptRun statements(String script) {
    return statements(Script.inline(script));
  }

  public static ScriptRun statements(Script script) {
    return new ScriptRun(
        session -> new PigInterpreter(session).runExpanded(JavaCalls.expand(session, script)));
  }

  /** The transform of {@link #query}. */
  public static final class Query extends ScriptTransform<PInput, PCollection<Row>, Query> {
    private static final long serialVersionUID = 1;

    private Query(Setup setup) {
      super("PigLatin", setup);
    }

    @Override
    protected Query with(Setup changed) {
      return new Query(changed);
    }

    @Override
    public PCollection<Row> expand(PInput input) {
      try (Session session = openSession(input.getPipeline())) {
        return PigLatin.expand(session, input, setup().script(), List.of(AliasRows.LAST_ALIAS))
            .get(0);
      }
    }
  }

  /** The transform of {@link #script}. */
  public static final class Multi extends ScriptTransform<PInput, PCollectionTuple, Multi> {
    private static final long serialVersionUID = 1;

    private final List<String> outputs;

    private Multi(Setup setup, List<String> outputs) {
      super("PigLatin", setup);
      this.outputs = outputs;
    }

    @Override
    protected Multi with(Setup changed) {
      return new Multi(changed, outputs);
    }

    /** The aliases to return, each under a tag of its name. There is no default. */
    public Multi withOutputs(String... aliases) {
      Arrays.stream(aliases).forEach(PigLatin::checkAlias);
      checkArgument(
          new HashSet<>(List.of(aliases)).size() == aliases.length,
          "an output is named twice in %s",
          List.of(aliases));
      return new Multi(setup(), List.of(aliases));
    }

    @Override
    public PCollectionTuple expand(PInput input) {
      checkArgument(!outputs.isEmpty(), "name the aliases to return with withOutputs");
      try (Session session = openSession(input.getPipeline())) {
        List<PCollection<Row>> results = PigLatin.expand(session, input, setup().script(), outputs);
        PCollectionTuple tuple = PCollectionTuple.empty(input.getPipeline());
        for (int i = 0; i < outputs.size(); i++) {
          tuple = tuple.and(outputs.get(i), results.get(i));
        }
        return tuple;
      }
    }

    @Override
    public void populateDisplayData(DisplayData.Builder builder) {
      super.populateDisplayData(builder);
      builder.add(DisplayData.item("outputs", String.join(", ", outputs)).withLabel("Outputs"));
    }
  }

  static void checkAlias(String alias) {
    checkArgument(alias.matches("[A-Za-z]\\w*"), "'%s' cannot be a Pig alias", alias);
  }

  private static List<PCollection<Row>> expand(
      Session session, PInput input, Script written, List<String> outputs) {
    Map<String, PCollection<?>> inputs = new TreeMap<>();
    input
        .expand()
        .forEach(
            (tag, collection) ->
                inputs.put(
                    input instanceof PCollection ? INPUT : tag.getId(),
                    (PCollection<?>) collection));
    inputs.keySet().forEach(PigLatin::checkAlias);
    Script script = JavaCalls.expand(session, written);
    List<Command> own = CommandScanner.scan(script);
    for (Command command : own) {
      if (!ALLOWED.contains(command.verb())) {
        throw command.place().unsupported(command.verb() + " in a PigLatin transform");
      }
    }
    List<Command> sinks = outputs.stream().map(alias -> Command.output(script, alias)).toList();
    List<Command> commands =
        Streams.concat(
                inputs.keySet().stream().map(alias -> Command.input(script, alias)),
                own.stream(),
                sinks.stream())
            .toList();
    Map<String, Source> collections = new HashMap<>();
    inputs.forEach(
        (alias, collection) ->
            collections.put(alias, CollectionSource.of(alias, collection, session.tuning())));
    List<AliasRows> results =
        Compilation.of(
            session,
            script,
            commands,
            collections,
            compiled ->
                sinks.stream().map(sink -> new AliasRows(session, compiled, sink, true)).toList());
    return results.stream().map(output -> Pipeline.applyTransform(input, output)).toList();
  }
}
