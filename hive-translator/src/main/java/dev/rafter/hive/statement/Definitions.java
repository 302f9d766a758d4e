package dev.rafter.hive.statement;

import com.google.common.collect.Maps;
import dev.rafter.hive.grammar.HiveQlParser.AlterViewContext;
import dev.rafter.hive.grammar.HiveQlParser.CreateDatabaseContext;
import dev.rafter.hive.grammar.HiveQlParser.CreateTableContext;
import dev.rafter.hive.grammar.HiveQlParser.CreateViewContext;
import dev.rafter.hive.grammar.HiveQlParser.DropContext;
import dev.rafter.hive.grammar.HiveQlParser.DropDatabaseContext;
import dev.rafter.hive.grammar.HiveQlParser.LocationContext;
import dev.rafter.hive.grammar.HiveQlParser.QueryContext;
import dev.rafter.hive.grammar.HiveQlParser.TruncateContext;
import dev.rafter.hive.parse.FormatClauses;
import dev.rafter.hive.parse.Syntax;
import dev.rafter.hive.query.Environment;
import dev.rafter.hive.query.QueryTranslator;
import dev.rafter.planner.warehouse.TableChanges;
import dev.rafter.planner.warehouse.TableProperties;
import dev.rafter.planner.warehouse.Warehouse;
import dev.rafter.sdk.Locations;
import dev.rafter.sdk.RafterException;
import dev.rafter.sdk.table.Bucketing;
import dev.rafter.sdk.table.Database;
import dev.rafter.sdk.table.Format;
import dev.rafter.sdk.table.Storage;
import dev.rafter.sdk.table.TableColumn;
import dev.rafter.sdk.table.TableDescription;
import dev.rafter.sdk.table.TableName;
import dev.rafter.sdk.type.Field;
import dev.rafter.transforms.store.Store;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;

/** CREATE, DROP and TRUNCATE. */
record Definitions(Environment environment, Warehouse warehouse) {
  Definitions(Environment environment) {
    this(environment, environment.session().warehouse());
  }

  void createDatabase(CreateDatabaseContext statement) {
    String name = TableClauses.validName(Syntax.name(statement.name()));
    if (warehouse.catalog().database(name).isPresent()) {
      requireIf(statement.ifNotExists(), "the database '" + name + "' already exists");
      return;
    }
    String location =
        statement.location() != null
            ? location(statement.location())
            : Locations.child(warehouse.database(Database.DEFAULT).location(), name + ".db");
    Store.of(location).createFolder(location);
    warehouse
        .catalog()
        .createDatabase(new Database(name, location, TableClauses.comment(statement.comment())));
  }

  void dropDatabase(DropDatabaseContext statement) {
    String name = Syntax.name(statement.name());
    if (statement.ifExists() != null && warehouse.catalog().database(name).isEmpty()) {
      return;
    }
    String location = warehouse.database(name).location();
    List<String> tables = warehouse.catalog().tables(name);
    if (name.equals(Database.DEFAULT)
        || ((!tables.isEmpty() || !warehouse.catalog().functions(name).isEmpty())
            && statement.cascade == null)) {
      throw new RafterException(
          name.equals(Database.DEFAULT)
              ? "the default database cannot be dropped"
              : "the database '"
                  + name
                  + "' has tables or functions; add CASCADE to drop them too");
    }
    tables.forEach(
        table ->
            TableChanges.drop(
                warehouse, warehouse.catalog().table(new TableName(name, table)).orElseThrow()));
    warehouse
        .catalog()
        .functions(name)
        .forEach(function -> warehouse.catalog().dropFunction(name, function));
    warehouse.catalog().dropDatabase(name);
    Store.of(location).deleteIfEmpty(location);
  }

