package dev.rafter.pig.front;

import dev.rafter.pig.script.Command;
import dev.rafter.sdk.Place;
import dev.rafter.sdk.Script;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.pig.ResourceSchema;
import org.apache.pig.impl.util.ObjectSerializer;
import org.apache.pig.parser.SourceLocation;
import org.jspecify.annotations.Nullable;

/** The text that Pig parses: a script with stand-ins for its commands, and the way back from it. */
final class ParserText {

  private final Script script;
  private final Script text;

  ParserText(Script script, List<Command> commands, Map<Command, ResourceSchema> schemas) {
    this.script = script;
    Splice parsed = new Splice(script);
    int copied = 0;
    for (int number = 0; number < commands.size(); number++) {
      Command command = commands.get(number);
      parsed.copy(copied, command.start());
      parsed.insert(
          standIn(command, number, storage(number, schemas.get(command))), command.place());
      copied = command.end();
    }
    parsed.copy(copied, script.text().length());
    this.text = parsed.build();
  }

  private static String standIn(Command command, int number, String storage) {
    return switch (command.verb()) {
      // Pig would search the PATH for a program whose path is not absolute.
      case STREAM -> "`/" + number + "`";
      case LOAD, STORE -> storage;
      case INPUT -> command.subject() + " = LOAD " + storage + ";";
      // The line end closes a comment on the script's last line.
      case DUMP, DESCRIBE, EXPLAIN, ILLUSTRATE, OUTPUT ->
          "\nSTORE " + command.subject() + " INTO " + storage + ";";
      case SET, RM, RMF, GRUNT, REGISTER, DEFINE -> " ";
    };
  }

  private static String storage(int number, @Nullable ResourceSchema schema) {
    if (schema == null) {
      return "'' USING " + StandInStorage.class.getName() + "('" + number + "')";
    }
    try {

      return "'' USING "
          + StandInStorage.WithSchema.class.getName()
          + "('"
          + number
          + "', '"
          + ObjectSerializer.serialize(schema)
          + "')";
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  String text() {
    return text.text();
  }

  Script script() {
    return script;
  }

  Optional<Place> placeOf(@Nullable SourceLocation location) {
    return location == null || location.line() < 1
        ? Optional.empty()
        : Optional.of(placeOf(location.line(), location.offset()));
  }

  /** Pig counts lines from 1 and columns from 0. */
  Place placeOf(int line, int column) {
    return text.atOffset(text.startOf(Math.max(1, line)) + Math.max(0, column));
  }
}
