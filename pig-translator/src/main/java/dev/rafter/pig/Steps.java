package dev.rafter.pig;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rafter.pig.script.Command;
import dev.rafter.pig.script.Operators;
import dev.rafter.pig.shell.GruntCommand;
import dev.rafter.pig.storage.LoadedFiles;
import dev.rafter.pig.storage.StoreRequest;
import dev.rafter.pig.storage.TableInsert;
import dev.rafter.pig.translate.Relation;
import dev.rafter.planner.explain.PlanFormat;
import dev.rafter.planner.run.Explanation;
import dev.rafter.planner.run.Job;
import dev.rafter.planner.run.Printout;
import dev.rafter.planner.run.Session;
import dev.rafter.planner.shell.HadoopShell;
import dev.rafter.sdk.Locations;
import dev.rafter.sdk.RafterException;
import dev.rafter.sdk.table.TableDescription;
import dev.rafter.transforms.store.Store;
import dev.rafter.transforms.store.Topic;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.calcite.rel.RelNode;
import org.apache.pig.newplan.logical.Util;
import org.apache.pig.newplan.logical.relational.LOFilter;
import org.apache.pig.newplan.logical.relational.LOForEach;
import org.apache.pig.newplan.logical.relational.LOJoin;
import org.apache.pig.newplan.logical.relational.LOLoad;
import org.apache.pig.newplan.logical.relational.LOSplit;
import org.apache.pig.newplan.logical.relational.LOSplitOutput;
import org.apache.pig.newplan.logical.relational.LOStore;
import org.apache.pig.newplan.logical.relational.LOStream;
import org.apache.pig.newplan.logical.relational.LOUnion;
import org.apache.pig.newplan.logical.relational.LogicalRelationalOperator;
import org.apache.pig.newplan.logical.relational.LogicalSchema;
import org.jspecify.annotations.Nullable;

/** Turns commands into steps, and checks their paths against what the steps before them will do. */
final class Steps {
  private static final Set<Command.Verb> ENDS_BATCH =
      EnumSet.of(Command.Verb.DUMP, Command.Verb.GRUNT, Command.Verb.RM, Command.Verb.RMF);

  private final Session session;
  private final Compilation script;
  private final List<String> written = new ArrayList<>();
  private final List<String> removed = new ArrayList<>();

  /** False once a command may have changed files in ways that only running it will show. */
  private boolean knowsFiles;

  private Steps(Session session, Compilation script, boolean knowsFiles) {
    this.knowsFiles = knowsFiles;
    this.session = session;
    this.script = script;
  }

  static List<Step> of(Session session, Compilation script, boolean checksFiles) {
    Steps steps = new Steps(session, script, checksFiles && !session.streams().isCatchingUp());
    List<Step> all = new ArrayList<>();
    List<Command> batch = new ArrayList<>();
    for (Command command : script.commands()) {
      batch.add(command);
      if (ENDS_BATCH.contains(command.verb())) {
        all.addAll(steps.batch(batch));
        batch.clear();
      }
    }
    all.addAll(steps.batch(batch));
    return all;
  }

  /**
   * As in Pig, a SET holds for the whole of its batch, both when that is planned and when it runs.
   */
  private List<Step> batch(List<Command> commands) {
    List<Step> steps = new ArrayList<>();
    for (Command command : commands) {
      if (command.verb() == Command.Verb.SET) {
        Runnable set = () -> session.settings().set(command.subject(), command.arguments().get(0));
        set.run();
        steps.add(new Step.Aside(command.place(), set));
      }
    }
    commands.forEach(
        command -> command.place().within(() -> stepFor(command)).ifPresent(steps::add));
    return steps;
  }

  private Optional<Step> stepFor(Command command) {
    return switch (command.verb()) {
      case STORE ->
          Optional.of(
              command.storage() == Command.Storage.TABLE ? insert(command) : store(command));
      case DUMP -> Optional.of(dump(command));
      case DESCRIBE -> Optional.of(describe(command));
      case EXPLAIN -> Optional.of(explain(command));
      case ILLUSTRATE -> Optional.of(illustrate(command));
      case RM, RMF -> Optional.of(remove(command));
      case GRUNT -> Optional.of(grunt(command));
      case LOAD, STREAM, SET, REGISTER, DEFINE, INPUT, OUTPUT -> Optional.empty();
    };
  }

  private Step dump(Command command) {
    Relation rows = script.rowsFor(command);
    Printout printout = Printouts.of(rows, script.schemaFor(command));
    checkInputs(command);
    return new Step.Direct(
        command.place(),
        () -> {
          try (Job job = session.newJob()) {
            job.print(rows.node(), printout);
            job.run();
          }
        });
  }

  private Step describe(Command command) {
    if (!command.arguments().isEmpty()) {
      String nested = command.subject() + "::" + command.arguments().get(0);
      return described(
          command,
          nested,
          Operators.nestedSchema(
              Operators.inputOf(script.plan().sinkOf(command)), command.arguments().get(0)));
    }
    String alias =
        command.subject().equals("@")
            ? Operators.inputOf(script.plan().sinkOf(command)).getAlias()
            : command.subject();
    return described(command, alias, script.schemaFor(command));
  }

