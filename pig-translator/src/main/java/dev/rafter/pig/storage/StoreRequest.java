package dev.rafter.pig.storage;

import dev.rafter.pig.script.Command;
import dev.rafter.pig.translate.Relation;
import dev.rafter.pig.user.Registrations;
import dev.rafter.planner.run.FolderContents;
import dev.rafter.planner.run.FolderWrite;
import dev.rafter.planner.run.Job;
import dev.rafter.planner.run.PartFiles;
import dev.rafter.planner.run.Session;
import dev.rafter.sdk.batch.Batch;
import java.util.Locale;
import java.util.function.Consumer;
import org.apache.beam.sdk.io.FileIO;
import org.apache.calcite.rel.RelNode;
import org.apache.pig.newplan.logical.relational.LogicalSchema;
import org.jspecify.annotations.Nullable;

/**
 * A STORE that is not into a table.
 *
 * @param schema null if Pig does not know it
 * @param fromReducers whether Pig would write from a reduce phase, which shows in the files' names
 */
public record StoreRequest(
    Registrations registered,
    Command command,
    Relation rows,
    @Nullable LogicalSchema schema,
    boolean fromReducers) {
  /** {@code mustBeNew} says that a folder at the location is an error. */
  public record Write(boolean mustBeNew, Consumer<Job> addTo) {
    static Write of(RelNode rows, FolderWrite write) {
      return new Write(!write.replaces(), job -> job.store(rows, write));
    }
  }

  public Write plan() {
    return switch (command.storage()) {
      case DELIMITED -> Write.of(rows.node(), TextFiles.store(this));
      case PARQUET, ORC, AVRO -> TypedFiles.of(command).store(this);
      case LINES, TABLE, CALLED -> CalledStorer.store(this);
    };
  }

  public String location() {
    return session().resolve(command.subject());
  }

  Session session() {
    return registered.session();
  }

  FolderContents parts(FileIO.Sink<Batch> sink, String ending) {
    return new PartFiles(
        sink,
        number ->
            String.format(Locale.ROOT, "part-%s-%05d%s", fromReducers ? "r" : "m", number, ending));
  }
}
