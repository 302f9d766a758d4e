package dev.rafter.pig.front;

import com.google.common.primitives.Longs;
import dev.rafter.pig.script.Command;
import dev.rafter.pig.script.Command.Storage;
import dev.rafter.pig.script.Command.Verb;
import dev.rafter.sdk.Script;
import dev.rafter.transforms.operator.Problems;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Finds the commands of a script. It also refuses what would make Pig's parser fetch a jar, read a
 * file or look for a program.
 */
public final class CommandScanner {

  private static final Pattern KNOWN_CHARACTERS =
      Pattern.compile("[\\w.,:;$#@*/%+\\-=!<>?\\[\\]]+");

  private record Call(String function, List<String> arguments) {}

  private final Script script;
  private final Tokens tokens;
  private final StreamClauses streams;
  private final Grunt grunt = new Grunt();
  private final List<Command> commands = new ArrayList<>();
  private final Map<String, Call> definitions = new HashMap<>();

  private CommandScanner(Script script) {
    this.script = script;
    this.tokens = new Tokens(script);
    this.streams = new StreamClauses(script, tokens);
  }

  /** The commands, in the script's order. */
  public static List<Command> scan(Script script) {
    return new CommandScanner(script).scan();
  }

  private List<Command> scan() {
    int depth = 0;
    boolean startsStatement = true;
    while (!tokens.peek().isEmpty()) {
      int start = tokens.start();
      String word = tokens.take().toUpperCase(Locale.ROOT);
      if (startsStatement && !tokens.peek().equals("=") && command(word, start)) {
        continue;
      }
      switch (word) {
        case "(", "{" -> depth++;
        case ")", "}" -> depth--;
        case "LOAD" -> endpoint(Verb.LOAD);
        case "INTO" -> endpoint(Verb.STORE);
        case "THROUGH" -> commands.add(streams.through());
        case "MAPREDUCE", "NATIVE" -> {
          if (tokens.atString()) {
            throw script.atOffset(start).unsupported(word);
          }
        }

        case "'" -> throw script.atOffset(start).error("this string has no closing quote");
        case "\"" -> throw script.atOffset(start).error("Pig puts strings in single quotes");
        default -> checkToken(word, start);
      }
      startsStatement = depth == 0 && (word.equals(";") || word.equals("}"));
    }
    return commands;
  }

  /** Pig's lexer would print its own complaint, and Pig's parser gives a large number no place. */
  private void checkToken(String token, int start) {
    if (!token.startsWith("'") && !KNOWN_CHARACTERS.matcher(token).matches()) {
      throw script.atOffset(start).error("unexpected character " + Problems.quote(token));
    }
    Long number = Longs.tryParse(token);
    if (number != null && number > Integer.MAX_VALUE + 1L) {
      throw script
          .atOffset(start)
          .error(token + " is too large for an int; did you mean " + token + "L?");
    }
  }

  /** Takes a whole statement, if it is a command. */
  private boolean command(String word, int start) {
    if (word.equals("RUN") || word.equals("QUIT") || word.equals("IMPORT")) {
      throw script.atOffset(start).unsupported(word + " inside a macro");
    }
    if (Grunt.isCommand(word, tokens)) {
      commands.addAll(grunt.read(word, start, script, tokens));
      return true;
    }
    return word.equals("DEFINE") && storageDefinition(start);
  }

  /**
   * Pig's parser sees the definition too, unless it is of a native loader or storer, whose class
   * may be absent.
   */
  private boolean storageDefinition(int start) {
    String name = tokens.take();
    if (streams.atProgram()) {
      streams.define(name);
      commands.add(Command.of(Verb.DEFINE, script.atOffset(start), start, tokens.consumed(), name));
      return true;
    }
    if (!tokens.peek().matches("[\\w.]+")) {
      return false;
    }
    Call call = call();
    definitions.put(name, call);
    if (Storage.of(call.function) == Storage.CALLED) {
      return false;
    }
    tokens.takeIf(";");
    commands.add(Command.of(Verb.DEFINE, script.atOffset(start), start, tokens.consumed(), name));
    return true;
  }

  /** Takes {@code 'location' USING function(arguments)}. */
  private void endpoint(Verb verb) {
    if (!tokens.atString()) {
      return;
    }
    int start = tokens.start();
    String location = tokens.takeString();
    Call call = tokens.takeIf("USING") ? call() : new Call("", List.of());
    commands.add(
        new Command(
            verb,
            script.atOffset(start),
            start,
            tokens.consumed(),
            Storage.of(call.function) == Storage.TABLE ? location : grunt.locate(verb, location),
            call.function,
            call.arguments));
  }

  private Call call() {
    String function = tokens.take();
    while (tokens.takeIf("$")) {
      function += "$" + tokens.take();
    }
    List<String> arguments = new ArrayList<>();
    if (tokens.takeIf("(") && !tokens.takeIf(")")) {
      do {
        arguments.add(tokens.takeString());
      } while (tokens.takeIf(","));
      if (!tokens.takeIf(")")) {
        throw tokens.place().error("expected a comma or a closing parenthesis");
      }
    }
    return definitions.getOrDefault(function, new Call(function, arguments));
  }
}
