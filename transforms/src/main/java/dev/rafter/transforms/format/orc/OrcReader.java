package dev.rafter.transforms.format.orc;

import com.google.common.base.CharMatcher;
import com.google.common.collect.Iterables;
import dev.rafter.sdk.RafterException;
import dev.rafter.sdk.batch.Batch;
import dev.rafter.sdk.batch.Column;
import dev.rafter.sdk.type.DataType;
import dev.rafter.sdk.type.Field;
import dev.rafter.sdk.type.Values;
import dev.rafter.transforms.format.ColumnAdapter;
import dev.rafter.transforms.format.FormatReader;
import dev.rafter.transforms.format.ReadRequest;
import dev.rafter.transforms.format.ValueRange;
import dev.rafter.transforms.operator.BatchSink;
import dev.rafter.transforms.operator.Task;
import dev.rafter.transforms.store.StoredFile;
import java.io.IOException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.common.type.HiveDecimal;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.hive.ql.io.sarg.PredicateLeaf;
import org.apache.hadoop.hive.ql.io.sarg.SearchArgument;
import org.apache.hadoop.hive.ql.io.sarg.SearchArgumentFactory;
import org.apache.hadoop.hive.serde2.io.HiveDecimalWritable;
import org.apache.orc.OrcFile;
import org.apache.orc.Reader;
import org.apache.orc.RecordReader;
import org.apache.orc.TypeDescription;
import org.jspecify.annotations.Nullable;

/**
 * Reads the stripes that start in the split, and skips row groups by their statistics.
 *
 * @param byPosition how columns are matched; struct members are always matched by name
 */
public record OrcReader(boolean byPosition) implements FormatReader {
  private static final List<String> ACID_COLUMNS =
      List.of("operation", "originalTransaction", "bucket", "rowId", "currentTransaction", "row");

  /** Before this epoch day, a file's dates may be in another calendar than the bounds. */
  private static final long FIRST_SAFE_DAY = -141427;

  @Override
  public double expansion(String path) {
    return 5;
  }

  @Override
  public OptionalLong countRows(StoredFile file) throws IOException {
    try (Reader reader = open(file)) {
      return OptionalLong.of(reader.getNumberOfRows());
    }
  }

  public static List<Field> schemaOf(StoredFile file) throws IOException {
    try (Reader reader = open(file)) {
      return OrcTypes.fromOrc(reader.getSchema()).fields();
    }
  }

  private static Reader open(StoredFile file) throws IOException {
    return OrcFile.createReader(
        OneFileSystem.PATH,
        OrcFile.readerOptions(new Configuration(false))
            .filesystem(OneFileSystem.reading(file.path()))
            .maxLength(file.size())
            .useUTCTimestamp(true)
            .convertToProlepticGregorian(true));
  }

  @Override
  public void read(ReadRequest request, Task task, BatchSink output) throws IOException {
    try (Reader file = open(request.file())) {
      TypeDescription schema = file.getSchema();
      if (schema.getFieldNames().equals(ACID_COLUMNS)) {
        throw RafterException.unsupported("the ACID file " + request.path());
      }
      boolean[] included = new boolean[schema.getMaximumId() + 1];
      included[0] = true;
      List<Function<VectorizedRowBatch, Column>> columns = new ArrayList<>();
      for (int column : request.columns()) {
        Field field = request.fields().get(column);
        int index = find(schema, request, column);
        if (index < 0) {
          columns.add(rows -> Column.constant(field.type(), null, rows.size));
        } else {
          TypeDescription stored = schema.getChildren().get(index);
          Arrays.fill(included, stored.getId(), stored.getMaximumId() + 1, true);
          DataType type = OrcTypes.fromOrc(stored);
          ColumnAdapter adapter =
              ColumnAdapter.of(
                  request.path() + ", column " + field.name(), type, field.type(), task.problems());
          columns.add(
              rows -> adapter.adapt(OrcVectors.toColumn(rows.cols[index], type, rows.size)));
        }
      }
      Reader.Options options =
          file.options().range(request.start(), request.end() - request.start()).include(included);
      searchArgument(schema, request)
          .ifPresent(argument -> options.searchArgument(argument, new String[0]));
      VectorizedRowBatch rows =
          schema.createRowBatch(TypeDescription.RowBatchVersion.USE_DECIMAL64, task.batchRows());
      try (RecordReader records = file.rows(options)) {
        while (!output.isSatisfied() && records.nextBatch(rows)) {
          output.accept(
              new Batch(columns.stream().map(column -> column.apply(rows)).toList(), rows.size));
        }
      }
    }
  }

  private int find(TypeDescription schema, ReadRequest request, int column) {
    List<String> names = schema.getFieldNames();
    if (byPosition) {
      return column < names.size() ? column : -1;
    }
    int index = Iterables.indexOf(names, request.fields().get(column).name()::equalsIgnoreCase);
    // Old Hive named the columns _col0, _col1 and so on.
    return index >= 0 ? index : names.indexOf("_col" + column);
  }

  private Optional<SearchArgument> searchArgument(TypeDescription schema, ReadRequest request) {
    SearchArgument.Builder builder = SearchArgumentFactory.newBuilder().startAnd();
    boolean any = false;
    for (ValueRange range : request.ranges()) {
      int index = find(schema, request, range.column());
      DataType type = request.fields().get(range.column()).type();
      if (index < 0
          || !schema.getChildren().get(index).equals(OrcTypes.toOrc(type))
          || !schema.getFieldNames().get(index).matches("\\w+")) {
        continue;
      }
      String name = schema.getFieldNames().get(index);
      Object low = literal(range.low(), type);
      Object high = literal(range.high(), type);
      if (low != null) {
        builder.startNot().lessThan(name, leafType(type), low).end();
      }
      if (high != null) {
        builder.lessThanEquals(name, leafType(type), high);
      }
      any |= low != null || high != null;
    }
    return any ? Optional.of(builder.end().build()) : Optional.empty();
  }

  private static PredicateLeaf.Type leafType(DataType type) {
    return switch (type.kind()) {
      case STRING -> PredicateLeaf.Type.STRING;
      case DATE -> PredicateLeaf.Type.DATE;
      case DECIMAL -> PredicateLeaf.Type.DECIMAL;
      default -> PredicateLeaf.Type.LONG;
    };
  }

  /** Null where ORC's order might differ from ours: it compares text as UTF-16. */
  private static @Nullable Object literal(@Nullable Object bound, DataType type) {
    if (bound == null) {
      return null;
    }
    return switch (type.kind()) {
      case STRING -> CharMatcher.ascii().matchesAllOf(bound.toString()) ? bound.toString() : null;
      case DATE -> {
        LocalDate day = LocalDate.ofEpochDay((Long) bound);
        // The library wants a time in the JVM's zone, which may have skipped this day.
        java.sql.Date date = java.sql.Date.valueOf(day);
        yield (Long) bound >= FIRST_SAFE_DAY && date.toLocalDate().equals(day) ? date : null;
      }
      case DECIMAL -> new HiveDecimalWritable(HiveDecimal.create(Values.decimal(bound, type)));
      default -> bound;
    };
  }
}
