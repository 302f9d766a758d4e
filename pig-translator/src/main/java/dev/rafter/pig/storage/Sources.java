package dev.rafter.pig.storage;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Splitter;
import dev.rafter.pig.script.Command;
import dev.rafter.pig.translate.Relation;
import dev.rafter.pig.translate.RelationTranslator;
import dev.rafter.pig.type.Casts;
import dev.rafter.pig.type.ForeignValues;
import dev.rafter.pig.type.PigTypes;
import dev.rafter.pig.type.TupleFields;
import dev.rafter.pig.user.Registrations;
import dev.rafter.planner.plan.Expressions;
import dev.rafter.planner.plan.RelTypes;
import dev.rafter.planner.plan.Source;
import dev.rafter.planner.run.Session;
import dev.rafter.sdk.Locations;
import dev.rafter.sdk.RafterException;
import dev.rafter.sdk.table.TableDescription;
import dev.rafter.sdk.table.TableName;
import dev.rafter.transforms.operator.Problems;
import dev.rafter.transforms.store.Globs;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.pig.ResourceSchema;
import org.apache.pig.newplan.logical.relational.LogicalSchema;
import org.jspecify.annotations.Nullable;

/** Finds what each LOAD of a script reads: files, a table or a collection. */
public final class Sources implements RelationTranslator.Loader {
  private static final Set<Command.Storage> SELF_DESCRIBING =
      Set.of(Command.Storage.PARQUET, Command.Storage.ORC, Command.Storage.AVRO);

  private final Session session;
  private final Map<Command, Source> typed = new HashMap<>();

  private final Map<Command, CalledLoader> called = new HashMap<>();
  private final Map<Command, ResourceSchema> schemas = new HashMap<>();

  /** {@code collections} has an entry for each INPUT command. */
  public Sources(
      Registrations registered,
      List<Command> commands,
      Map<String, Source> collections,
      Function<Command, EarlierStore> stored) {
    this.session = registered.session();
    Map<String, Command> stores = new TreeMap<>();
    for (Command command : commands) {
      if (command.verb() == Command.Verb.INPUT) {
        addTyped(command, requireNonNull(collections.get(command.subject())));
      } else if (command.verb() == Command.Verb.LOAD && collections.containsKey(givenAt(command))) {
        addTyped(command, requireNonNull(collections.get(givenAt(command))));
      } else if (command.verb() == Command.Verb.LOAD) {
        command
            .place()
            .within(() -> prepare(registered, command, writerOf(command, stores), stored))
            .ifPresent(schema -> schemas.put(command, schema));
      } else if (command.verb() == Command.Verb.STORE && !command.subject().isEmpty()) {
        stores.put(command.place().within(() -> session.resolve(command.subject())), command);
      }
    }
  }

  private void addTyped(Command command, Source source) {
    typed.put(command, source);
    schemas.put(command, command.place().within(() -> PigTypes.toSchema(source.fields())));
  }

  /** The earlier STORE from which a LOAD takes its schema. */
  private Optional<Command> writerOf(Command load, Map<String, Command> stores) {
    return stores.entrySet().stream()
        .filter(store -> !load.subject().isEmpty() && beginsIn(load, store.getKey()))
        .map(Map.Entry::getValue)
        .findFirst();
  }

  private boolean beginsIn(Command load, String folder) {
    String first = LoadedFiles.patternsOf(load, session).get(0);
    return Locations.isWithin(first, folder)
        || (SELF_DESCRIBING.contains(load.storage())
            && Globs.matches(first, folder)
            && Globs.match(first).isEmpty());
  }

