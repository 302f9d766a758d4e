package dev.rafter.transforms.format.text;

import dev.rafter.sdk.batch.Batch;
import dev.rafter.sdk.batch.BytesColumn;
import dev.rafter.sdk.batch.ListColumn;
import dev.rafter.sdk.type.Bytes;
import dev.rafter.sdk.type.DataType;
import dev.rafter.transforms.format.ReadRequest;
import dev.rafter.transforms.operator.Task;
import java.util.Arrays;
import java.util.List;

/** Reads each line as one list of its fields, however many there are. An empty field is null. */
public record RaggedDecoder(int delimiter) implements LineDecoder {
  public static final DataType TYPE = DataType.array(DataType.BINARY);

  @Override
  public Batch decode(LineBlock lines, ReadRequest request, Task task) {
    if (request.columns().isEmpty()) {
      return new Batch(List.of(), lines.count);
    }
    BytesColumn fields = new BytesColumn(lines.firstField[lines.count], 0);
    LineProblems problems = new LineProblems(lines, delimiter, task);
    for (int line = 0; line < lines.count; line++) {
      for (int i = 0; i < lines.fieldCount(line); i++) {
        Bytes field = lines.field(line, i);
        problems.checkEncoding(line, field);
        fields.add(field.length() == 0 ? null : field);
      }
    }
    return new Batch(
        List.of(
            new ListColumn(Arrays.copyOf(lines.firstField, lines.count + 1), lines.count, fields)),
        lines.count);
  }
}
