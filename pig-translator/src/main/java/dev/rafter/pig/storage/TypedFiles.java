package dev.rafter.pig.storage;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Streams;
import dev.rafter.pig.script.Command;
import dev.rafter.pig.type.AnyValues;
import dev.rafter.pig.type.Casts;
import dev.rafter.pig.type.PigTypes;
import dev.rafter.planner.plan.Plans;
import dev.rafter.planner.plan.Source;
import dev.rafter.planner.run.FolderContents;
import dev.rafter.planner.run.FolderWrite;
import dev.rafter.planner.run.Session;
import dev.rafter.sdk.RafterException;
import dev.rafter.sdk.type.DataType;
import dev.rafter.sdk.type.Field;
import dev.rafter.sdk.type.Kind;
import dev.rafter.transforms.format.FormatReader;
import dev.rafter.transforms.store.StoredFile;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.calcite.rex.RexNode;
import org.apache.pig.newplan.logical.relational.LogicalSchema;
import org.apache.pig.newplan.logical.relational.LogicalSchema.LogicalFieldSchema;
import org.jspecify.annotations.Nullable;

/**
 * A loader and storer of files that hold their own schema, on the readers and writers of tables.
 */
abstract sealed class TypedFiles permits ParquetFiles, OrcFiles, AvroFiles {
  /** As Hive stores numbers of no stated size. */
  private static final DataType ANY_DECIMAL = DataType.decimal(DataType.MAX_PRECISION, 18);

  final Command command;

  TypedFiles(Command command) {
    this.command = command;
  }

  static TypedFiles of(Command command) {
    return switch (command.storage()) {
      case PARQUET -> new ParquetFiles(command);
      case ORC -> new OrcFiles(command);
      default -> new AvroFiles(command);
    };
  }

  /** The columns of some files, and their reader. */
  record Columns(List<Field> fields, FormatReader reader) {}

  /** {@code files} gives at least one. */
  abstract Columns inspect(Supplier<List<StoredFile>> files, Session session) throws IOException;

  /** For files that will have these columns. */
  abstract Columns expect(List<Field> stored, Session session);

  abstract FolderContents contents(StoreRequest request, List<Field> fields);

  /** The name for a field that has none. */
  abstract String nameFor(int position);

  /** Whether a bag of tuples of one field is stored as a list of that field. */
  boolean unwrapsTuples() {
    return false;
  }

  /** The rows with the types that the format has for Pig's. */
  DataType convertible(DataType rows) {
    return rows;
  }

  /** The columns that a STORE of these rows writes. */
  List<Field> columnsFor(DataType rows, @Nullable LogicalSchema schema, Session session) {
    return stored(convertible(rows), schema).fields();
  }

  final Source source(Optional<Supplier<EarlierStore>> writer, Session session) {
    List<String> patterns = LoadedFiles.patternsOf(command, session);
    Columns files;
    try {
      files =
          writer.isPresent()
              ? expect(columnsOf(writer.get().get(), session), session)
              : inspect(() -> filled(patterns), session);
    } catch (IOException | RuntimeException e) {
      throw e instanceof RafterException own
          ? own
          : RafterException.cannot("read the schema of " + command.subject(), e);
    }
    return new LoadedFiles(
        command.subject(), files.fields(), patterns, files.reader(), command.place());
  }

  private static List<Field> columnsOf(EarlierStore earlier, Session session) {
    return earlier
        .store()
        .place()
        .within(() -> of(earlier.store()).columnsFor(earlier.rows(), earlier.schema(), session));
  }

  private List<StoredFile> filled(List<String> patterns) {
    List<StoredFile> files =
        LoadedFiles.files(patterns, command.place()).stream()
            .filter(file -> file.size() > 0)
            .toList();
    if (files.isEmpty()) {
      throw new RafterException(command.subject() + " has no file to take a schema from");
    }
    return files;
  }

  final StoreRequest.Write store(StoreRequest request) {
    DataType rows = request.rows().fields().type();
    List<Field> columns = columnsFor(rows, request.schema(), request.session());
    List<RexNode> values =
        Casts.to(request.rows().fields(), convertible(AnyValues.plain(rows))).columns();
    if (values.size() != columns.size()) {
      throw new RafterException(
          "the rows have " + values.size() + " field(s), and the given schema " + columns.size());
    }
    return StoreRequest.Write.of(
        Plans.project(
            request.rows().node(),
            Streams.zip(values.stream(), columns.stream(), TableInsert::convert).toList()),
        new FolderWrite(request.location(), contents(request, columns), false));
  }

  private DataType stored(DataType type, @Nullable LogicalSchema inner) {
    return switch (type.kind()) {
      case STRUCT -> {
        if (inner == null
            || PigTypes.isOpen(type.fields())
            || inner.size() != type.fields().size()) {
          throw new RafterException(
              command.function()
                  + " needs a schema for the rows and their tuples; give one with AS");
        }
        yield DataType.struct(
            IntStream.range(0, inner.size())
                .mapToObj(
                    i ->
                        new Field(
                            requireNonNullElse(inner.getField(i).alias, nameFor(i)),
                            member(type.child(i), inner, i)))
                .toList());
      }
      case ARRAY -> {
        DataType tuple = member(type.element(), inner, 0);
        yield DataType.array(
            unwrapsTuples() && tuple.fields().size() == 1 ? tuple.child(0) : tuple);
      }
      case MAP -> DataType.map(DataType.STRING, member(type.child(1), inner, 0));
      case BIG_DECIMAL -> ANY_DECIMAL;
      case BIG_INTEGER -> DataType.decimal(DataType.MAX_PRECISION, 0);
      case VOID, BINARY -> DataType.BINARY;
      default -> type;
    };
  }

  private DataType member(DataType type, @Nullable LogicalSchema owner, int position) {
    LogicalFieldSchema field =
        owner == null || position >= owner.size() ? null : owner.getField(position);
    return field == null
        ? stored(type, null)
        : stored(type.kind() == Kind.VOID ? PigTypes.of(field) : type, field.schema);
  }
}
