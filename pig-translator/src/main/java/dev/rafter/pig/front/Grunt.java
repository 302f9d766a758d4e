package dev.rafter.pig.front;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import dev.rafter.pig.script.Command;
import dev.rafter.pig.script.Command.Verb;
import dev.rafter.planner.explain.PlanFormat;
import dev.rafter.sdk.Locations;
import dev.rafter.sdk.Place;
import dev.rafter.sdk.Script;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.pig.LoadFunc;

/** Reads the commands of Pig's shell, which end with their line, and follows {@code cd}. */
final class Grunt {
  private static final Set<String> FILE_COMMANDS =
      Set.of(
          "CAT",
          "CD",
          "COPYFROMLOCAL",
          "COPYTOLOCAL",
          "CP",
          "FS",
          "LS",
          "MKDIR",
          "MV",
          "PWD",
          "SH",
          "EXEC");
  private static final Set<String> REFUSED =
      Set.of("ALIASES", "CLEAR", "HELP", "HISTORY", "KILL", "SQL");
  private static final Set<String> OTHERS =
      Set.of(
          "DUMP",
          "DESCRIBE",
          "EXPLAIN",
          "ILLUSTRATE",
          "SET",
          "RM",
          "RMF",
          "RUN",
          "QUIT",
          "REGISTER");

  private String folder = ".";

  /** {@code word} starts a statement, and {@code rest} stands after it. */
  static boolean isCommand(String word, Tokens rest) {
    String name = word.toUpperCase(Locale.ROOT);
    return (FILE_COMMANDS.contains(name) || REFUSED.contains(name) || OTHERS.contains(name))
        && !rest.peek().equals("=")
        && !rest.peek().equals(",");
  }

  /** Takes the rest of the command whose name, in capitals, began at {@code start}. */
  List<Command> read(String name, int start, Script script, Tokens tokens) {
    if (REFUSED.contains(name)) {
      throw script.atOffset(start).unsupported(name);
    }
    Place place = tokens.place();
    List<String> words = tokens.takeRestOfCommand();
    int end = tokens.consumed();
    if (FILE_COMMANDS.contains(name) || (name.equals("SET") && words.size() < 2)) {
      String before = folder;
      if (name.equals("CD")) {
        folder = words.isEmpty() ? System.getProperty("user.home") : inFolder(folder, words.get(0));
      }
      String[] line =
          Stream.concat(Stream.of(name.toLowerCase(Locale.ROOT)), words.stream())
              .toArray(String[]::new);
      return List.of(Command.of(Verb.GRUNT, script.atOffset(start), start, end, before, line));
    }
    Verb verb = Verb.valueOf(name);
    if (verb == Verb.REGISTER) {
      if (!String.join("\n", words).matches("(?i).+(\nUSING\n.+(\nAS\n\\w+)?)?")) {
        throw place.error(
            "REGISTER takes a jar, or a script as in REGISTER 'f.py' USING jython AS f");
      }
      String[] options =
          IntStream.of(2, 4)
              .filter(i -> i < words.size())
              .mapToObj(words::get)
              .toArray(String[]::new);
      return List.of(Command.of(verb, place, start, end, words.get(0), options));
    }
    if (verb == Verb.SET) {
      if (words.size() != 2) {
        throw place.error("SET takes a key and a value, as in SET default_parallel 4");
      }
      return List.of(Command.of(verb, place, start, end, words.get(0), words.get(1)));
    }
    if (verb == Verb.RM || verb == Verb.RMF) {
      if (words.isEmpty() || words.get(0).startsWith("-")) {
        throw place.error(verb + " takes paths and no options");
      }
      return IntStream.range(0, words.size())
          .mapToObj(
              i ->
                  Command.of(
                      verb, place, i == 0 ? start : end, end, inFolder(folder, words.get(i))))
          .toList();
    }
    List<String> rest = new ArrayList<>(words);
    String[] options = verb == Verb.EXPLAIN ? takeExplainOptions(rest, place) : new String[0];
    String alias = String.join(" ", rest);
    if (verb == Verb.DESCRIBE && alias.matches("\\w+::\\w+")) {
      List<String> outerAndInner = Splitter.on("::").splitToList(alias);
      return List.of(
          Command.of(verb, place, start, end, outerAndInner.get(0), outerAndInner.get(1)));
    }
    if (!alias.matches("\\w*|@")) {
      throw place.error(
          verb
              + " takes one alias and "
              + (verb == Verb.EXPLAIN
                  ? "the options -analyze, -dot, -html and -out FILE"
                  : "no options"));
    }
    return List.of(Command.of(verb, place, start, end, alias.isEmpty() ? "@" : alias, options));
  }

  private String[] takeExplainOptions(List<String> words, Place place) {
    int out = words.indexOf("-out");
    String file = "";
    if (out >= 0) {
      if (out == words.size() - 1) {
        throw place.error("-out takes a file");
      }
      file = inFolder(folder, words.remove(out + 1));
      words.remove(out);
    }
    words.remove("-brief");
    PlanFormat format =
        words.remove("-dot")
            ? PlanFormat.DOT
            : words.remove("-html") ? PlanFormat.HTML : PlanFormat.TEXT;
    return new String[] {format.name(), String.valueOf(words.remove("-analyze")), file};
  }

  /** The location of a LOAD or STORE, after any {@code cd}. */
  String locate(Verb verb, String location) {
    return folder.equals(".")
        ? location
        : verb == Verb.STORE
            ? inFolder(folder, location)
            : Arrays.stream(LoadFunc.getPathStrings(location))
                .map(path -> inFolder(folder, path))
                .collect(joining(","));
  }

  private static String inFolder(String folder, String path) {
    return folder.equals(".") || path.isEmpty() || path.matches("(?s)([a-zA-Z][\\w+.-]*:)?/.*")
        ? path
        : Locations.child(folder, path);
  }
}
