package dev.rafter.transforms.format.text;

import com.google.common.base.CharMatcher;
import com.opencsv.CSVParserBuilder;
import com.opencsv.CSVWriter;
import com.opencsv.ICSVParser;
import dev.rafter.sdk.RafterException;
import dev.rafter.sdk.Settings;
import dev.rafter.sdk.batch.Batch;
import dev.rafter.sdk.batch.BatchBuilder;
import dev.rafter.sdk.type.Bytes;
import dev.rafter.sdk.type.Field;
import dev.rafter.transforms.format.ReadRequest;
import dev.rafter.transforms.operator.Problems;
import dev.rafter.transforms.operator.Task;
import java.io.IOException;
import java.io.StringWriter;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** OpenCSVSerde, on the library that Hive uses. Every column is a string, and a row is one line. */
public record CsvLines(char separator, char quote, char escapeCharacter)
    implements LineDecoder, LineEncoder {
  public static CsvLines of(Settings properties) {
    CsvLines csv =
        new CsvLines(
            character(properties, "separatorChar", ','),
            character(properties, "quoteChar", '"'),
            character(properties, "escapeChar", '"'));
    if (Set.copyOf(List.of(csv.separator, csv.quote, csv.readEscape())).size() < 3) {
      throw new RafterException("separatorChar, quoteChar and escapeChar must differ");
    }
    return csv;
  }

  private static char character(Settings properties, String key, char otherwise) {
    return properties
        .get(key)
        .filter(text -> !text.isEmpty())
        .map(text -> text.charAt(0))
        .orElse(otherwise);
  }

  /** Hive reads with the library's backslash unless another escape is named. */
  private char readEscape() {
    return escapeCharacter == '"' ? '\\' : escapeCharacter;
  }

  private ICSVParser parser() {
    return new CSVParserBuilder()
        .withSeparator(separator)
        .withQuoteChar(quote)
        .withEscapeChar(readEscape())
        .build();
  }

  @Override
  public Batch decode(LineBlock lines, ReadRequest request, Task task) throws IOException {
    ICSVParser parser = parser();
    LineProblems problems = new LineProblems(lines, separator, task);
    BatchBuilder rows = new BatchBuilder(Field.types(request.wanted()));
    for (int line = 0; line < lines.count(); line++) {
      String[] values =
          lines.line(line).length() == 0
              ? new String[0]
              : parser.parseLineMulti(lines.line(line).toString());
      if (parser.isPending()) {
        throw new IOException(
            lines.where(line)
                + ", opens a quote that it does not close; OpenCSVSerde cannot read a line end in a value");
      }
      if (line == 0
          && lines.startsRows
          && Misfits.namesColumns(List.of(values), request.fields())) {
        problems.startsWithHeader();
      }
      problems.checkWidth(line, values.length, request.fields().size());
      problems.checkEncoding(line, lines.line(line));
      rows.addRow(
          request.columns().stream()
              .map(i -> i < values.length ? Bytes.of(values[i]) : null)
              .toList());
    }
    problems.finish();
    return rows.build();
  }

  @Override
  public void encode(Batch batch, int row, List<Field> fields, TextBuffer out) {
    String escape = String.valueOf(readEscape());
    @Nullable String[] values = new String[fields.size()];
    for (int i = 0; i < values.length; i++) {
      Object value = batch.column(i).get(row);
      String text = value == null ? null : value.toString();
      if (text != null && CharMatcher.anyOf("\r\n").matchesAnyOf(text)) {
        throw new RafterException(
            "the value "
                + Problems.quote(text)
                + " of column "
                + fields.get(i).name()
                + " holds a line end and would not read back from a CSV table");
      }
      // The writer doubles only its own escape, and the reader would swallow a single backslash.
      values[i] =
          text == null || escapeCharacter == readEscape()
              ? text
              : text.replace(escape, escape + escape);
    }
    StringWriter line = new StringWriter();
    new CSVWriter(line, separator, quote, escapeCharacter == '"' ? quote : escapeCharacter, "")
        .writeNext(values);
    out.append(line.toString());
  }
}
