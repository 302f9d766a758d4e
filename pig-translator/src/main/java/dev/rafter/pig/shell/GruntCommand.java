package dev.rafter.pig.shell;

import dev.rafter.pig.script.Command;
import dev.rafter.planner.run.Session;
import dev.rafter.planner.shell.HadoopShell;
import dev.rafter.sdk.Locations;
import dev.rafter.sdk.RafterException;
import dev.rafter.transforms.store.Store;
import dev.rafter.transforms.store.StoredFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** One of Grunt's commands. Its form is checked at once, and its files when it runs. */
public final class GruntCommand {
  private static final Set<String> READING = Set.of("cat", "cd", "exec", "ls", "pwd", "set");

  private final Session session;
  private final String folder;
  private final String name;
  private final List<String> words;

  public GruntCommand(Session session, Command command) {
    this.session = session;
    this.folder = session.resolve(command.subject());
    this.name = command.arguments().get(0);
    this.words = command.arguments().subList(1, command.arguments().size());
  }

  public boolean mayChangeFiles() {
    return !READING.contains(name);
  }

  public Runnable action() {
    return switch (name) {
      case "sh" -> {
        expect(1, Integer.MAX_VALUE, "a command");
        yield () -> new Shell(session).print(String.join(" ", words));
      }
      case "fs" -> hadoop(words);
      case "cp" -> copy(List.of("-cp", "-f"), folder, folder);
      case "mv" -> copy(List.of("-mv"), folder, folder);
      case "copyfromlocal" -> copy(List.of("-cp", "-f"), localFolder(), folder);
      case "copytolocal" -> copy(List.of("-cp", "-f"), folder, localFolder());
      case "mkdir" -> onPaths(1, 1, path -> Store.of(path).createFolder(path));
      case "cat" ->
          onPaths(
              1,
              Integer.MAX_VALUE,
              path ->
                  entries(path).stream()
                      .filter(entry -> !entry.isFolder() && !entry.name().endsWith(".crc"))
                      .forEach(this::cat));
      case "ls" -> words.isEmpty() ? () -> list(folder) : onPaths(1, 1, this::list);
      case "cd" ->
          onPaths(
              0,
              1,
              path -> {
                if (!status(path).isFolder()) {
                  throw new RafterException(path + " is not a folder");
                }
              });
      case "pwd" -> () -> session.print(Locations.qualified(folder));
      case "set" -> this::showSettings;
      default -> () -> {};
    };
  }

  private String localFolder() {
    return Locations.isLocal(session.workingDirectory())
        ? session.workingDirectory()
        : Locations.normalize(".");
  }

  private Runnable hadoop(List<String> line) {
    HadoopShell shell = new HadoopShell(session, line);
    shell.checkRemovals(folder);
    return () -> shell.run(folder);
  }

  private Runnable copy(List<String> how, String fromFolder, String toFolder) {
    expect(2, 2, "two paths");
    return hadoop(
        Stream.concat(
                how.stream(),
                Stream.of(
                        Locations.resolve(fromFolder, words.get(0)),
                        Locations.resolve(toFolder, words.get(1)))
                    .map(Locations::qualified))
            .toList());
  }

  private Runnable onPaths(int least, int most, Consumer<String> action) {
    expect(least, most, most == 1 ? "one path" : "paths");
    return () -> words.forEach(path -> action.accept(Locations.resolve(folder, path)));
  }

  private void expect(int least, int most, String what) {
    if (words.size() < least || words.size() > most) {
      throw new RafterException(name + " takes " + what);
    }
  }

  private static StoredFile status(String path) {
    return Store.of(path)
        .status(path)
        .orElseThrow(() -> new RafterException(path + " does not exist"));
  }

  private static List<StoredFile> entries(String path) {
    StoredFile entry = status(path);
    return entry.isFolder() ? Store.of(path).list(path) : List.of(entry);
  }

  private void cat(StoredFile file) {
    try (InputStream in = Channels.newInputStream(Store.open(file.path()))) {
      in.transferTo(session.results());
      session.results().flush();
    } catch (IOException e) {
      throw RafterException.cannot("print " + file.path(), e);
    }
  }

  private void list(String path) {
    entries(path)
        .forEach(
            entry ->
                session.print(
                    Locations.qualified(entry.path())
                        + (entry.isFolder() ? "\t<dir>" : "<r 1>\t" + entry.size())));
  }

  private void showSettings() {
    for (String key : words.isEmpty() ? session.settings().all().keySet() : words) {
      session.print(
          session
              .settings()
              .get(key)
              .map(value -> key + "=" + value)
              .orElse(key + " is not defined"));
    }
  }
}
