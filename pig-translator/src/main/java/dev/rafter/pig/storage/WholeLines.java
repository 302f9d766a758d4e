package dev.rafter.pig.storage;

import dev.rafter.sdk.batch.Batch;
import dev.rafter.sdk.batch.BytesColumn;
import dev.rafter.transforms.format.ReadRequest;
import dev.rafter.transforms.format.text.LineBlock;
import dev.rafter.transforms.format.text.LineDecoder;
import dev.rafter.transforms.format.text.LineProblems;
import dev.rafter.transforms.operator.Task;
import java.util.List;

/** TextLoader's rows: one field, the line. */
record WholeLines() implements LineDecoder {
  @Override
  public Batch decode(LineBlock lines, ReadRequest request, Task task) {
    BytesColumn column = new BytesColumn(lines.count(), 0);
    for (int line = 0; line < lines.count(); line++) {
      column.addBytes(lines.line(line));
    }
    new LineProblems(lines, LineBlock.NONE, task).checkEncoding(column);
    return new Batch(List.of(column), lines.count()).select(request.columns());
  }
}
