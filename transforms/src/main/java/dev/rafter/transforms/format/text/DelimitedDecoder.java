package dev.rafter.transforms.format.text;

import dev.rafter.sdk.batch.Batch;
import dev.rafter.sdk.batch.BytesColumn;
import dev.rafter.sdk.batch.Column;
import dev.rafter.sdk.batch.DoubleColumn;
import dev.rafter.sdk.batch.Int128Column;
import dev.rafter.sdk.batch.LongColumn;
import dev.rafter.sdk.type.Bytes;
import dev.rafter.sdk.type.DataType;
import dev.rafter.sdk.type.Field;
import dev.rafter.sdk.type.Int128;
import dev.rafter.sdk.type.Kind;
import dev.rafter.sdk.type.Layout;
import dev.rafter.transforms.format.ReadRequest;
import dev.rafter.transforms.operator.Task;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Decodes the wanted fields of delimited lines, a column at a time and straight from bytes. */
public record DelimitedDecoder(TextDialect dialect) implements LineDecoder {
  @Override
  public int delimiter() {
    return dialect.delimiter();
  }

  @Override
  public int escape() {
    return dialect.escape();
  }

  @Override
  public Batch decode(LineBlock lines, ReadRequest request, Task task) {
    LineProblems problems = new LineProblems(lines, dialect.delimiter(), task);
    if (lines.startsRows && startsWithHeader(lines, request.fields())) {
      problems.startsWithHeader();
    }
    checkWidths(lines, request.fields().size(), problems);
    Fields fields = new Fields(lines);
    List<Column> columns = new ArrayList<>();
    for (int index : request.columns()) {
      Field field = request.fields().get(index);
      boolean verbatim = dialect.isVerbatim(field.type());
      fields.locate(index, dialect.nullText());
      Column column =
          fields.decode(
              field.type(),
              verbatim,
              (line, text) -> {
                Object value = dialect.parse(text, field.type());
                if (value == null && text.length() > 0) {
                  problems.unreadable(line, field, text);
                }
                return value;
              });
      if (verbatim || field.type().kind().isText()) {
        problems.checkEncoding((BytesColumn) column);
      }
      columns.add(column);
    }
    problems.finish();
    return new Batch(columns, lines.count);
  }

  /** A header names the columns, or has words wherever the line below it has numbers or dates. */
  private boolean startsWithHeader(LineBlock lines, List<Field> fields) {
    int width = Math.min(fields.size(), lines.fieldCount(0));
    List<Integer> typed =
        IntStream.range(0, lines.count < 2 ? 0 : Math.min(width, lines.fieldCount(1)))
            .filter(
                i ->
                    fields.get(i).type().layout() != Layout.BYTES
                        && dialect.parse(lines.field(1, i), fields.get(i).type()) != null)
            .boxed()
            .toList();
    return Misfits.namesColumns(
            IntStream.range(0, width).mapToObj(i -> lines.field(0, i).toString()).toList(), fields)
        || (!typed.isEmpty()
            && typed.stream().allMatch(i -> isWord(lines.field(0, i), fields.get(i).type())));
  }

  private boolean isWord(Bytes text, DataType type) {
    return text.toString().matches("(?!(?i)null$)\"?\\p{L}.*") && dialect.parse(text, type) == null;
  }

  private static void checkWidths(LineBlock lines, int width, LineProblems problems) {
    for (int line = 0; line < lines.count; line++) {
      int found = lines.fieldCount(line);
      // A delimiter at the end of the line loses nothing.
      if (found != width && (found != width + 1 || lines.field(line, width).length() > 0)) {
        problems.checkWidth(line, found, width);
      }
    }
  }

  private interface SlowPath {
    @Nullable Object parse(int line, Bytes text);
  }

  /** One field of every line. Each loop is a method of its own, so that it is compiled early. */
  private static final class Fields {
    private final LineBlock lines;
    private final byte[] data;
    private final int count;
    private final int[] starts;

