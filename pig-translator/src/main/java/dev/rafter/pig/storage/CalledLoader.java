package dev.rafter.pig.storage;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.rafter.pig.script.Command;
import dev.rafter.pig.translate.Relation;
import dev.rafter.pig.type.AnyValues;
import dev.rafter.pig.type.PigTypes;
import dev.rafter.pig.user.CacheFiles;
import dev.rafter.pig.user.LoaderCasts;
import dev.rafter.pig.user.LoaderSpec;
import dev.rafter.pig.user.Registrations;
import dev.rafter.pig.user.Scope;
import dev.rafter.planner.plan.Expressions;
import dev.rafter.planner.plan.Plans;
import dev.rafter.planner.plan.Scan;
import dev.rafter.planner.plan.Source;
import dev.rafter.planner.plan.SourceSize;
import dev.rafter.planner.run.Session;
import dev.rafter.sdk.Locations;
import dev.rafter.sdk.RafterException;
import dev.rafter.sdk.type.Field;
import dev.rafter.transforms.flow.Flow;
import dev.rafter.transforms.operator.Tuning;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.InputSplit;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.lib.input.FileInputFormat;
import org.apache.pig.LoadFunc;
import org.apache.pig.LoadMetadata;
import org.apache.pig.ResourceSchema;
import org.apache.pig.newplan.logical.relational.LogicalSchema;
import org.jspecify.annotations.Nullable;

/** A LOAD through a {@link LoadFunc} and its Hadoop input format. */
final class CalledLoader {
  private final Command command;
  private final Session session;
  private final LoaderSpec spec;

  CalledLoader(Registrations registered, Command command) {
    this.command = command;
    this.session = registered.session();
    this.spec = LoaderSpec.of(registered.code(), command);
    StorageClasses.require(Scope.forPlanning(spec.code(), spec.subject()), command);
  }

  /** An instance on the planning side, with a job and a context of its own. */
  private final class Planner {
    final Scope scope = Scope.forPlanning(spec.code(), spec.subject());
    final LoadFunc loader = spec.instantiate(scope);
    final Job job = scope.newJob();
    final String location =
        scope.call(
            () ->
                loader.relativeToAbsolutePath(
                    command.subject(), new Path(Locations.qualified(session.workingDirectory()))));

    @CanIgnoreReturnValue
    Optional<ResourceSchema> schema() {
      return schemaAt(location);
    }

    Optional<ResourceSchema> schemaAt(String place) {
      return loader instanceof LoadMetadata metadata
          ? scope.call(() -> Optional.ofNullable(metadata.getSchema(place, job)))
          : Optional.empty();
    }
  }

  /**
   * A loader that looks for a schema among files that the script has yet to write gets that of the
   * rows which will be written.
   */
  Optional<ResourceSchema> schema(Optional<Supplier<EarlierStore>> writer) {
    Planner planner = new Planner();
    if (writer.isEmpty()) {
      return planner.schema();
    }
    // What is there now is stale, so the loader is asked about a folder that is not there.
    try {
      return planner.schemaAt(planner.location + "-" + UUID.randomUUID());
    } catch (RafterException e) {
      return Optional.ofNullable(writer.get().get().schema()).map(ResourceSchema::new);
    }
  }

  /** False also if the loader cannot tell before its input is there. */
  boolean readsFiles() {
    Planner planner = new Planner();
    try {
      return planner.scope.call(
          () -> {
            planner.loader.setLocation(planner.location, planner.job);
            return planner.loader.getInputFormat() instanceof FileInputFormat
                && Arrays.stream(FileInputFormat.getInputPaths(planner.job))
                    .map(path -> Locations.normalize(path.toString()))
                    .toList()
                    .equals(LoadedFiles.patternsOf(command, session));
          });
    } catch (RafterException e) {
      return false;
    }
  }

  Relation load(String alias, @Nullable LogicalSchema schema) {
    if (schema == null) {
      return new Relation(
          session.plans().scan(new Rows(alias, PigTypes.openTuple(AnyValues.TYPE).fields())), true);
    }
    List<Field> fields = PigTypes.fieldsOf(schema, AnyValues.TYPE);
    if (!LoaderCasts.hasOwnCaster(spec)) {
      return new Relation(session.plans().scan(new Rows(alias, fields)), false);
    }
    RelNode raw =
        session
            .plans()
            .scan(
                new Rows(
                    alias,
                    fields.stream()
                        .map(field -> new Field(field.name(), AnyValues.TYPE))
                        .toList()));
    return new Relation(
        Plans.project(
            raw,
            IntStream.range(0, fields.size())
                .mapToObj(
                    i -> LoaderCasts.cast(spec, Expressions.column(raw, i), schema.getField(i)))
                .toList(),
            Field.names(fields)),
        false);
  }

  /** Its splits are made only when a job reads them, as an earlier job may write the input. */
  private final class Rows implements Source {
    private final String name;
    private final List<Field> fields;

    Rows(String name, List<Field> fields) {
      this.name = name;
      this.fields = fields;
    }

    @Override
    public String name() {
      return name;
    }

    @Override
    public List<Field> fields() {
      return fields;
    }

    @Override
    public List<String> locations() {
      return command.subject().isEmpty()
          ? List.of()
          : LoadedFiles.patternsOf(command, session).stream().map(LoadedFiles::rootOf).toList();
    }

    @Override
    public boolean canGrow() {
      return false;
    }

    @Override
    public Source narrow(List<RexNode> conditions) {
      return command.place().within(this::split);
    }

    private LoaderSplits split() {
      Planner planner = new Planner();
      // Loaders pass their schema to the workers as they work it out.
      planner.schema();
      planner.scope.show(planner.job.getConfiguration());
      List<InputSplit> splits = planner.scope.call(() -> splitsOf(planner));
      CacheFiles cacheFiles =
          CacheFiles.of(planner.scope.call(planner.loader::getCacheFiles), session);
      return new LoaderSplits(
          name,
          new LoaderWork.Reading(
              new LoaderSpec(planner.scope.code(), spec.constructor(), spec.signature()),
              planner.location,
              planner.scope.changesIn(planner.job.getConfiguration()),
              cacheFiles,
              fields),
          splits,
          planner.scope);
    }

    @SuppressWarnings("unchecked")
    private List<InputSplit> splitsOf(Planner planner) throws IOException, InterruptedException {
      planner.loader.setLocation(planner.location, planner.job);
      if (LoaderSplits.isCsv(spec) && command.argument(1, "").equalsIgnoreCase("YES_MULTILINE")) {
        // A split could start inside a quoted value.
        FileInputFormat.setMinInputSplitSize(planner.job, Long.MAX_VALUE);
      }
      return planner.loader.getInputFormat().getSplits(planner.job);
    }

    @Override
    public SourceSize size() {
      return narrow(List.of()).size();
    }

    @Override
    public Flow flow(List<Integer> columns, List<Scan.KeyFilter> keyFilters, Tuning tuning) {
      return narrow(List.of()).flow(columns, keyFilters, tuning);
    }
  }
}
