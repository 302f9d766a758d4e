package dev.rafter.pig.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.rafter.pig.script.Command;
import dev.rafter.pig.type.PigTypes;
import dev.rafter.planner.run.FolderContents;
import dev.rafter.planner.run.Session;
import dev.rafter.sdk.RafterException;
import dev.rafter.sdk.type.DataType;
import dev.rafter.sdk.type.Field;
import dev.rafter.sdk.type.Kind;
import dev.rafter.transforms.format.avro.AvroReader;
import dev.rafter.transforms.format.avro.AvroSink;
import dev.rafter.transforms.format.avro.AvroTypes;
import dev.rafter.transforms.store.Store;
import dev.rafter.transforms.store.StoredFile;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.Schema;
import org.apache.commons.cli.CommandLine;
import org.apache.pig.newplan.logical.relational.LogicalSchema;
import org.jspecify.annotations.Nullable;

/**
 * AvroStorage, Pig's and piggybank's. As in Pig, a logical type is read as the type that holds it.
 */
final class AvroFiles extends TypedFiles {
  private final CommandLine options;

  /** A schema, the name of a record, or nothing. */
  private final String schemaOrName;

  AvroFiles(Command command) {
    super(command);
    boolean isPiggybanks = command.function().contains("piggybank");
    schemaOrName =
        isPiggybanks ? piggybankSchema(command.arguments()) : command.argument(0, "").strip();
    options =
        StorageOptions.parse(
            command,
            isPiggybanks ? command.arguments().size() : 1,
            "n|namespace=",
            "f|schemafile=",
            "e|examplefile=",
            "d|doublecolons",
            "r|allowrecursive");
  }

  private static String piggybankSchema(List<String> arguments) {
    List<String> rest =
        arguments.stream().filter(argument -> !argument.equals("no_schema_check")).toList();
    if (!rest.isEmpty() && (rest.size() != 2 || !rest.get(0).equals("schema"))) {
      throw RafterException.unsupported(
          "piggybank's AvroStorage with an option other than 'schema' or 'no_schema_check'");
    }
    return rest.isEmpty() ? "" : rest.get(1).strip();
  }

  private Optional<Schema> givenSchema(Session session) {
    try {
      if (options.hasOption("schemafile")) {
        String path = session.resolve(options.getOptionValue("schemafile"));
        return Optional.of(plain(new String(Store.of(path).read(path), UTF_8)));
      }
      if (options.hasOption("examplefile")) {
        List<StoredFile> examples =
            LoadedFiles.files(
                List.of(session.resolve(options.getOptionValue("examplefile"))), command.place());
        return examples.isEmpty()
            ? Optional.empty()
            : Optional.of(plain(AvroReader.schemaOf(examples.get(0)).toString()));
      }
      return schemaOrName.startsWith("{") ? Optional.of(plain(schemaOrName)) : Optional.empty();
    } catch (IOException | AvroRuntimeException e) {
      throw RafterException.cannot("read the Avro schema", e);
    }
  }

  /** The schema without its logical types. */
  private static Schema plain(String text) throws IOException {
    JsonNode tree =
        new ObjectMapper()
            .readTree(new Schema.Parser().setValidateDefaults(false).parse(text).toString());
    tree.findParents("logicalType").forEach(type -> ((ObjectNode) type).remove("logicalType"));
    Schema schema = new Schema.Parser().setValidateDefaults(false).parse(tree.toString());
    if (schema.getType() != Schema.Type.RECORD) {
      throw RafterException.unsupported("an Avro schema that is not a record");
    }
    return schema;
  }

  @Override
  Columns inspect(Supplier<List<StoredFile>> files, Session session) throws IOException {
    Optional<Schema> given = givenSchema(session);
    return reading(
        given.isPresent()
            ? given.get()
            : plain(AvroReader.schemaOf(files.get().get(0)).toString()));
  }

  @Override
  Columns expect(List<Field> stored, Session session) {
    return givenSchema(session)
        .map(AvroFiles::reading)
        .orElseGet(() -> new Columns(stored, new AvroReader("")));
  }

  private static Columns reading(Schema schema) {
    return new Columns(fieldsOf(schema), new AvroReader(schema.toString()));
  }

  private static List<Field> fieldsOf(Schema schema) {
    return withNames(DataType.struct(AvroTypes.fieldsOf(schema.toString())), schema).fields();
  }

  /** A table's names are in lower case, and Pig's are as they were written. */
  private static DataType withNames(DataType type, Schema declared) {
    Schema schema = AvroTypes.nonNull(declared);
    return switch (type.kind()) {
      case STRUCT ->
          DataType.struct(
              schema.getFields().stream()
                  .map(
                      field ->
                          new Field(
                              field.name(), withNames(type.child(field.pos()), field.schema())))
                  .toList());
      case ARRAY -> DataType.array(withNames(type.element(), schema.getElementType()));
      case MAP -> DataType.map(type.child(0), withNames(type.child(1), schema.getValueType()));
      default -> type;
    };
  }

  @Override
  List<Field> columnsFor(DataType rows, @Nullable LogicalSchema schema, Session session) {
    return givenSchema(session)
        .map(AvroFiles::fieldsOf)
        .orElseGet(
            () ->
                withLegalNames(DataType.struct(super.columnsFor(rows, schema, session))).fields());
  }

  private DataType withLegalNames(DataType type) {
    return new DataType(
        type.kind(),
        type.precision(),
        type.scale(),
        type.fields().stream()
            .map(field -> new Field(legal(field.name()), withLegalNames(field.type())))
            .toList());
  }

  private String legal(String name) {
    if (name.contains("::") && !options.hasOption("doublecolons")) {
      throw new RafterException(
          "Avro does not allow the name '"
              + name
              + "'; rename the field, or use AvroStorage('', '-doublecolons')");
    }
    return name.replace("::", "__");
  }

  /** Pig stores a datetime as its milliseconds. */
  @Override
  DataType convertible(DataType rows) {
    return PigTypes.mapLeaves(
        rows,
        leaf ->
            leaf.kind().isTemporal()
                ? DataType.BIGINT
                : leaf.kind().isBigNumber() || leaf.kind() == Kind.DECIMAL
                    ? DataType.STRING
                    : leaf);
  }

  @Override
  FolderContents contents(StoreRequest request, List<Field> fields) {
    String namespace =
        options.hasOption("namespace") ? options.getOptionValue("namespace") + "." : "";
    try {
      Schema schema =
          givenSchema(request.session())
              .orElseGet(
                  () ->
                      AvroTypes.toAvro(
                          fields,
                          namespace + (schemaOrName.isEmpty() ? "pig_output" : schemaOrName)));
      return request.parts(new AvroSink(fields, schema.toString()), ".avro");
    } catch (AvroRuntimeException e) {
      throw RafterException.cannot("make an Avro schema", e);
    }
  }

  @Override
  String nameFor(int position) {
    return "pig_output_" + position;
  }
}