    /** Negative where the value is null. */
    private final int[] ends;

    Fields(LineBlock lines) {
      this.lines = lines;
      this.data = lines.data;
      this.count = lines.count;
      this.starts = new int[count];
      this.ends = new int[count];
    }

    void locate(int field, Bytes nullText) {
      for (int line = 0; line < count; line++) {
        int index = lines.firstField[line] + field;
        if (index < lines.firstField[line + 1]) {
          int start = field == 0 ? lines.starts[line] : lines.ends[index - 1] + 1;
          int end = lines.ends[index];
          starts[line] = start;
          ends[line] =
              Bytes.equal(data, start, end, nullText.array(), nullText.start(), nullText.end())
                  ? -1
                  : end;
        } else {
          ends[line] = -1;
        }
      }
    }

    Column decode(DataType type, boolean verbatim, SlowPath slow) {
      if (verbatim) {
        return bytes();
      }
      if (type.kind().isInteger()) {
        return integers(type.kind(), slow);
      }
      if (type.kind().isFloating()) {
        return floats(type.kind(), slow);
      }
      if (type.kind() == Kind.DECIMAL) {
        return decimals(type, slow);
      }
      if (type.kind() == Kind.DATE) {
        return dates(slow);
      }
      Column column = Column.empty(type, count);
      for (int line = 0; line < count; line++) {
        addSlowly(column, line, slow);
      }
      return column;
    }

    private Column bytes() {
      int total = 0;
      for (int line = 0; line < count; line++) {
        total += Math.max(0, ends[line] - starts[line]);
      }
      BytesColumn column = new BytesColumn(count, total);
      for (int line = 0; line < count; line++) {
        if (ends[line] < 0) {
          column.addNull();
        } else {
          column.addBytes(data, starts[line], ends[line]);
        }
      }
      return column;
    }

    private Column integers(Kind kind, SlowPath slow) {
      LongColumn column = new LongColumn(count);
      for (int line = 0; line < count; line++) {
        add(
            column,
            ends[line] < 0
                ? PlainNumbers.OTHER
                : PlainNumbers.integer(data, starts[line], ends[line], kind),
            line,
            slow);
      }
      return column;
    }

    private Column decimals(DataType type, SlowPath slow) {
      Column column = Column.empty(type, count);
      for (int line = 0; line < count; line++) {
        add(
            column,
            ends[line] < 0
                ? PlainNumbers.OTHER
                : PlainNumbers.decimal(
                    data, starts[line], ends[line], type.precision(), type.scale()),
            line,
            slow);
      }
      return column;
    }

    private Column dates(SlowPath slow) {
      LongColumn column = new LongColumn(count);
      for (int line = 0; line < count; line++) {
        add(
            column,
            ends[line] < 0 ? PlainNumbers.OTHER : PlainNumbers.date(data, starts[line], ends[line]),
            line,
            slow);
      }
      return column;
    }

    private Column floats(Kind kind, SlowPath slow) {
      DoubleColumn column = new DoubleColumn(count);
      for (int line = 0; line < count; line++) {
        double value =
            ends[line] < 0
                ? Double.NaN
                : PlainNumbers.floating(data, starts[line], ends[line], kind);
        if (Double.isNaN(value)) {
          addSlowly(column, line, slow);
        } else {
          column.addDouble(value);
        }
      }
      return column;
    }

    private void add(Column column, long value, int line, SlowPath slow) {
      if (value == PlainNumbers.OTHER) {
        addSlowly(column, line, slow);
      } else if (column instanceof LongColumn longs) {
        longs.addLong(value);
      } else {
        ((Int128Column) column).addInt128(Int128.of(value));
      }
    }

    private void addSlowly(Column column, int line, SlowPath slow) {
      column.add(
          ends[line] < 0 ? null : slow.parse(line, new Bytes(data, starts[line], ends[line])));
    }
  }
}
