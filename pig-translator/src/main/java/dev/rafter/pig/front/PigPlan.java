package dev.rafter.pig.front;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Iterables;
import com.google.common.collect.Streams;
import com.google.common.graph.SuccessorsFunction;
import com.google.common.graph.Traverser;
import dev.rafter.pig.script.Command;
import dev.rafter.pig.script.Operators;
import dev.rafter.pig.user.Registrations;
import dev.rafter.sdk.RafterException;
import dev.rafter.sdk.Script;
import java.util.AbstractMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.pig.FuncSpec;
import org.apache.pig.ResourceSchema;
import org.apache.pig.impl.PigContext;
import org.apache.pig.impl.io.FileSpec;
import org.apache.pig.impl.logicalLayer.FrontendException;
import org.apache.pig.newplan.Operator;
import org.apache.pig.newplan.logical.expression.CastExpression;
import org.apache.pig.newplan.logical.relational.LOLoad;
import org.apache.pig.newplan.logical.relational.LOStore;
import org.apache.pig.newplan.logical.relational.LOStream;
import org.apache.pig.newplan.logical.relational.LogicalPlan;
import org.apache.pig.newplan.logical.relational.LogicalRelationalOperator;
import org.apache.pig.parser.QueryParserDriver;
import org.apache.pig.tools.pigstats.ScriptState;
import org.jspecify.annotations.Nullable;

/** A script's validated plan. It is not optimized, as Pig's optimizer drops places. */
public final class PigPlan {

  private static final String SCOPE = "scope";

  private final ParserText text;
  private final List<Command> commands;
  private final Map<Command, LOStore> sinks = new HashMap<>();

  private final Registrations registered;

  private PigPlan(ParserText text, List<Command> commands, Registrations registered) {
    this.registered = registered;
    this.text = text;
    this.commands = commands;
  }

  /**
   * Validates a script and gives its plan to {@code use}, which must not keep it.
   *
   * @param schemas those that the commands' loaders, tables and collections have
   * @param functions the names to suggest for a misspelt function
   */
  public static <T> T compile(
      Script script,
      List<Command> commands,
      Map<Command, ResourceSchema> schemas,
      Set<String> functions,
      Map<String, FuncSpec> defined,
      Registrations registered,
      Function<PigPlan, T> use) {
    return registered.compiling(
        script.name(),
        () -> {
          PigPlan plan =
              new PigPlan(new ParserText(script, commands, schemas), commands, registered);
          ScriptState callers = ScriptState.get();
          ScriptState.start(new ScriptState(SCOPE) {});
          try {
            plan.validate(functions, defined);
            return use.apply(plan);
          } catch (StackOverflowError e) {
            throw new RafterException(script.name() + ": the script is nested too deeply", e);
          } finally {
            ScriptState.start(callers);
          }
        });
  }

  public Registrations registered() {
    return registered;
  }

  private void validate(Set<String> functions, Map<String, FuncSpec> defined) {
    PigContext context = ParseOnly.newContext();
    defined.forEach(context::registerFunction);
    registered.define(context);
    try {
      LogicalPlan plan =
          new QueryParserDriver(context, SCOPE, new EveryPathResolved()).parse(text.text());
      plan.getOperators()
          .forEachRemaining(
              operator -> {
                if (operator instanceof LOStore store) {
                  sinks.put(commandOf(store.getFileSpec()), store);
                }
              });
      ScalarStores.attach(plan);
      BagArithmetic.rewrite(plan);
      plan.validate(context, SCOPE, true);
    } catch (FrontendException | RuntimeException e) {
      throw new PigErrors(text, functions).explain(e);
    }
  }

  /** The operator that takes the rows of a STORE, DUMP, DESCRIBE, EXPLAIN or OUTPUT. */
  public LOStore sinkOf(Command command) {
    LOStore sink = sinks.get(command);
    if (sink == null) {
      throw command.place().unsupported(command.verb() + " in this place");
    }
    return sink;
  }

  /** The LOADs that a command's rows depend on, through scalars too. */
  public List<Command> loadsFor(Command sink) {
    SuccessorsFunction<Operator> inputs =
        operator ->
            Iterables.concat(
                Operators.inputsOf(operator),
                requireNonNullElse(
                    operator.getPlan().getSoftLinkPredecessors(operator), List.of()));
    return Streams.stream(
            Iterables.filter(
                Traverser.forGraph(inputs).depthFirstPreOrder(sinkOf(sink)), LOLoad.class))
        .map(load -> commandOf(load.getFileSpec()))
        .toList();
  }

  /** The LOAD that a cast's bytearrays come from, if Pig has traced them to one. */
  public Optional<Command> originOf(CastExpression cast) {
    return Optional.ofNullable(cast.getFuncSpec())
        .filter(loader -> loader.getClassName().startsWith(StandInStorage.class.getName()))
        .map(loader -> commandOf(new FileSpec("", loader)));
  }

  public Command commandOf(FileSpec file) {
    return commands.get(Integer.parseInt(file.getFuncSpec().getCtorArgs()[0]));
  }

  public Command commandOf(LOStream stream) {
    return commands.get(
        Integer.parseInt(stream.getStreamingCommand().getExecutable().substring(1)));
  }

  /** The operator's alias, with its line if that is known. */
  public String labelOf(LogicalRelationalOperator operator) {
    return text.placeOf(operator.getLocation())
        .map(place -> place.label(operator.getAlias()))
        .orElse(operator.getAlias());
  }

  /** Runs {@code work}, and gives its failures the operator's place if it has one. */
  public <T> T within(Operator operator, Supplier<T> work) {
    try {
      return work.get();
    } catch (RafterException e) {
      throw text.placeOf(operator.getLocation())
          .<RafterException>map(place -> place.claim(e))
          .orElse(e);
    }
  }

  /** Pig asks the file system for any path that its cache of resolved paths lacks. */
  private static final class EveryPathResolved extends AbstractMap<String, String> {
    @Override
    public String get(@Nullable Object key) {
      return String.valueOf(key);
    }

    @Override
    public Set<Map.Entry<String, String>> entrySet() {
      return Set.of();
    }
  }
}
