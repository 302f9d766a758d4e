package dev.rafter.pig.storage;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.collect.Iterables;
import dev.rafter.pig.script.Command;
import dev.rafter.sdk.RafterException;
import dev.rafter.transforms.operator.Problems;
import java.util.List;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.DefaultParser;
import org.apache.commons.cli.Options;
import org.apache.commons.cli.ParseException;
import org.apache.commons.lang3.StringUtils;
import org.apache.pig.impl.util.StorageUtil;

/** The arguments of PigStorage. */
record StorageOptions(byte delimiter, boolean overwrites, SchemaFile.Use schemaFile, Tag tag) {
  /** A first field that tells where each row came from. */
  enum Tag {
    NONE,
    NAME,
    PATH
  }

  static StorageOptions of(Command command) {
    if (command.arguments().size() > 2) {
      throw new RafterException("PigStorage takes a delimiter and options, and no more");
    }
    CommandLine options =
        parse(command, 1, "overwrite=", "schema", "noschema", "tagFile", "tagsource", "tagPath");
    return new StorageOptions(
        delimiter(command.argument(0, "\t")),
        Boolean.parseBoolean(options.getOptionValue("overwrite")),
        options.hasOption("noschema")
            ? SchemaFile.Use.NEVER
            : options.hasOption("schema") ? SchemaFile.Use.ALWAYS : SchemaFile.Use.IF_PRESENT,
        options.hasOption("tagFile") || options.hasOption("tagsource")
            ? Tag.NAME
            : options.hasOption("tagPath") ? Tag.PATH : Tag.NONE);
  }

  /**
   * Reads the options in one argument. Each is known as {@code name} or {@code letter|name}, with =
   * if it takes a value.
   */
  static CommandLine parse(Command command, int argument, String... known) {
    Options options = new Options();
    for (String option : known) {
      List<String> names = Splitter.on('|').splitToList(option.replace("=", ""));
      options.addOption(names.get(0), Iterables.getLast(names), option.endsWith("="), "");
    }
    try {
      return new DefaultParser().parse(options, StringUtils.split(command.argument(argument, "")));
    } catch (ParseException e) {
      throw new RafterException("bad options for " + command.function() + ": " + e.getMessage(), e);
    }
  }

  static byte delimiter(String text) {
    String complaint =
        "PigStorage's delimiter must be one ASCII character, not " + Problems.quote(text);
    if (!CharMatcher.ascii().matchesAllOf(text)) {
      throw new RafterException(complaint);
    }
    try {
      return StorageUtil.parseFieldDel(text);
    } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
      throw new RafterException(complaint, e);
    }
  }
}
