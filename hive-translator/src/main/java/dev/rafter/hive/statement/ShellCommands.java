package dev.rafter.hive.statement;

import static java.util.Objects.requireNonNullElse;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import dev.rafter.hive.bridge.Resources;
import dev.rafter.hive.parse.StatementText;
import dev.rafter.planner.run.Session;
import dev.rafter.planner.shell.Commands;
import dev.rafter.planner.shell.HadoopShell;
import dev.rafter.sdk.RafterException;
import dev.rafter.sdk.Script;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The commands of Hive's shell, which are words and not SQL. */
public final class ShellCommands {
  private static final Pattern COMMAND =
      Pattern.compile(
          "(?is)!.*|(SET(?!\\s+(ROLE|AUTOCOMMIT|TRANSACTION)\\s+\\w)|RESET|DFS|SOURCE|ADD|LIST)(\\s.*)?|DELETE\\s+(JAR|FILE|ARCHIVE)S?(\\s.*)?|RELOAD(\\s+FUNCTIONS?)?");
  private static final Pattern HADOOP_FILES = Pattern.compile("(hdfs\\s+dfs|hadoop\\s+d?fs)\\s+");
  private static final Pattern WORD = Pattern.compile("'([^']*)'|\"([^\"]*)\"|\\S+");

  private final Session session;
  private final SettingCommands settings;
  private final Consumer<Script> source;

  /** {@code source} runs another script. */
  public ShellCommands(Session session, Consumer<Script> source) {
    this.session = session;
    this.settings = new SettingCommands(session);
    this.source = source;
  }

  public static boolean isCommand(StatementText text) {
    return COMMAND.matcher(text.text()).matches();
  }

  /** Checks a command's form, and gives what runs it. */
  public Runnable action(StatementText text) {
    if (text.text().startsWith("!")) {
      session.limits().checkCode("a shell command");
      return program(text.text().substring(1).trim());
    }
    List<String> words = words(text.rest());
    if (Set.of("DFS", "SOURCE", "ADD").contains(text.firstWord())) {
      session.limits().checkCode(text.firstWord());
    }
    return switch (text.firstWord()) {
      case "SET" -> settings.action(text.rest());
      case "RESET" -> () -> settings.reset(words);
      case "DFS" -> files(words);
      case "SOURCE" -> {
        if (words.size() != 1) {
          throw new RafterException("SOURCE takes one file");
        }
        yield () -> source.accept(Script.read(session.resolve(words.get(0))));
      }
      // Permanent functions are looked up at each use, so there is nothing to reload.
      case "RELOAD" -> () -> {};
      default -> resources(text.firstWord(), words);
    };
  }

  public static List<String> words(String text) {
    return WORD.matcher(text)
        .results()
        .map(
            word ->
                requireNonNullElse(word.group(1), requireNonNullElse(word.group(2), word.group())))
        .toList();
  }

  private Runnable files(List<String> words) {
    HadoopShell shell = new HadoopShell(session, words);
    shell.checkRemovals(session.workingDirectory());
    return unlessRestarting(() -> shell.run(session.workingDirectory()));
  }

  /** As in Hive, no shell reads the line: it is a program and its arguments. */
  private Runnable program(String line) {
    Matcher hadoop = HADOOP_FILES.matcher(line);
    if (hadoop.lookingAt()) {
      return files(words(line.substring(hadoop.end())));
    }
    if (line.isEmpty()) {
      throw new RafterException("! takes a command");
    }
    List<String> program =
        Splitter.on(CharMatcher.whitespace()).omitEmptyStrings().splitToList(line);
    return unlessRestarting(() -> Commands.run(session, program, line, session::print));
  }

  /**
   * A command may touch any file, so it waits for a stream, and a stream's restart does not repeat
   * it.
   */
  private Runnable unlessRestarting(Runnable command) {
    return () -> {
      session.streams().beforeAnything();
      if (!session.streams().isCatchingUp()) {
        command.run();
      }
    };
  }

  private Runnable resources(String verb, List<String> words) {
    Resources.Type type =
        words.stream()
            .findFirst()
            .flatMap(Resources.Type::named)
            .orElseThrow(() -> new RafterException(verb + " takes JAR, FILE or ARCHIVE"));
    List<String> paths = words.subList(1, words.size());
    Resources resources = Resources.of(session);
    if (verb.equals("ADD")) {
      if (paths.isEmpty()) {
        throw new RafterException("ADD " + type + " takes a path");
      }
      paths.forEach(path -> Resources.checkSupported(type, path));
      return () -> paths.forEach(path -> resources.add(type, path));
    }
    return () ->
        resources.list(type).stream()
            .filter(
                location ->
                    paths.isEmpty()
                        || paths.stream().map(session::resolve).anyMatch(location::equals))
            .forEach(
                verb.equals("LIST")
                    ? session::print
                    : location -> resources.delete(type, location));
  }
}