  /**
   * The table to create, or empty if it exists and that is fine. {@code selected} are the columns
   * of its AS query.
   */
  Optional<TableDescription> describe(CreateTableContext statement, List<Field> selected) {
    TableName name = environment.name(statement.target);
    boolean temporary = statement.temporary != null;
    TableClauses.validName(name.table());
    warehouse.database(name.database());
    if (statement.handler != null) {
      throw Syntax.place(statement.handler).unsupported("STORED BY a storage handler");
    }
    if (temporary ? warehouse.isTemporary(name) : warehouse.catalog().table(name).isPresent()) {
      requireIf(statement.ifNotExists(), "the table " + name + " already exists");
      return Optional.empty();
    }
    List<TableColumn> keys = TableClauses.columns(statement.partitionColumns);
    List<TableColumn> columns =
        TableClauses.columns(
            statement.columnList().stream()
                .filter(list -> !list.equals(statement.partitionColumns))
                .findFirst()
                .orElse(null));
    if (statement.query() != null
        ? !columns.isEmpty() || !keys.isEmpty() || statement.model != null
        : statement.partitionNames != null) {
      throw new RafterException(
          "CREATE TABLE AS takes its columns from the query and only names its partition keys; other tables give each column a type");
    }
    if (statement.query() != null) {
      List<String> keyNames =
          statement.partitionNames == null
              ? List.of()
              : Syntax.names(statement.partitionNames.name());
      columns =
          selected.stream()
              .filter(field -> !keyNames.contains(field.name()))
              .map(TableColumn::of)
              .toList();
      keys =
          keyNames.stream()
              .map(
                  key ->
                      TableColumn.of(
                          selected.stream()
                              .filter(field -> field.name().equals(key))
                              .findFirst()
                              .orElseThrow(
                                  () ->
                                      new RafterException(
                                          "the query has no column '"
                                              + key
                                              + "' to partition by"))))
              .toList();
    }
    Format usual =
        statement.rowFormat() != null
            ? Format.TEXT
            : Format.named(
                environment.session().settings().text("hive.default.fileformat", "TEXTFILE"));
    Bucketing bucketing = TableClauses.bucketing(statement.bucketing());
    Map<String, String> properties = new TreeMap<>(Map.of("bucketing_version", "2"));
    if (statement.model != null) {
      TableDescription model = environment.table(statement.model);
      columns = model.storage().columns();
      keys = model.partitionKeys();
      bucketing = model.storage().bucketing();
      usual = model.view() ? usual : model.storage().format();
      properties.putAll(Maps.filterKeys(model.properties(), key -> key.startsWith("avro.schema.")));
    }
    if (statement.external != null) {
      properties.put("EXTERNAL", "TRUE");
    }
    if (temporary) {
      properties.put(TableProperties.TEMPORARY, "true");
    }
    if (statement.comment() != null) {
      properties.put("comment", TableClauses.comment(statement.comment()));
    }
    properties.putAll(Syntax.properties(statement.properties()));
    String location =
        statement.location() != null
            ? location(statement.location())
            : warehouse.defaultLocation(name, temporary);
    Storage storage =
        new Storage(
            location,
            columns,
            FormatClauses.format(statement.fileFormat(), statement.rowFormat(), usual),
            bucketing);
    return Optional.of(
        TableClauses.settled(
            warehouse,
            new TableDescription(name, categoryOf(properties), storage, keys, properties, "")));
  }

  static TableDescription.Category categoryOf(Map<String, String> properties) {
    return Boolean.parseBoolean(properties.get("EXTERNAL"))
        ? TableDescription.Category.EXTERNAL_TABLE
        : TableDescription.Category.MANAGED_TABLE;
  }

  void createView(CreateViewContext statement) {
    Optional<TableDescription> existing = warehouse.find(environment.name(statement.tableName()));
    if (existing.isPresent() && statement.replace == null) {
      requireIf(statement.ifNotExists(), existing.get().name() + " already exists");
      return;
    }
    putView(
        environment.name(statement.tableName()),
        existing,
        Syntax.names(statement.name()),
        statement.query(),
        Syntax.properties(statement.properties()));
  }

  void alterView(AlterViewContext statement) {
    TableDescription view = environment.table(statement.tableName());
    putView(view.name(), Optional.of(view), List.of(), statement.query(), view.properties());
  }

  private void putView(
      TableName name,
      Optional<TableDescription> existing,
      List<String> names,
      QueryContext query,
      Map<String, String> given) {
    TableClauses.validName(name.table());
    warehouse.database(name.database());
    List<Field> fields =
        new QueryTranslator(
                new Environment(
                    environment.session(),
                    environment.database(),
                    Map.of(),
                    List.of(name),
                    new HashMap<>()))
            .translate(query)
            .fields();
    if (existing.isPresent() && !existing.get().view()) {
      throw new RafterException(name + " is a table, not a view");
    }
    if (!names.isEmpty() && names.size() != fields.size()) {
      throw new RafterException(
          names.size() + " names are given for " + fields.size() + " columns");
    }
    List<TableColumn> columns =
        IntStream.range(0, fields.size())
            .mapToObj(
                i ->
                    TableColumn.of(
                        names.isEmpty()
                            ? fields.get(i)
                            : new Field(names.get(i), fields.get(i).type())))
            .toList();
    Map<String, String> properties = new TreeMap<>(given);
    properties.put(Environment.VIEW_DATABASE, environment.database());
    TableDescription view =
        TableClauses.settled(
            warehouse,
            new TableDescription(
                name,
                TableDescription.Category.VIRTUAL_VIEW,
                new Storage("", columns, Format.TEXT, Bucketing.NONE),
                List.of(),
                properties,
                Syntax.source(query)));
    existing.ifPresentOrElse(
        old -> warehouse.catalog().alterTable(name, view),
        () -> TableChanges.create(warehouse, view));
  }

  /** As in Hive, dropping what is not there is no error. */
  void drop(DropContext statement) {
    warehouse
        .find(environment.name(statement.tableName()))
        .ifPresent(
            table -> {
              if (table.view() == Syntax.word(statement.kind).equals("VIEW")) {
                TableChanges.drop(warehouse, table);
              } else {
                requireIf(
                    statement.ifExists(),
                    table.name()
                        + " is a "
                        + (table.view() ? "view; use DROP VIEW" : "table; use DROP TABLE"));
              }
            });
  }

  void truncate(TruncateContext statement) {
    TableDescription table =
        TableProperties.requireSupported(environment.table(statement.tableName()));
    TableChanges.truncate(
        warehouse,
        table,
        new PartitionSpecs(environment, table).matching(statement.partitionSpec()));
  }

  private String location(LocationContext location) {
    return environment.session().resolve(Syntax.string(location.string()));
  }

  /** Fails unless the statement has its IF [NOT] EXISTS. */
  static void requireIf(@Nullable ParserRuleContext clause, String message) {
    if (clause == null) {
      throw new RafterException(message);
    }
  }
}
