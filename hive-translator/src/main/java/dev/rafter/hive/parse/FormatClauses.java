package dev.rafter.hive.parse;

import dev.rafter.hive.grammar.HiveQlParser.FileFormatContext;
import dev.rafter.hive.grammar.HiveQlParser.RowFormatContext;
import dev.rafter.hive.grammar.HiveQlParser.StringContext;
import dev.rafter.sdk.table.Format;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Reads STORED AS and ROW FORMAT. */
public final class FormatClauses {
  private FormatClauses() {}

  public static Format format(
      @Nullable FileFormatContext file, @Nullable RowFormatContext row, Format otherwise) {
    Format format = otherwise;
    if (file != null) {
      format =
          file.name() != null
              ? Syntax.place(file).within(() -> Format.named(file.name().getText()))
              : new Format(
                  file.serde == null ? Format.DELIMITED_SERDE : Syntax.string(file.serde),
                  Syntax.string(file.input),
                  Syntax.string(file.output),
                  Map.of());
    }
    if (row == null) {
      return format;
    }
    if (row.serde != null) {
      return format
          .withSerde(Syntax.string(row.serde))
          .withProperties(Syntax.properties(row.properties()));
    }
    if (row.lines != null && !Set.of("\n", "10").contains(Syntax.string(row.lines))) {
      throw Syntax.place(row.lines).error("lines can be terminated only by '\\n'");
    }
    Map<String, String> properties = new TreeMap<>();
    BiConsumer<String, @Nullable StringContext> put =
        (key, value) ->
            Optional.ofNullable(value)
                .ifPresent(given -> properties.put(key, Syntax.string(given)));
    put.accept("field.delim", row.fields);
    put.accept("serialization.format", row.fields);
    put.accept("escape.delim", row.escape);
    put.accept("collection.delim", row.items);
    put.accept("mapkey.delim", row.keys);
    put.accept("line.delim", row.lines);
    put.accept("serialization.null.format", row.nulls);
    return format.withProperties(properties);
  }
}
