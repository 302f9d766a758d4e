package dev.rafter.pig.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rafter.pig.script.Command;
import dev.rafter.pig.translate.Relation;
import dev.rafter.pig.type.Casts;
import dev.rafter.pig.type.PigText;
import dev.rafter.pig.type.PigTypes;
import dev.rafter.pig.type.TupleFields;
import dev.rafter.planner.plan.Expressions;
import dev.rafter.planner.run.FolderContents;
import dev.rafter.planner.run.FolderWrite;
import dev.rafter.planner.run.Session;
import dev.rafter.sdk.RafterException;
import dev.rafter.sdk.Settings;
import dev.rafter.sdk.type.DataType;
import dev.rafter.sdk.type.Field;
import dev.rafter.transforms.format.TableFormats;
import dev.rafter.transforms.format.text.DelimitedDecoder;
import dev.rafter.transforms.format.text.LineDecoder;
import dev.rafter.transforms.format.text.RaggedDecoder;
import dev.rafter.transforms.format.text.TextReader;
import dev.rafter.transforms.format.text.TextSink;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.beam.sdk.io.Compression;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.pig.ResourceSchema;
import org.apache.pig.impl.util.Utils;
import org.apache.pig.newplan.logical.relational.LogicalSchema;
import org.jspecify.annotations.Nullable;

/** LOAD and STORE with PigStorage, and LOAD with TextLoader. */
final class TextFiles {
  private TextFiles() {}

  /** The schema that PigStorage has stored with the files, if it is to be used. */
  static Optional<ResourceSchema> schemaOf(
      Command load, Optional<Supplier<EarlierStore>> writer, Session session) {
    StorageOptions options = StorageOptions.of(load);
    if (options.schemaFile() == SchemaFile.Use.NEVER) {
      return Optional.empty();
    }
    Optional<ResourceSchema> schema =
        writer.isPresent()
            ? Optional.ofNullable(writer.get().get().schema()).map(ResourceSchema::new)
            : SchemaFile.read(LoadedFiles.patternsOf(load, session));
    if (schema.isEmpty() && options.schemaFile() == SchemaFile.Use.ALWAYS) {
      throw new RafterException("there is no " + SchemaFile.NAME + " file for " + load.subject());
    }
    return options.tag() == StorageOptions.Tag.NONE
        ? schema
        : schema.map(
            stored -> Utils.getSchemaWithInputSourceTag(stored, "INPUT_FILE_" + options.tag()));
  }

  static boolean storesSchema(Command store) {
    return store.storage() == Command.Storage.DELIMITED
        && StorageOptions.of(store).schemaFile() == SchemaFile.Use.ALWAYS;
  }

  static Relation load(
      Command load, String alias, @Nullable LogicalSchema schema, Session session) {
    List<Field> declared =
        schema == null ? List.of(PigTypes.REST) : PigTypes.fieldsOf(schema, DataType.BINARY);
    BiFunction<List<Field>, LineDecoder, RelNode> scan =
        (fields, decoder) ->
            session
                .plans()
                .scan(
                    new LoadedFiles(
                        alias,
                        fields,
                        LoadedFiles.patternsOf(load, session),
                        TextReader.of(decoder),
                        load.place()));
    if (load.storage() == Command.Storage.LINES) {
      RelNode lines = scan.apply(List.of(new Field("line", DataType.BINARY)), new WholeLines());
      TupleFields line = TupleFields.of(Expressions.columns(lines));
      return Relation.of(lines, schema == null ? line : Casts.to(line, DataType.struct(declared)));
    }
    StorageOptions options = StorageOptions.of(load);
    byte delimiter = options.delimiter();
    LineDecoder decoder =
        schema == null
            ? new RaggedDecoder(delimiter)
            : new DelimitedDecoder(new PigDialect(delimiter));
    if (options.tag() == StorageOptions.Tag.NONE) {
      return new Relation(scan.apply(declared, decoder), schema == null);
    }
    List<Field> stored = schema == null ? declared : declared.subList(1, declared.size());
    RelNode tagged =
        scan.apply(
            Stream.concat(stored.stream(), Stream.of(new Field("file", DataType.BINARY))).toList(),
            new TaggedLines(decoder, options.tag()));
    RexNode tag = Expressions.column(tagged, stored.size());
    return Relation.of(
        tagged,
        TupleFields.of(List.of(schema == null ? tag : Casts.to(tag, declared.get(0).type())))
            .concat(
                TupleFields.of(
                    Expressions.columns(tagged).subList(0, stored.size()), schema == null)));
  }

  static FolderWrite store(StoreRequest request) {
    StorageOptions options = StorageOptions.of(request.command());
    Compression compression = compression(request.location(), request.session().settings());
    FolderContents parts =
        request.parts(
            new TextSink(
                PigText.delimited(options.delimiter()),
                request.rows().fields().type().fields(),
                compression,
                UTF_8.name(),
                0,
                0),
            compression.getSuggestedSuffix());
    LogicalSchema schema = request.schema();
    return new FolderWrite(
        request.location(),
        schema != null && storesSchema(request.command())
            ? new SchemaFile(parts, new ResourceSchema(schema), options.delimiter())
            : parts,
        options.overwrites());
  }

  /** As in Pig, the folder's name chooses the compression unless a setting does. */
  private static Compression compression(String folder, Settings settings) {
    if (settings.flag("output.compression.enabled", false)) {
      return TableFormats.compression(settings.text("output.compression.codec", "DefaultCodec"));
    }
    return folder.endsWith(".gz")
        ? Compression.GZIP
        : folder.endsWith(".bz2") || folder.endsWith(".bz")
            ? Compression.BZIP2
            : Compression.UNCOMPRESSED;
  }
}
