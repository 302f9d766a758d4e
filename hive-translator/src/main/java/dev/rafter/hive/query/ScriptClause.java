package dev.rafter.hive.query;

import dev.rafter.hive.grammar.HiveQlParser.RowFormatContext;
import dev.rafter.hive.grammar.HiveQlParser.ScriptColumnsContext;
import dev.rafter.hive.grammar.HiveQlParser.ScriptContext;
import dev.rafter.hive.parse.FormatClauses;
import dev.rafter.hive.parse.Syntax;
import dev.rafter.planner.plan.Calls;
import dev.rafter.planner.plan.Expressions;
import dev.rafter.planner.plan.Extend;
import dev.rafter.planner.plan.Plans;
import dev.rafter.planner.run.Session;
import dev.rafter.sdk.RafterException;
import dev.rafter.sdk.Settings;
import dev.rafter.sdk.table.Format;
import dev.rafter.sdk.type.DataType;
import dev.rafter.sdk.type.Field;
import dev.rafter.transforms.format.text.DelimitedDecoder;
import dev.rafter.transforms.format.text.HiveText;
import dev.rafter.transforms.format.text.TextReader;
import dev.rafter.transforms.program.Pipe;
import dev.rafter.transforms.program.Program;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.jspecify.annotations.Nullable;

/** Translates the USING and AS of TRANSFORM, MAP and REDUCE. */
record ScriptClause(Environment environment, ScriptContext syntax) {
  private static final Pattern WORD = Pattern.compile("(?:[^ '\"]|'[^']*'|\"[^\"]*\"|['\"])+");
  private static final Pattern QUOTED = Pattern.compile("'(.*)'|\"(.*)\"", Pattern.DOTALL);
  private static final Map<String, String> TABS = Map.of("field.delim", "\t");
  private static final int LONGEST_VARIABLE = 20 << 10;

  Relation apply(Relation input) {
    environment.session().limits().checkCode("TRANSFORM");
    if (syntax.writer != null || syntax.reader != null) {
      throw RafterException.unsupported("RECORDWRITER or RECORDREADER");
    }
    Settings settings = environment.session().settings();
    Settings written = properties(syntax.input);
    Settings read = properties(syntax.output);
    List<Field> declared = declaredFields();
    List<Field> outputs =
        declared.isEmpty() ? List.of(new Field("line", DataType.STRING)) : declared;
    HiveText text = HiveText.of(read);
    if (declared.isEmpty()) {
      read.set("field.delim", "\n");
    }
    Program program = program();
    Pipe pipe =
        new Pipe(
            program,
            input.fields(),
            syntax.input == null ? new ScriptInput(HiveText.of(written)) : HiveText.of(written),
            outputs,
            TextReader.of(new DelimitedDecoder(HiveText.of(read))),
            settings.flag("hive.exec.script.allow.partial.consumption", false));
    RelNode piped =
        new Extend(
            input.node(),
            Expressions.columns(input.node()),
            new Extend.Piped(pipe, "transform by " + program),
            Field.types(outputs));
    RelNode rows =
        Plans.project(
            piped,
            Expressions.columns(piped).subList(input.width(), input.width() + outputs.size()));
    if (!declared.isEmpty()) {
      return Relation.of(rows, "", Field.names(declared));
    }
    return Relation.of(
        Plans.project(
            rows,
            Stream.of(Expressions.TRUE, Expressions.not(Expressions.TRUE))
                .map(
                    isKey ->
                        Calls.of(
                            RowChecks.class,
                            "keyOrValue",
                            DataType.STRING,
                            Expressions.column(rows, 0),
                            Expressions.integer(text.delimiter()),
                            Expressions.constant(DataType.STRING, text.nullText()),
                            isKey))
                .toList()),
        "",
        List.of("key", "value"));
  }

  private Settings properties(@Nullable RowFormatContext syntax) {
    Format format =
        FormatClauses.format(
            null, syntax, syntax == null ? Format.TEXT.withProperties(TABS) : Format.TEXT);
    if (!format.serde().equals(Format.DELIMITED_SERDE)) {
      throw RafterException.unsupported("TRANSFORM with the serde " + format.serde());
    }
    Settings properties = new Settings();
    format.properties().forEach(properties::set);
    if (syntax == null
        && environment.session().settings().flag("hive.transform.escape.input", false)) {
      throw RafterException.unsupported("hive.transform.escape.input");
    }
    return properties;
  }

  private List<Field> declaredFields() {
    ScriptColumnsContext columns = syntax.scriptColumns();
    List<Field> fields =
        columns == null
            ? List.of()
            : columns.columnList() == null
                ? Syntax.names(columns.name()).stream()
                    .map(name -> new Field(name, DataType.STRING))
                    .toList()
                : columns.columnList().column().stream()
                    .map(
                        column -> new Field(Syntax.name(column.name()), Syntax.type(column.type())))
                    .toList();
    if (Set.copyOf(Field.names(fields)).size() < fields.size()) {
      throw new RafterException("two of the program's columns have the same name");
    }
    return fields;
  }

  /**
   * As in Hive, quotes keep a word together and no shell is involved. Each setting is a variable of
   * the environment.
   */
  private Program program() {
    Session session = environment.session();
    List<String> command =
        WORD.matcher(Syntax.string(syntax.command))
            .results()
            .map(MatchResult::group)
            .map(
                word ->
                    QUOTED.matcher(word).matches() ? word.substring(1, word.length() - 1) : word)
            .toList();
    if (command.isEmpty()) {
      throw new RafterException("USING needs a command");
    }
    Map<String, String> variables = new HashMap<>();
    session
        .settings()
        .all()
        .forEach(
            (key, value) -> {
              if (!key.contains(":")
                  && value.length() <= LONGEST_VARIABLE
                  && !value.contains("\0")) {
                variables.put(key.replaceAll("[^A-Za-z0-9]", "_"), value);
              }
            });
    return new Program(
        command, variables, Program.read(session.files()), session.workingDirectory());
  }
}
