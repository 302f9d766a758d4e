package dev.rafter.pig.front;

import dev.rafter.sdk.Place;
import dev.rafter.sdk.Script;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * One statement of a script.
 *
 * @param words its tokens, or for one of Grunt's commands its name and its unquoted words
 * @param offsets where each token starts
 */
public record Statement(
    Script script, int start, int end, List<String> words, List<Integer> offsets) {
  private static final int MOST_NESTED = 200;

  /** The statements of a script. Only blanks and comments lie between them. */
  public static List<Statement> split(Script script) {
    Tokens tokens = new Tokens(script);
    List<Statement> statements = new ArrayList<>();
    while (!tokens.peek().isEmpty()) {
      int start = tokens.start();
      List<Integer> offsets = new ArrayList<>(List.of(start));
      List<String> words = new ArrayList<>(List.of(tokens.take()));
      if (Grunt.isCommand(words.get(0), tokens)) {
        words.addAll(tokens.takeRestOfCommand());
      } else {
        takeRest(tokens, words, offsets);
      }
      statements.add(new Statement(script, start, tokens.consumed(), words, offsets));
    }
    return statements;
  }

  /** A block, unlike a bag's schema or value, needs no semicolon after it. */
  private static void takeRest(Tokens tokens, List<String> words, List<Integer> offsets) {
    int depth = 0;
    boolean inBlock = false;
    boolean ended = words.get(0).equals(";");
    while (!ended && !tokens.peek().isEmpty()) {
      offsets.add(tokens.start());
      String word = tokens.take();
      if (depth == 0 && word.equals("{")) {
        inBlock =
            words.stream().anyMatch(earlier -> earlier.matches("(?i)FOREACH|RETURNS"))
                && words.stream().noneMatch("GENERATE"::equalsIgnoreCase);
      }
      words.add(word);
      switch (word) {
        case "(", "{" -> depth++;
        case ")", "}" -> depth--;
        default -> {}
      }
      if (depth > MOST_NESTED) {
        throw tokens.place().error("this is nested more than " + MOST_NESTED + " deep");
      }
      ended = depth <= 0 && (word.equals(";") || (inBlock && word.equals("}")));
    }
  }

  public String text() {
    return script.text().substring(start, end);
  }

  public Place place() {
    return script.atOffset(start);
  }

  /** The word at a position, or "" past the end. */
  public String word(int index) {
    return index < words.size() ? words.get(index) : "";
  }

  /** Whether it starts with this keyword, rather than with an alias of that name. */
  public boolean is(String keyword) {
    return word(0).equalsIgnoreCase(keyword) && assigned().isEmpty();
  }

  /** The aliases before its equals sign. */
  public List<String> assigned() {
    List<String> aliases = new ArrayList<>();
    for (int i = 0; word(i).matches("\\w+"); i += 2) {
      aliases.add(word(i));
      if (!word(i + 1).equals(",")) {
        return word(i + 1).equals("=") ? aliases : List.of();
      }
    }
    return List.of();
  }

  /** The aliases that it defines. */
  public List<String> aliases() {
    return is("SPLIT")
        ? IntStream.range(0, words.size())
            .filter(i -> word(i + 1).matches("(?i)IF|OTHERWISE"))
            .mapToObj(this::word)
            .toList()
        : assigned();
  }
}
