package dev.rafter.transforms.format.text;

import com.google.common.base.Utf8;
import dev.rafter.sdk.batch.BytesColumn;
import dev.rafter.sdk.type.Bytes;
import dev.rafter.sdk.type.Field;
import dev.rafter.transforms.operator.Problems;
import dev.rafter.transforms.operator.Task;
import java.util.function.Supplier;

/** Reports what is wrong with the lines of one block, each with its place and its likely cause. */
public final class LineProblems {
  private final LineBlock lines;
  private final int separator;
  private final Problems problems;
  private boolean hasHeader;
  private boolean firstIsReported;

  /** {@code separator} is {@link LineBlock#NONE} for a format that has none. */
  public LineProblems(LineBlock lines, int separator, Task task) {
    this.lines = lines;
    this.separator = separator;
    this.problems = task.problems();
  }

  void startsWithHeader() {
    hasHeader = true;
  }

  void unreadable(int line, Field field, Object text) {
    report(
        Problems.Cause.UNREADABLE_VALUE,
        line,
        () ->
            "column "
                + field.name()
                + ": "
                + Problems.quote(text)
                + " as "
                + field.type()
                + (line == 0 && hasHeader
                    ? Misfits.HEADER
                    : Misfits.ofValue(text.toString(), field.type())));
  }

  void checkWidth(int line, int found, int expected) {
    if (found != expected) {
      report(
          found < expected ? Problems.Cause.TOO_FEW_FIELDS : Problems.Cause.TOO_MANY_FIELDS,
          line,
          () ->
              found
                  + " of "
                  + expected
                  + " fields: "
                  + Problems.quote(lines.line(line))
                  + (separator == LineBlock.NONE
                      ? ""
                      : Misfits.ofWidth(
                          lines.line(line).toString(),
                          found,
                          expected,
                          separator,
                          line == 0 && lines.startsRows)));
    }
  }

  /** The column has a row for each line. */
  public void checkEncoding(BytesColumn values) {
    for (int line = values.isAscii() ? values.size() : 0; line < values.size(); line++) {
      checkEncoding(line, values.getBytes(line));
    }
  }

  void checkEncoding(int line, Bytes text) {
    if (!Utf8.isWellFormed(text.array(), text.start(), text.length())) {
      report(
          Problems.Cause.NOT_UTF8,
          line,
          () ->
              Problems.quote(text) + "; the file has another encoding: " + Misfits.ENCODING_ADVICE);
    }
  }

  /** Reports a header whose values could all be read. */
  void finish() {
    if (hasHeader && !firstIsReported) {
      report(Problems.Cause.HEADER_ROW, 0, () -> Problems.quote(lines.line(0)) + Misfits.HEADER);
    }
  }

  private void report(Problems.Cause cause, int line, Supplier<String> what) {
    firstIsReported |= line == 0;
    problems.report(cause, () -> lines.where(line) + ", " + what.get(), lines.line(line));
  }
}
