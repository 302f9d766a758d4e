package dev.rafter.hive.bridge;

import dev.rafter.sdk.batch.Batch;
import dev.rafter.sdk.batch.Column;
import dev.rafter.sdk.table.Format;
import dev.rafter.sdk.type.Bytes;
import dev.rafter.sdk.type.DataType;
import dev.rafter.sdk.type.Field;
import dev.rafter.sdk.type.Kind;
import dev.rafter.transforms.aggregate.AggregateFunction;
import dev.rafter.transforms.format.ReadRequest;
import dev.rafter.transforms.format.StreamSink;
import dev.rafter.transforms.operator.BatchSink;
import java.io.Closeable;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Hive's classes and a script's jars, seen from outside their class loader. Values are boxed as
 * {@link Layout} says, and failures are {@link RafterException}s. What a method returns serves one
 * thread.
 */
public interface HiveRuntime {
  /** A function of Hive's registry, or with a {@code className}, a user's. */
  record Named(String name, String className) implements Serializable {}

  /** The types of a call's arguments, and by position the values of those that are constant. */
  record Call(Named function, List<DataType> types, Map<Integer, @Nullable Object> constants)
      implements Serializable {}

  /** A table's storage, for its SerDe and its input and output formats. */
  record Table(Format format, Map<String, String> properties, List<Field> fields)
      implements Serializable {}

  /** A UDF. */
  interface Scalar extends Closeable {
    DataType resultType();

    /** Whether equal arguments give equal results. */
    boolean isRepeatable();

    Column apply(Batch arguments);
  }

  /** A UDAF. */
  interface Aggregate {
    DataType partialType();

    DataType resultType();

    /**
     * Folds structs of arguments, or if it {@code merges}, partial results, into partial results.
     */
    AggregateFunction.Accumulator accumulator(boolean merges);

    Column finish(Column partials);
  }

  /** A UDTF. */
  interface Generator {
    List<Field> fields();

    void process(List<@Nullable Object> arguments, Consumer<List<@Nullable Object>> rows);

    /** Gives the rows that the function held back. */
    void close(Consumer<List<@Nullable Object>> rows);
  }

  /** A SerDe, with the table's input and output formats. */
  interface Serde {
    /** The columns, which the SerDe may have chosen itself. */
    List<Field> fields();

    /** Appends some fields of a line's record to {@code columns}. */
    void decode(Bytes line, ReadRequest request, List<Column> columns);

    Bytes encode(List<@Nullable Object> row);

    /** Reads a whole file. */
    void read(ReadRequest request, int batchRows, BatchSink output);

    StreamSink.OpenFile create(Path file);
  }

  Set<String> registeredNames();

  /** Empty if the registry has no such function. */
  Optional<Role> roleOf(Named function);

  List<String> describe(Named function, boolean extended);

  /** {@code toRun} is false for one that is only asked about its types. */
  Scalar scalar(Call call, boolean toRun);

  Aggregate aggregate(Call call);

  Generator generator(Call call, boolean toRun);

  Serde serde(Table table);

  /** The number by which the function {@code cast_format} knows a type. */
  int castCode(Kind kind);
}