  /** Returns the schema that a loader of untyped rows has for them. */
  private Optional<ResourceSchema> prepare(
      Registrations registered,
      Command load,
      Optional<Command> writer,
      Function<Command, EarlierStore> stored) {
    Function<Predicate<Command>, Optional<Supplier<EarlierStore>>> writing =
        suits -> writer.filter(suits).map(store -> () -> stored.apply(store));
    switch (load.storage()) {
      case TABLE -> addTyped(load, tableSource(load));
      case PARQUET, ORC, AVRO ->
          addTyped(
              load,
              TypedFiles.of(load)
                  .source(writing.apply(store -> store.storage() == load.storage()), session));
      case DELIMITED, LINES -> {
        if (session.settings().get("textinputformat.record.delimiter").isPresent()) {
          return call(registered, load, Optional.empty());
        }
        if (load.storage() == Command.Storage.DELIMITED
            && writer.stream().allMatch(TextFiles::storesSchema)) {
          return TextFiles.schemaOf(load, writing.apply(store -> true), session);
        }
      }
      case CALLED -> {
        return call(registered, load, writing.apply(store -> true));
      }
    }
    return Optional.empty();
  }

  private Optional<ResourceSchema> call(
      Registrations registered, Command load, Optional<Supplier<EarlierStore>> writer) {
    CalledLoader loader = new CalledLoader(registered, load);
    called.put(load, loader);
    return loader.schema(writer);
  }

  /** Whether a LOAD reads the files that its location names. */
  public boolean readsFiles(Command load) {
    CalledLoader loader = called.get(load);
    return loader != null ? loader.readsFiles() : load.storage() != Command.Storage.TABLE;
  }

  /** The key of the collection that a test gives to a LOAD. No alias looks like it. */
  public static String givenAt(Command load) {
    return "at " + load.start();
  }

  private Source tableSource(Command load) {
    TableDescription table = table(load);
    if (table.view()) {
      throw RafterException.unsupported("HCatLoader on the view " + table.name());
    }
    return session.warehouse().source(table);
  }

  /** The table that a LOAD or STORE names. */
  public TableDescription table(Command command) {
    return session.warehouse().table(tableName(command));
  }

  public static TableName tableName(Command command) {
    List<String> parts = Splitter.on('.').splitToList(command.subject());
    if (parts.size() > 2 || parts.contains("")) {
      throw new RafterException(
          "expected a table, as in 'database.table', not " + Problems.quote(command.subject()));
    }
    return new TableName(parts.size() == 1 ? "default" : parts.get(0), parts.get(parts.size() - 1));
  }

  /** The schemas of the sources that have their own. */
  public Map<Command, ResourceSchema> schemas() {
    return schemas;
  }

  /** The paths or patterns that a LOAD reads. */
  public List<String> locations(Command load) {
    return load.storage() == Command.Storage.TABLE
        ? List.of(locationOf(table(load)))
        : called.containsKey(load) && load.subject().isEmpty()
            ? List.of()
            : LoadedFiles.patternsOf(load, session);
  }

  public String locationOf(TableDescription table) {
    return session.resolve(table.storage().location());
  }

  @Override
  public Relation stream(Command command, Relation input, @Nullable LogicalSchema schema) {
    return command.place().within(() -> StreamedRows.of(command, input, schema, session));
  }

  @Override
  public Relation load(Command command, String alias, @Nullable LogicalSchema schema) {
    CalledLoader loader = called.get(command);
    if (loader != null) {
      return command.place().within(() -> loader.load(alias, schema));
    }
    Source source = typed.get(command);
    if (source == null) {
      return command.place().within(() -> TextFiles.load(command, alias, schema, session));
    }
    return scan(source instanceof LoadedFiles files ? files.named(alias) : source, schema);
  }

  /** The rows of a source that has types of its own, as Pig's values. */
  public Relation scan(Source source, @Nullable LogicalSchema schema) {
    RelNode scan = session.plans().scan(source);
    List<RexNode> columns = Expressions.columns(scan).stream().map(ForeignValues::toPig).toList();
    // An AS clause may ask for other types.
    return Relation.of(
        scan,
        TupleFields.of(
            IntStream.range(0, columns.size())
                .mapToObj(
                    i ->
                        schema == null
                            ? columns.get(i)
                            : Casts.to(
                                columns.get(i),
                                PigTypes.of(schema.getField(i), RelTypes.of(columns.get(i)))))
                .toList()));
  }
}
