package dev.rafter.pig;

import dev.rafter.pig.front.PigPlan;
import dev.rafter.pig.front.Splice;
import dev.rafter.pig.front.Statement;
import dev.rafter.pig.function.Builtins;
import dev.rafter.pig.function.JavaCalls;
import dev.rafter.pig.script.Command;
import dev.rafter.pig.script.Command.Verb;
import dev.rafter.pig.script.Operators;
import dev.rafter.pig.storage.EarlierStore;
import dev.rafter.pig.storage.Sources;
import dev.rafter.pig.translate.Relation;
import dev.rafter.pig.translate.RelationTranslator;
import dev.rafter.pig.type.DateTimes;
import dev.rafter.pig.user.Registrations;
import dev.rafter.planner.plan.Source;
import dev.rafter.planner.run.Session;
import dev.rafter.sdk.RafterException;
import dev.rafter.sdk.Script;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.apache.pig.newplan.logical.relational.LogicalSchema;
import org.jspecify.annotations.Nullable;

/**
 * A script's commands and its validated plan, from which the rows of each command are translated.
 */
record Compilation(
    List<Command> commands, PigPlan plan, Sources sources, RelationTranslator relations) {
  /** Gives the compilation to {@code use}. As in Pig, a SET holds for the whole script. */
  static <T> T of(
      Session session,
      Script script,
      List<Command> commands,
      Map<String, Source> collections,
      Function<Compilation, T> use) {
    for (Command command : commands) {
      if (command.verb() == Verb.SET) {
        try {
          session.set(command.subject(), command.arguments().get(0));
        } catch (RafterException e) {
          throw command.place().claim(e);
        }
      }
    }
    DateTimes.checkZone(session.settings());
    Registrations registered = new Registrations(session, commands);
    List<Command> complete =
        commands.stream().map(command -> command.withDefaults(session.settings())).toList();
    return new Compiler(registered, script, complete, collections, new HashMap<>()).compile(use);
  }

  /** {@code stores} remembers what has been worked out of the STOREs that later LOADs read. */
  private record Compiler(
      Registrations registered,
      Script script,
      List<Command> commands,
      Map<String, Source> collections,
      Map<Command, EarlierStore> stores) {
    <T> T compile(Function<Compilation, T> use) {
      Sources sources = new Sources(registered, commands, collections, this::earlier);
      return PigPlan.compile(
          script,
          commands,
          sources.schemas(),
          Builtins.names(),
          JavaCalls.definitions(registered.session().caller().bindings()),
          registered,
          plan ->
              use.apply(
                  new Compilation(commands, plan, sources, new RelationTranslator(plan, sources))));
    }

    /** Compiles the script as far as a STORE, since what follows may need its schema to compile. */
    private EarlierStore earlier(Command store) {
      EarlierStore known = stores.get(store);
      if (known == null) {
        int end =
            Statement.split(script).stream()
                .mapToInt(Statement::end)
                .filter(after -> after >= store.end())
                .findFirst()
                .orElseThrow();
        Splice start = new Splice(script);
        start.copy(0, end);
        known =
            new Compiler(
                    registered,
                    start.build(),
                    commands.stream().filter(command -> command.start() < end).toList(),
                    collections,
                    stores)
                .compile(
                    compiled ->
                        new EarlierStore(
                            store,
                            compiled.rowsFor(store).fields().type(),
                            compiled.schemaFor(store)));
        stores.put(store, known);
      }
      return known;
    }
  }

  Compilation loadingThrough(RelationTranslator.Loader loader) {
    return new Compilation(commands, plan, sources, new RelationTranslator(plan, loader));
  }

  Compilation only(Set<Verb> verbs) {
    return new Compilation(
        commands.stream().filter(command -> verbs.contains(command.verb())).toList(),
        plan,
        sources,
        relations);
  }

  Relation rowsFor(Command sink) {
    return relations.rowsFor(sink);
  }

  /** Null if Pig does not know the schema. */
  @Nullable LogicalSchema schemaFor(Command sink) {
    return Operators.schemaOf(Operators.inputOf(plan.sinkOf(sink)));
  }

  /** The LOADs that a command's rows come from. */
  List<Command> loadsFor(Command sink) {
    return plan.loadsFor(sink);
  }
}
