package dev.rafter.pig;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Strings;
import com.google.common.collect.Maps;
import com.google.common.collect.Streams;
import dev.rafter.pig.front.CommandScanner;
import dev.rafter.pig.function.JavaCalls;
import dev.rafter.pig.script.Command;
import dev.rafter.pig.script.Command.Verb;
import dev.rafter.pig.script.Operators;
import dev.rafter.pig.storage.Sources;
import dev.rafter.pig.translate.Relation;
import dev.rafter.pig.translate.RelationTranslator;
import dev.rafter.planner.api.Fixture;
import dev.rafter.planner.plan.Source;
import dev.rafter.planner.run.Session;
import dev.rafter.sdk.RafterException;
import dev.rafter.sdk.Script;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.annotations.Internal;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.Row;
import org.apache.pig.newplan.logical.relational.LogicalRelationalOperator;
import org.apache.pig.newplan.logical.relational.LogicalSchema;
import org.jspecify.annotations.Nullable;

/**
 * For the test kit: puts a whole script into one pipeline, with some of its rows replaced. None of
 * its commands run.
 */
@Internal
public final class PigRehearsal {
  private static final Pattern LOADED_ALIAS = Pattern.compile("(?i)(\\w+)\\s*=\\s*LOAD\\s*$");

  private final Session session;
  private final Script script;
  private final Fixture fixture;
  private final List<Command> commands = new ArrayList<>();
  private final Map<String, Source> loads = new HashMap<>();

  /** What is given and is no LOAD's path or alias. */
  private final Set<String> aliases;

  private PigRehearsal(Session session, Script script, Fixture fixture) {
    this.session = session;
    this.script = script;
    this.fixture = fixture;
    this.aliases = new TreeSet<>(fixture.givenNames());
  }

  public static Map<String, PCollection<Row>> expand(
      Session session, Pipeline pipeline, Script written, Fixture fixture) {
    PigRehearsal rehearsal = new PigRehearsal(session, JavaCalls.expand(session, written), fixture);
    CommandScanner.scan(rehearsal.script).forEach(rehearsal::add);
    rehearsal.aliases.forEach(rehearsal::checkAlias);
    Map<String, PCollection<Row>> results = new LinkedHashMap<>();
    rehearsal
        .translate()
        .forEach(
            (name, rows) -> results.put(name, Pipeline.applyTransform(pipeline.begin(), rows)));
    return results;
  }

  private void add(Command command) {
    String name = command.verb() == Verb.LOAD ? givenName(command) : "";
    aliases.remove(name);
    Source rows = fixture.rows().get(name);
    if (rows != null) {
      loads.put(Sources.givenAt(command), rows);
    }
    String file = fixture.files().get(name);
    commands.add(file == null ? command : command.withSubject(file));
  }

  private String givenName(Command load) {
    Matcher alias =
        LOADED_ALIAS
            .matcher(script.text())
            .region(script.text().lastIndexOf(';', load.start()) + 1, load.start());
    return alias.find() && fixture.givenNames().contains(alias.group(1))
        ? alias.group(1)
        : load.subject();
  }

  private void checkAlias(String name) {
    if (fixture.files().containsKey(name)) {
      throw new RafterException(
          "lines are given for '" + name + "', but no LOAD has that alias or path");
    }
    if (!Pattern.compile(
            "(?<![\\w:.$])" + Pattern.quote(name) + "(\\s*=(?!=)|\\s+(?i:IF|OTHERWISE)\\b)")
        .matcher(script.text())
        .find()) {
      throw new RafterException(
          "rows are given for '" + name + "', but the script has no such alias or LOAD");
    }
  }

  private Map<String, AliasRows> translate() {
    Map<String, Command> sinks = new LinkedHashMap<>();
    fixture
        .wanted()
        .forEach(
            name ->
                sinks.put(
                    name, lastStore(name, script.text().length()).orElseGet(() -> output(name))));
    return Compilation.of(
        session,
        script,
        commands,
        loads,
        compiled -> {
          Compilation replaced = compiled.loadingThrough(new Replacements(compiled.sources()));
          return new LinkedHashMap<>(
              Maps.transformValues(
                  sinks,
                  sink ->
                      new AliasRows(
                          session,
                          replaced,
                          compiled.commands().get(commands.indexOf(sink)),
                          false)));
        });
  }

  private Optional<Command> lastStore(String path, int before) {
    return Streams.findLast(
        commands.stream()
            .filter(
                command ->
                    command.verb() == Verb.STORE
                        && command.subject().equals(path)
                        && command.start() < before));
  }

  private Command output(String alias) {
    if (!alias.matches("@|\\w+")) {
      throw new RafterException("the script has no STORE into '" + alias + "'");
    }
    Command output = Command.output(script, alias);
    commands.add(output);
    return output;
  }

  private final class Replacements implements RelationTranslator.Loader {
    private final Sources sources;

    Replacements(Sources sources) {
      this.sources = sources;
    }

    @Override
    public Relation load(Command load, String alias, @Nullable LogicalSchema schema) {
      if (!loads.containsKey(Sources.givenAt(load))
          && lastStore(load.subject(), load.start()).isPresent()) {
        throw load.place().error("a script under test stores nothing, so give this LOAD its rows");
      }
      return sources.load(load, alias, schema);
    }

    @Override
    public Relation stream(Command command, Relation input, @Nullable LogicalSchema schema) {
      return sources.stream(command, input, schema);
    }

    @Override
    public Optional<Relation> replacementOf(LogicalRelationalOperator operator) {
      String alias = Strings.nullToEmpty(operator.getAlias());
      if (!aliases.contains(alias)) {
        return Optional.empty();
      }
      Source rows = requireNonNull(fixture.rows().get(alias));
      LogicalSchema schema = Operators.schemaOf(operator);
      if (schema != null && schema.size() != rows.fields().size()) {
        throw new RafterException(
            alias
                + " has "
                + schema.size()
                + " fields, but its given rows have "
                + rows.fields().size());
      }
      return Optional.of(sources.scan(rows, schema));
    }
  }
}
