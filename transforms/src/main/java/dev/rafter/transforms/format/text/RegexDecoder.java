package dev.rafter.transforms.format.text;

import dev.rafter.sdk.RafterException;
import dev.rafter.sdk.Settings;
import dev.rafter.sdk.batch.Batch;
import dev.rafter.sdk.batch.Column;
import dev.rafter.sdk.type.Bytes;
import dev.rafter.sdk.type.Field;
import dev.rafter.transforms.format.ReadRequest;
import dev.rafter.transforms.operator.Task;
import java.io.IOException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/**
 * RegexSerDe: each group of a pattern is a column. A line that does not match is a row of nulls.
 */
public record RegexDecoder(Pattern pattern) implements LineDecoder {
  public static RegexDecoder of(Settings properties) {
    String regex =
        properties
            .get("input.regex")
            .orElseThrow(() -> new RafterException("RegexSerDe needs the property input.regex"));
    int flags =
        Pattern.DOTALL
            | (properties.flag("input.regex.case.insensitive", false)
                ? Pattern.CASE_INSENSITIVE
                : 0);
    try {
      return new RegexDecoder(Pattern.compile(regex, flags));
    } catch (PatternSyntaxException e) {
      throw new RafterException(
          "input.regex is not a regular expression: " + e.getDescription(), e);
    }
  }

  @Override
  public Batch decode(LineBlock lines, ReadRequest request, Task task) throws IOException {
    Matcher matcher = pattern.matcher("");
    if (matcher.groupCount() != request.fields().size()) {
      throw new IOException(
          "input.regex has "
              + matcher.groupCount()
              + " groups for "
              + request.fields().size()
              + " columns");
    }
    LineProblems problems = new LineProblems(lines, LineBlock.NONE, task);
    List<Column> columns = Batch.emptyColumns(Field.types(request.wanted()), lines.count());
    for (int line = 0; line < lines.count(); line++) {
      boolean matches = matcher.reset(lines.line(line).toString()).matches();
      problems.checkWidth(line, matches ? matcher.groupCount() : 0, matcher.groupCount());
      problems.checkEncoding(line, lines.line(line));
      for (int i = 0; i < columns.size(); i++) {
        Field field = request.fields().get(request.columns().get(i));
        String text = matches ? matcher.group(request.columns().get(i) + 1) : null;
        columns.get(i).add(text == null ? null : HiveScalars.parse(Bytes.of(text), field.type()));
        if (text != null && !text.isEmpty() && columns.get(i).isNull(line)) {
          problems.unreadable(line, field, text);
        }
      }
    }
    return new Batch(columns, lines.count());
  }
}