  private Step described(Command command, String alias, @Nullable LogicalSchema schema) {
    String line =
        schema == null
            ? "Schema for " + alias + " unknown."
            : alias + ": " + Util.translateSchema(schema);
    return new Step.Aside(command.place(), () -> session.print(line));
  }

  private Step explain(Command command) {
    RelNode rows = script.rowsFor(command).node();
    checkInputs(command);
    Explanation explanation =
        new Explanation(
            PlanFormat.valueOf(command.arguments().get(0)),
            Boolean.parseBoolean(command.arguments().get(1)));
    String file = command.arguments().get(2);
    return new Step.Direct(
        command.place(),
        () -> {
          List<String> lines = explanation.of(List.of(new Explanation.Subject(rows, "")), session);
          if (file.isEmpty()) {
            lines.forEach(session::print);
          } else {
            writeNew(session.resolve(file), lines);
          }
        });
  }

  private static void writeNew(String path, List<String> lines) {
    if (Store.of(path).exists(path)) {
      throw new RafterException(path + " already exists; remove it first with rmf");
    }
    Store.of(path).write(path, (String.join("\n", lines) + "\n").getBytes(UTF_8));
  }

  private Step illustrate(Command command) {
    Illustration illustration = new Illustration(script, command);
    checkInputs(command);
    return new Step.Direct(command.place(), () -> illustration.print(session));
  }

  private Step store(Command command) {
    StoreRequest request =
        new StoreRequest(
            script.plan().registered(),
            command,
            script.rowsFor(command),
            script.schemaFor(command),
            endsInReducers(script.plan().sinkOf(command)));
    StoreRequest.Write write = request.plan();
    String location = request.location();
    if (knowsFiles && write.mustBeNew() && !Topic.isAt(location) && willExist(location)) {
      throw new RafterException(
          "the output folder " + location + " already exists; remove it first with rmf");
    }
    return output(command, location, write.addTo());
  }

  private Step insert(Command command) {
    TableDescription table = script.sources().table(command);
    TableInsert insert =
        TableInsert.of(command, table, script.rowsFor(command), script.schemaFor(command));
    return output(
        command,
        script.sources().locationOf(table),
        job -> job.insert(insert.rows(), insert.write()));
  }

  private Step output(Command command, String location, Consumer<Job> addTo) {
    checkInputs(command);
    written.add(location);
    List<String> reads =
        script.loadsFor(command).stream()
            .flatMap(load -> script.sources().locations(load).stream())
            .map(LoadedFiles::rootOf)
            .toList();
    return new Step.Output(command.place(), reads, location, addTo);
  }

  private Step grunt(Command command) {
    GruntCommand grunt = new GruntCommand(session, command);
    Runnable action = grunt.action();
    knowsFiles &= !grunt.mayChangeFiles();
    return grunt.mayChangeFiles()
        ? changing(command, "/", action)
        : new Step.Direct(command.place(), action);
  }

  private Step remove(Command command) {
    String path = session.resolve(command.subject());
    HadoopShell.checkRemovable(session, path);
    Consumer<Boolean> check =
        exists -> {
          if (command.verb() == Command.Verb.RM && !exists) {
            throw new RafterException(path + " does not exist; rmf allows that");
          }
        };
    check.accept(!knowsFiles || willExist(path));
    written.removeIf(folder -> Locations.isWithin(folder, path));
    removed.add(path);
    return changing(
        command,
        path,
        () -> {
          check.accept(Store.of(path).exists(path));
          Store.of(path).delete(path);
        });
  }

  /** A restarted stream has made such a change already. */
  private Step changing(Command command, String path, Runnable change) {
    return new Step.Direct(
        command.place(),
        () -> {
          session.streams().beforeChanging(path);
          if (!session.streams().isCatchingUp()) {
            change.run();
          }
        });
  }

  private boolean willExist(String path) {
    return written.stream().anyMatch(folder -> Locations.isWithin(folder, path))
        || (removed.stream().noneMatch(folder -> Locations.isWithin(path, folder))
            && Store.of(path).exists(path));
  }

  private void checkInputs(Command command) {
    for (Command load : script.loadsFor(command)) {
      if (knowsFiles && script.sources().readsFiles(load)) {
        script.sources().locations(load).stream()
            .filter(
                pattern ->
                    written.stream()
                        .noneMatch(folder -> overlap(LoadedFiles.rootOf(pattern), folder)))
            .forEach(pattern -> LoadedFiles.match(pattern, load.place()));
      }
    }
  }

  static boolean overlap(String a, String b) {
    return Locations.isWithin(a, b) || Locations.isWithin(b, a);
  }

  /** Whether Pig would write from a reduce phase, which shows in the names of its files. */
  private static boolean endsInReducers(LogicalRelationalOperator operator) {
    if (operator instanceof LOLoad || operator instanceof LOUnion) {
      return false;
    }
    boolean mapOnly =
        operator instanceof LOStore
            || operator instanceof LOForEach
            || operator instanceof LOFilter
            || operator instanceof LOStream
            || operator instanceof LOSplit
            || operator instanceof LOSplitOutput
            || (operator instanceof LOJoin join
                && join.getJoinType() != LOJoin.JOINTYPE.HASH
                && join.getJoinType() != LOJoin.JOINTYPE.SKEWED);
    return !mapOnly || endsInReducers(Operators.inputOf(operator));
  }
}
