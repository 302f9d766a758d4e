package dev.rafter.pig.user;

import com.google.common.base.Splitter;
import dev.rafter.pig.script.Command;
import dev.rafter.planner.run.Session;
import dev.rafter.sdk.RafterException;
import dev.rafter.transforms.store.Globs;
import dev.rafter.transforms.store.StoredFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.pig.FuncSpec;
import org.apache.pig.impl.PigContext;

/** Carries out a script's REGISTER statements, before Pig's parser looks for any function. */
public final class Registrations {
  private static final Set<String> JYTHON =
      Set.of("jython", "org.apache.pig.scripting.jython.JythonScriptEngine");

  private final Session session;
  private final List<Command> pythonFiles = new ArrayList<>();
  private final UserCode code;

  public Registrations(Session session, List<Command> commands) {
    this.session = session;
    Splitter.onPattern("[,:](?!//|\\d+/)")
        .omitEmptyStrings()
        .split(
            session.settings().text("pig.additional.jars", "")
                + ","
                + session.settings().text("pig.additional.jars.uris", ""))
        .forEach(this::addJars);
    for (Command command : commands) {
      if (command.verb() == Command.Verb.REGISTER) {
        try {
          register(command);
        } catch (RafterException e) {
          throw command.place().claim(e);
        }
      }
    }
    this.code = UserCode.of(session);
  }

  /** The arguments are a language and a namespace, or none for jars. */
  private void register(Command command) {
    checkSupported(command);
    if (command.arguments().isEmpty()) {
      addJars(command.subject());
    } else {
      pythonFiles.add(command);
    }
  }

  public static void checkSupported(Command register) {
    if (register.subject().startsWith("ivy:")) {
      throw RafterException.unsupported(
          "REGISTER of an ivy: address", "; download the jar and register its path");
    }
    if (!register.arguments().isEmpty() && !JYTHON.contains(register.arguments().get(0))) {
      throw RafterException.unsupported(
          "a function in " + register.arguments().get(0), "; only jython is");
    }
  }

  private void addJars(String pattern) {
    List<StoredFile> jars = Globs.match(session.resolve(pattern));
    if (jars.isEmpty()) {
      throw new RafterException("the jar " + session.resolve(pattern) + " does not exist");
    }
    jars.forEach(jar -> session.addJar(jar.path()));
  }

  public UserCode code() {
    return code;
  }

  public Session session() {
    return session;
  }

  /**
   * Runs Pig's front end, which then finds the registered classes. One runs at a time: it keeps
   * state in static fields, and works out schemas when they are asked for.
   */
  public <T> T compiling(String script, Supplier<T> work) {
    return code.resolving(() -> Scope.forPlanning(code, script + ": a function").enter(work));
  }

  /** Gives the Python functions their names. It must be called while {@link #compiling}. */
  public void define(PigContext context) {
    for (Command command : pythonFiles) {
      String prefix = command.argument(1, "").isEmpty() ? "" : command.argument(1, "") + ".";
      String path = session.resolve(command.subject());
      for (String name :
          command.place().within(() -> PythonFunction.register(path, session.workingDirectory()))) {
        context.registerFunction(
            prefix + name, new FuncSpec(PythonFunction.class.getName(), new String[] {path, name}));
      }
    }
  }
}
