package dev.rafter.transforms.format.text;

import com.google.common.base.CharMatcher;
import com.google.common.collect.Streams;
import dev.rafter.sdk.type.DataType;
import dev.rafter.sdk.type.Field;
import dev.rafter.transforms.operator.Problems;
import java.util.List;
import java.util.regex.Pattern;

/**
 * Says why text does not fit its declared format, where the way that it was saved shows. Each hint
 * ends a message.
 */
final class Misfits {
  static final String ENCODING_ADVICE =
      "save it as UTF-8, or give a table's encoding in serialization.encoding";
  static final String HEADER =
      "; it looks like a header, which a table skips with skip.header.line.count";

  private static final char[] SEPARATORS = {',', ';', '\t', '|', '\u0001'};
  private static final String QUOTES =
      "; it has quotes, which only OpenCSVSerde and CSVExcelStorage remove";
  private static final Pattern NUMBER_WITH_COMMA = Pattern.compile("[-+]?[\\d.]+,[\\d,.]+");
  private static final Pattern OTHER_DATE =
      Pattern.compile("\\d{1,4}[./]\\d{1,2}[./]\\d{1,4}.*|\\d{1,2}-\\w{1,3}-\\d+.*");

  private Misfits() {}

  static String ofWidth(String line, int found, int expected, int separator, boolean isFirst) {
    if (line.isBlank()) {
      return "; the line is empty";
    }
    if (line.indexOf('\0') >= 0) {
      return "; it has zero bytes, as UTF-16 text does";
    }
    for (char other : SEPARATORS) {
      if (other != separator
          && expected > 1
          && CharMatcher.is(other).countIn(line) == expected - 1) {
        return "; its separator looks like "
            + name(other)
            + ", but "
            + name(separator)
            + " is declared";
      }
    }
    if (found < expected) {
      return isFirst
          ? "; it looks like a title, which a table skips with skip.header.line.count"
          : "";
    }
    if (line.contains((char) separator + "\"") || line.startsWith("\"")) {
      return QUOTES;
    }
    return separator == ',' && NUMBER_WITH_COMMA.matcher(line).find()
        ? "; if its numbers have decimal commas, those cut them in two"
        : "";
  }

  static String ofValue(String text, DataType type) {
    if (text.startsWith("\"")) {
      return QUOTES;
    }
    if (type.kind().isNumeric() && NUMBER_WITH_COMMA.matcher(text).matches()) {
      return "; a number can have a decimal point, but no decimal comma or mark of thousands";
    }
    if (!type.kind().isNumeric() && OTHER_DATE.matcher(text).matches()) {
      return "; a date must be written as yyyy-MM-dd";
    }
    return text.strip().equals(text) ? "" : "; it has spaces around it";
  }

  /** Whether most of a line's values are the names of their columns. */
  static boolean namesColumns(List<String> values, List<Field> fields) {
    return 2
            * Streams.zip(
                    values.stream(),
                    fields.stream(),
                    (value, field) -> letters(value).equalsIgnoreCase(letters(field.name())))
                .filter(same -> same)
                .count()
        > fields.size();
  }

  private static String letters(String name) {
    return CharMatcher.anyOf(" \"_-").removeFrom(name);
  }

  private static String name(int separator) {
    return separator == 1 ? "'\\001'" : Problems.quote((char) (separator & 0xFF));
  }
}
