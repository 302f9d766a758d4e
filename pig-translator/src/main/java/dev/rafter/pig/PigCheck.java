package dev.rafter.pig;

import static java.util.stream.Collectors.joining;

import dev.rafter.pig.expand.Assignments;
import dev.rafter.pig.expand.Expander;
import dev.rafter.pig.front.CommandScanner;
import dev.rafter.pig.front.PigErrors;
import dev.rafter.pig.front.Statement;
import dev.rafter.pig.script.Command;
import dev.rafter.pig.storage.Sources;
import dev.rafter.pig.user.Registrations;
import dev.rafter.planner.check.Check;
import dev.rafter.planner.check.Tables;
import dev.rafter.planner.run.Job;
import dev.rafter.planner.run.Session;
import dev.rafter.sdk.Locations;
import dev.rafter.sdk.Place;
import dev.rafter.sdk.RafterException;
import dev.rafter.sdk.Script;
import dev.rafter.sdk.table.TableName;
import dev.rafter.transforms.store.Globs;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.apache.beam.sdk.annotations.Internal;

/** Plans a Pig script without its data, commands, jars and Python files. */
@Internal
public final class PigCheck {
  /** These run a file's code as soon as they are made. */
  private static final Pattern SCRIPTED =
      Pattern.compile("\\b((Jython|Jruby|Js|Groovy|Python)\\w*Func(tion)?|StreamingUDF)\\b");

  private final Check check;
  private final Session session;
  private final Tables tables;
  private boolean registersCode;

  private PigCheck(Check check, Tables tables) {
    this.check = check;
    this.session = check.session();
    this.tables = tables;
  }

  public static void run(Check check, Map<String, String> parameters, Tables tables) {
    PigCheck pig = new PigCheck(check, tables);
    try {
      pig.plan(pig.expand(new HashMap<>(parameters)));
    } catch (RafterException e) {
      pig.failed(e);
    }
  }

  private Script expand(Map<String, String> parameters) {
    while (true) {
      try {
        return Expander.expand(session, check.script(), Assignments.of(parameters)).expanded();
      } catch (RafterException e) {
        String name =
            e.lacking()
                .filter(
                    what ->
                        what.kind() == RafterException.Lack.PARAMETER
                            && !parameters.containsKey(what.name()))
                .orElseThrow(() -> e)
                .name();
        parameters.put(name, check.standInFor(name, Check.placeOf(e)));
      }
    }
  }

  private void plan(Script script) {
    List<Command> commands = CommandScanner.scan(script).stream().map(this::harmless).toList();
    for (MatchResult scripted : SCRIPTED.matcher(script.text()).results().toList()) {
      throw script
          .atOffset(scripted.start())
          .lacking(RafterException.Lack.CODE, scripted.group(), "it runs a file");
    }
    if (!commands.stream()
        .filter(command -> command.storage() == Command.Storage.TABLE)
        .map(this::defineTable)
        .toList()
        .contains(false)) {
      Compilation.of(session, script, commands, Map.of(), this::steps).forEach(this::plan);
    }
  }

  /** The steps that compute rows. The others are only checked. */
  private List<Step> steps(Compilation script) {
    var unused = Steps.of(session, script, false);
    return Steps.of(session, script.only(Set.of(Command.Verb.STORE, Command.Verb.DUMP)), false);
  }

  private void plan(Step step) {
    try (Job job = session.newJob()) {
      if (step instanceof Step.Output output) {
        output.addTo().accept(job);
      } else {
        ((Step.Direct) step).action().run();
      }
    } catch (RafterException e) {
      failed(step.place().claim(e));
    }
  }

  private Command harmless(Command command) {
    return switch (command.verb()) {
      case REGISTER -> register(command);
      case SET -> session.limits().maySet(command.subject()) ? command : command.asNothing();
      // A loader's own code would take the address as it is written.
      case LOAD, STORE ->
          command.subject().contains("://")
              ? command.withSubject(
                  session.resolve(
                      "remote://" + command.subject().replace("://", "/").replace(",", "/")))
              : command;
      default -> command;
    };
  }

  private Command register(Command command) {
    try {
      Registrations.checkSupported(command);
      registersCode = true;
      String path = check.real(command.subject());
      if (!Locations.isLocal(path) || Globs.match(path).isEmpty()) {
        check.needs(RafterException.Lack.CODE, command.subject(), Optional.of(command.place()));
      }
    } catch (RafterException e) {
      check.failed(command.place().claim(e), true);
    }
    return command.asNothing();
  }

  private boolean defineTable(Command command) {
    TableName name = command.place().within(() -> Sources.tableName(command));
    if (session.warehouse().find(name).isPresent() || tables.define(name, check)) {
      return true;
    }
    check.needs(RafterException.Lack.TABLE, command.subject(), Optional.of(command.place()));
    check.skip();
    return false;
  }

  private void failed(RafterException failure) {
    Optional<Place> place = Check.placeOf(failure);
    Optional<String> function = PigErrors.unknownFunction(failure).filter(name -> registersCode);
    check.failed(
        function.isPresent() && place.isPresent()
            ? place.get().lacking(RafterException.Lack.CODE, function.get(), "")
            : failure,
        !Check.hasStandIn(
            place.map(PigCheck::statementAt).orElse(String.valueOf(failure.getMessage()))));
  }

  private static String statementAt(Place place) {
    Script script = new Script("", place.script().text());
    return Statement.split(script).stream()
        .filter(
            statement ->
                statement.place().line() <= place.line()
                    && script.atOffset(statement.end()).line() >= place.line())
        .map(Statement::text)
        .collect(joining());
  }
}
