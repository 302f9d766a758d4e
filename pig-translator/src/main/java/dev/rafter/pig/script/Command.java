package dev.rafter.pig.script;

import com.google.common.collect.ImmutableSet;
import dev.rafter.pig.front.StreamClauses;
import dev.rafter.sdk.Place;
import dev.rafter.sdk.Script;
import dev.rafter.sdk.Settings;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.lang3.ArrayUtils;
import org.apache.pig.FuncSpec;

/**
 * A part of a script that touches the world outside it. Pig's parser sees a stand-in for each.
 *
 * @param start where the text that the stand-in replaces begins
 * @param subject a path, a table, an alias or a setting's key
 * @param function the loader or storer of a LOAD or STORE, or "" for the default
 * @param arguments those of the loader or storer, or a setting's value
 */
public record Command(
    Verb verb,
    Place place,
    int start,
    int end,
    String subject,
    String function,
    List<String> arguments) {
  /** What a command does. INPUT and OUTPUT bind an alias to a collection of a pipeline. */
  public enum Verb {
    LOAD,
    STORE,
    DUMP,
    DESCRIBE,
    /** Its arguments are a format, whether to analyze, and a file or "". */
    EXPLAIN,
    ILLUSTRATE,
    SET,
    RM,
    RMF,
    /** The program of a STREAM. Its arguments are as {@link StreamClauses} gives them. */
    STREAM,
    /**
     * Any other command of the shell. Its subject is the current folder, and its arguments are its
     * words.
     */
    GRUNT,
    /** Its arguments are a scripting language and a namespace, or none for jars. */
    REGISTER,
    DEFINE,
    INPUT,
    OUTPUT
  }

  /** The loaders and storers that are native, by the names of their classes. */
  public enum Storage {
    DELIMITED("", "PigStorage"),
    LINES("TextLoader"),
    TABLE(
        "org.apache.hive.hcatalog.pig.HCatLoader",
        "org.apache.hive.hcatalog.pig.HCatStorer",
        "org.apache.hcatalog.pig.HCatLoader",
        "org.apache.hcatalog.pig.HCatStorer"),
    PARQUET(
        "ParquetLoader",
        "ParquetStorer",
        "org.apache.parquet.pig.ParquetLoader",
        "org.apache.parquet.pig.ParquetStorer",
        "parquet.pig.ParquetLoader",
        "parquet.pig.ParquetStorer"),
    ORC("OrcStorage"),
    AVRO("AvroStorage", "org.apache.pig.piggybank.storage.avro.AvroStorage"),
    /** Any other runs as its own class. */
    CALLED;

    private final ImmutableSet<String> names;

    Storage(String... names) {
      this.names = ImmutableSet.copyOf(names);
    }

    public static Storage of(String function) {
      String name = function.replace("org.apache.pig.builtin.", "");
      return Arrays.stream(values())
          .filter(storage -> storage.names.contains(name))
          .findFirst()
          .orElse(CALLED);
    }
  }

  public Storage storage() {
    return Storage.of(function);
  }

  public FuncSpec constructor() {
    return new FuncSpec(function, arguments.toArray(String[]::new));
  }

  /** The same command, with the loader or storer that the settings give it. */
  public Command withDefaults(Settings settings) {
    if (verb != Verb.LOAD && verb != Verb.STORE) {
      return this;
    }
    FuncSpec chosen =
        function.isEmpty()
            ? new FuncSpec(
                settings.text(
                    verb == Verb.LOAD ? "pig.default.load.func" : "pig.default.store.func",
                    "PigStorage"))
            : constructor();
    return new Command(
        verb,
        place,
        start,
        end,
        subject,
        chosen.getClassName(),
        List.of(ArrayUtils.nullToEmpty(chosen.getCtorArgs())));
  }

  public static Command of(
      Verb verb, Place place, int start, int end, String subject, String... arguments) {
    return new Command(verb, place, start, end, subject, "", List.of(arguments));
  }

  /** A command in the same place that has no effect. */
  public Command asNothing() {
    return of(Verb.DEFINE, place, start, end, "");
  }

  public Command withSubject(String changed) {
    return new Command(verb, place, start, end, changed, function, arguments);
  }

  public String argument(int index, String otherwise) {
    return index < arguments.size() ? arguments.get(index) : otherwise;
  }

  public static Command input(Script script, String alias) {
    return of(Verb.INPUT, script.at(1, 1), 0, 0, alias);
  }

  /** The alias {@code @} is the last one that the script defines. */
  public static Command output(Script script, String alias) {
    int end = script.text().length();
    return of(Verb.OUTPUT, script.atOffset(end), end, end, alias);
  }
}
