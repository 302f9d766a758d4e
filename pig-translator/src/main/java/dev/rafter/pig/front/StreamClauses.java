package dev.rafter.pig.front;

import dev.rafter.pig.script.Command;
import dev.rafter.pig.script.Command.Verb;
import dev.rafter.sdk.Place;
import dev.rafter.sdk.Script;
import dev.rafter.sdk.Suggestions;
import dev.rafter.transforms.operator.Problems;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Reads the programs that DEFINE names and STREAM runs. A program's options become a list of a name
 * and a value for each.
 */
public final class StreamClauses {
  public static final String SHIP = "ship";
  public static final String CACHE = "cache";

  /** A file's name, or "" for a standard stream. */
  public static final String INPUT = "input";

  public static final String OUTPUT = "output";

  /** Follows {@link #INPUT} or {@link #OUTPUT} in the name of its delimiter. */
  public static final String DELIMITER = " delimiter";

  private record Program(String line, List<String> options) {}

  private final Script script;
  private final Tokens tokens;
  private final Map<String, Program> defined = new HashMap<>();

  StreamClauses(Script script, Tokens tokens) {
    this.script = script;
    this.tokens = tokens;
  }

  boolean atProgram() {
    return tokens.peek().length() > 1 && tokens.peek().startsWith("`");
  }

  /** Takes the rest of a DEFINE. */
  void define(String name) {
    String line = takeProgram();
    List<String> options = new ArrayList<>();
    while (!tokens.takeIf(";")) {
      Place place = tokens.place();
      String option = tokens.take().toLowerCase(Locale.ROOT);
      if (!Set.of(SHIP, CACHE, INPUT, OUTPUT, "stderr").contains(option) || !tokens.takeIf("(")) {
        throw place.error("expected SHIP, CACHE, INPUT, OUTPUT, STDERR or a semicolon");
      }
      if (!tokens.takeIf(")")) {
        do {
          takeValue(option, options);
        } while (tokens.takeIf(","));
        expect(")");
      }
    }
    defined.put(name, new Program(line, options));
  }

  /** Takes what follows THROUGH. */
  Command through() {
    int start = tokens.start();
    String name = tokens.peek();
    Program program =
        atProgram() ? new Program(takeProgram(), List.of()) : defined.get(tokens.take());
    if (program == null) {
      throw script
          .atOffset(start)
          .error(
              "unknown program "
                  + Problems.quote(name)
                  + Suggestions.didYouMean(name, defined.keySet()));
    }
    return Command.of(
        Verb.STREAM,
        script.atOffset(start),
        start,
        tokens.consumed(),
        program.line,
        program.options.toArray(String[]::new));
  }

  private String takeProgram() {
    String quoted = tokens.take();
    return quoted.substring(1, quoted.length() - 1);
  }

  private void takeValue(String option, List<String> options) {
    boolean isHandle = option.equals(INPUT) || option.equals(OUTPUT);
    if (isHandle
        && IntStream.range(0, options.size() / 2)
            .anyMatch(i -> options.get(2 * i).equals(option))) {
      throw tokens.place().unsupported("a program with more than one " + option);
    }
    options.add(option);
    options.add(
        isHandle && tokens.takeIf(option.equals(INPUT) ? "stdin" : "stdout")
            ? ""
            : tokens.takeString());
    if (tokens.takeIf("LIMIT")) {
      tokens.take();
    }
    if (isHandle && tokens.takeIf("USING")) {
      if (!tokens.peek().matches("(org\\.apache\\.pig\\.builtin\\.)?Pig(Streaming|Storage)")) {
        throw tokens
            .place()
            .unsupported("STREAM with " + tokens.peek() + ", rather than PigStreaming,");
      }
      tokens.take();
      if (tokens.takeIf("(") && !tokens.takeIf(")")) {
        options.add(option + DELIMITER);
        options.add(tokens.takeString());
        expect(")");
      }
    }
  }

  private void expect(String symbol) {
    if (!tokens.takeIf(symbol)) {
      throw tokens.place().error("expected " + symbol);
    }
  }
}
