package dev.rafter.pig.storage;

import dev.rafter.pig.script.Command;
import dev.rafter.planner.run.FolderContents;
import dev.rafter.planner.run.Session;
import dev.rafter.sdk.RafterException;
import dev.rafter.sdk.type.Field;
import dev.rafter.transforms.format.orc.OrcReader;
import dev.rafter.transforms.format.orc.OrcSink;
import dev.rafter.transforms.store.StoredFile;
import java.io.IOException;
import java.util.List;
import java.util.function.Supplier;
import org.apache.commons.cli.CommandLine;

/** OrcStorage. Of its options, those that only tune the file's layout are ignored. */
final class OrcFiles extends TypedFiles {
  private final CommandLine options;

  OrcFiles(Command command) {
    super(command);
    options =
        StorageOptions.parse(
            command,
            0,
            "c|compress=",
            "k|keepSingleFieldTuple",
            "s|stripeSize=",
            "r|rowIndexStride=",
            "b|bufferSize=",
            "p|blockPadding",
            "v|version=");
  }

  @Override
  Columns inspect(Supplier<List<StoredFile>> files, Session session) throws IOException {
    // Hive's files with no rows have no columns either.
    for (StoredFile file : files.get()) {
      List<Field> fields = OrcReader.schemaOf(file);
      if (!fields.isEmpty()) {
        return expect(fields, session);
      }
    }
    throw new RafterException("no file of " + command.subject() + " has a schema");
  }

  @Override
  Columns expect(List<Field> stored, Session session) {
    return new Columns(stored, new OrcReader(/* byPosition= */ true));
  }

  @Override
  FolderContents contents(StoreRequest request, List<Field> fields) {
    return request.parts(new OrcSink(fields, options.getOptionValue("compress", "ZLIB")), "");
  }

  @Override
  String nameFor(int position) {
    return "_col" + position;
  }

  @Override
  boolean unwrapsTuples() {
    return !options.hasOption("keepSingleFieldTuple");
  }
}
