package dev.rafter.pig.expand;

import com.google.common.collect.HashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.Sets;
import dev.rafter.pig.front.Splice;
import dev.rafter.pig.front.Statement;
import dev.rafter.pig.shell.Shell;
import dev.rafter.sdk.Place;
import dev.rafter.sdk.Script;
import dev.rafter.sdk.Suggestions;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Replaces the calls of macros with their bodies. */
final class Macros {
  /** The operators whose input may be in parentheses, and so look like a call. */
  private static final Pattern OPERATOR =
      Pattern.compile(
          "(?i)FOREACH|FILTER|(CO)?GROUP|JOIN|CROSS|UNION|DISTINCT|LIMIT|ORDER|SAMPLE|STORE|SPLIT|STREAM|RANK|CUBE|ASSERT");

  /**
   * A name that may be an alias: not a field after a dot, unless it is the alias in {@code
   * bag.a::x}.
   */
  private static final Pattern NAME = Pattern.compile("(?<=^|\\.\\.)\\w+|(?<=\\.)\\w+$");

  private static final int MOST_NESTED = 100;
  private static final int MOST_CALLS = 10_000;

  private final Shell shell;
  private final Map<String, Macro> defined = new HashMap<>();
  private final Multiset<String> calls = HashMultiset.create();
  private final Set<String> expanding = new HashSet<>();

  private int callsOfScript;

  Macros(Shell shell) {
    this.shell = shell;
  }

  void define(Statement definition, ParameterValues outer) {
    Macro macro = Macro.of(definition, outer.all());
    if (defined.putIfAbsent(macro.name(), macro) != null) {
      throw definition.place().error("the macro " + macro.name() + " is defined twice");
    }
  }

  Script inline(Script script, ParameterValues global) {
    callsOfScript = expanding.isEmpty() ? 0 : callsOfScript;
    Splice result = new Splice(script);
    int copied = 0;
    for (Statement statement : Statement.split(script)) {
      int at = 2 * statement.assigned().size();
      String name = statement.word(at);
      if (Macro.isDefinedBy(statement)) {
        throw statement.place().error("a macro cannot be defined inside another");
      }
      if (statement.offsets().size() > 1
          && statement.word(at + 1).equals("(")
          && name.matches("\\w+")
          && !OPERATOR.matcher(name).matches()) {
        result.copy(copied, statement.start());
        result.include(call(statement, at, global));
        result.insert("\n", statement.start());
        copied = statement.end();
      }
    }
    result.copy(copied, script.text().length());
    return result.build();
  }

  private Script call(Statement call, int at, ParameterValues global) {
    String name = call.word(at);
    Place place = call.script().atOffset(call.offsets().get(at));
    Macro macro = defined.get(name);
    if (macro == null) {
      throw place.error(
          "unknown macro '" + name + "'" + Suggestions.didYouMean(name, defined.keySet()));
    }
    if (expanding.contains(name)) {
      throw place.error("the macro " + name + " calls itself");
    }
    if (expanding.size() == MOST_NESTED) {
      throw place.error("macros call each other more than " + MOST_NESTED + " deep");
    }
    if (++callsOfScript > MOST_CALLS) {
      throw place.error("macros are called more than " + MOST_CALLS + " times");
    }
    List<String> arguments = arguments(call, at + 2, place);
    Map<String, String> values = new HashMap<>(macro.outer());
    values.putAll(global.all());
    values.putAll(macro.bind(place, arguments, call.assigned()));
    Script body;
    expanding.add(name);
    try {
      body = inline(new ParameterValues(shell, values).substitute(macro.body()), global);
    } finally {
      expanding.remove(name);
    }

    List<Statement> statements = Statement.split(body);
    for (String output : call.assigned()) {
      if (statements.stream().noneMatch(statement -> statement.aliases().contains(output))) {
        throw place.error(
            "the macro "
                + name
                + " never assigns $"
                + macro.returns().get(call.assigned().indexOf(output)));
      }
    }
    int number = calls.add(name, 1);
    return masked(
        body,
        statements,
        Sets.union(Set.copyOf(arguments), Set.copyOf(call.assigned())),
        alias -> "macro_" + name + "_" + alias + "_" + number);
  }

  private static List<String> arguments(Statement call, int first, Place place) {
    int close = call.words().indexOf(")");
    if (close != call.words().size() - 2 || !call.word(close + 1).equals(";")) {
      throw place.error(
          "a macro takes aliases, numbers and quoted strings, and its call ends with a semicolon");
    }
    List<String> arguments = new ArrayList<>();
    StringBuilder argument = new StringBuilder();
    for (int i = first; i <= close && first < close; i++) {
      if (i == close || call.word(i).equals(",")) {
        arguments.add(argument.toString());
        argument.setLength(0);
      } else {
        argument.append(call.word(i));
      }
    }
    return arguments;
  }

  /** Gives the body's own aliases the names that Pig gives them, apart from the caller's. */
  private static Script masked(
      Script body, List<Statement> statements, Set<String> shared, UnaryOperator<String> mask) {
    Splice result = new Splice(body);
    Set<String> own = new HashSet<>();
    int copied = 0;
    for (Statement statement : statements) {
      statement.aliases().stream().filter(alias -> !shared.contains(alias)).forEach(own::add);
      boolean inFieldList = false;
      for (int i = 0; i < statement.offsets().size(); i++) {
        String word = statement.word(i);
        inFieldList =
            inFieldList
                ? !word.equals(")")
                : word.equals("(") && i > 0 && statement.word(i - 1).matches(".*(?<!\\.)\\.");
        boolean qualifies = statement.word(i + 1).equals(":") && statement.word(i + 2).equals(":");
        for (Matcher name = NAME.matcher(word); name.find(); ) {
          boolean isField =
              inFieldList || (name.start() > 0 && !word.startsWith("..", name.start() - 2));
          if (own.contains(name.group()) && (qualifies || !isField)) {
            int offset = statement.offsets().get(i) + name.start();
            result.copy(copied, offset);
            result.insert(mask.apply(name.group()), offset);
            copied = offset + name.group().length();
          }
        }
      }
    }
    result.copy(copied, body.text().length());
    return result.build();
  }
}
