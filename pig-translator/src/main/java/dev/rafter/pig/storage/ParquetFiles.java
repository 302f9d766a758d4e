package dev.rafter.pig.storage;

import dev.rafter.pig.script.Command;
import dev.rafter.pig.type.PigTypes;
import dev.rafter.planner.run.FolderContents;
import dev.rafter.planner.run.Session;
import dev.rafter.sdk.RafterException;
import dev.rafter.sdk.type.DataType;
import dev.rafter.sdk.type.Field;
import dev.rafter.sdk.type.Kind;
import dev.rafter.transforms.format.parquet.ParquetReader;
import dev.rafter.transforms.format.parquet.ParquetSink;
import dev.rafter.transforms.operator.Problems;
import dev.rafter.transforms.store.StoredFile;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.pig.impl.util.Utils;
import org.apache.pig.parser.ParserException;

/** ParquetLoader and ParquetStorer. */
final class ParquetFiles extends TypedFiles {
  ParquetFiles(Command command) {
    super(command);
    if (Boolean.parseBoolean(command.argument(1, ""))) {
      throw RafterException.unsupported("ParquetLoader's access to columns by position");
    }
  }

  /** As in Pig, the columns are those that any of the files has. */
  @Override
  Columns inspect(Supplier<List<StoredFile>> files, Session session) throws IOException {
    Map<String, Field> columns = new LinkedHashMap<>();
    for (StoredFile file : files.get()) {
      ParquetReader.schemaOf(file).forEach(field -> columns.putIfAbsent(field.name(), field));
    }
    return expect(List.copyOf(columns.values()), session);
  }

  @Override
  Columns expect(List<Field> stored, Session session) {
    return new Columns(
        command.argument(0, "").isBlank() ? stored : requested(stored), new ParquetReader());
  }

  /** The loader's argument chooses columns by name, and the types of those that are not nested. */
  private List<Field> requested(List<Field> stored) {
    try {
      return PigTypes.fieldsOf(Utils.parseSchema(command.argument(0, "")), DataType.BINARY).stream()
          .map(
              field -> {
                int index = Field.indexOf(stored, field.name());
                boolean asStored =
                    index >= 0
                        && (field.type().kind().isNested()
                            || field.type().kind().isBigNumber()
                            || field.type().kind() == Kind.BINARY);
                return asStored ? new Field(field.name(), stored.get(index).type()) : field;
              })
          .toList();
    } catch (ParserException e) {
      throw new RafterException(
          "ParquetLoader's argument "
              + Problems.quote(command.argument(0, ""))
              + " is not a schema",
          e);
    }
  }

  @Override
  FolderContents contents(StoreRequest request, List<Field> fields) {
    String codec =
        request.session().settings().text("parquet.compression", "SNAPPY").toUpperCase(Locale.ROOT);
    return request.parts(new ParquetSink(fields, codec), ".parquet");
  }

  @Override
  String nameFor(int position) {
    return "val_" + position;
  }
}
