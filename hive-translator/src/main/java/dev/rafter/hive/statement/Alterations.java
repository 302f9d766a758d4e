package dev.rafter.hive.statement;

import dev.rafter.catalog.Catalog;
import dev.rafter.hive.grammar.HiveQlParser.AddColumnsContext;
import dev.rafter.hive.grammar.HiveQlParser.AddPartitionsContext;
import dev.rafter.hive.grammar.HiveQlParser.AdviceContext;
import dev.rafter.hive.grammar.HiveQlParser.AlterContext;
import dev.rafter.hive.grammar.HiveQlParser.AlterationContext;
import dev.rafter.hive.grammar.HiveQlParser.ChangeColumnContext;
import dev.rafter.hive.grammar.HiveQlParser.ConcatenateContext;
import dev.rafter.hive.grammar.HiveQlParser.DropPartitionsContext;
import dev.rafter.hive.grammar.HiveQlParser.NameContext;
import dev.rafter.hive.grammar.HiveQlParser.RecoverPartitionsContext;
import dev.rafter.hive.grammar.HiveQlParser.RenamePartitionContext;
import dev.rafter.hive.grammar.HiveQlParser.RenameTableContext;
import dev.rafter.hive.grammar.HiveQlParser.SetBucketingContext;
import dev.rafter.hive.grammar.HiveQlParser.SetFileFormatContext;
import dev.rafter.hive.grammar.HiveQlParser.SetLocationContext;
import dev.rafter.hive.grammar.HiveQlParser.SetPropertiesContext;
import dev.rafter.hive.grammar.HiveQlParser.SetSerdeContext;
import dev.rafter.hive.grammar.HiveQlParser.SetSerdePropertiesContext;
import dev.rafter.hive.grammar.HiveQlParser.UnsetPropertiesContext;
import dev.rafter.hive.parse.FormatClauses;
import dev.rafter.hive.parse.Syntax;
import dev.rafter.hive.query.Environment;
import dev.rafter.planner.plan.Expressions;
import dev.rafter.planner.plan.Plans;
import dev.rafter.planner.run.Job;
import dev.rafter.planner.warehouse.TableChanges;
import dev.rafter.planner.warehouse.TableMoves;
import dev.rafter.planner.warehouse.TableProperties;
import dev.rafter.planner.warehouse.TableWrite;
import dev.rafter.planner.warehouse.Warehouse;
import dev.rafter.sdk.RafterException;
import dev.rafter.sdk.Suggestions;
import dev.rafter.sdk.table.Bucketing;
import dev.rafter.sdk.table.Format;
import dev.rafter.sdk.table.Storage;
import dev.rafter.sdk.table.TableColumn;
import dev.rafter.sdk.table.TableDescription;
import dev.rafter.sdk.table.TablePartition;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;

/** ALTER TABLE, apart from adding and dropping partitions. */
final class Alterations {
  private final Environment environment;
  private final Warehouse warehouse;
  private final TableDescription table;
  private final PartitionSpecs specs;
  private final AlterContext statement;

  Alterations(Environment environment, AlterContext statement) {
    this.environment = environment;
    this.warehouse = environment.session().warehouse();
    this.table = environment.table(statement.tableName());
    this.specs = new PartitionSpecs(environment, table);
    this.statement = statement;
  }

  void run() {
    AlterationContext change = statement.alteration();
    if (change instanceof RenameTableContext rename) {
      TableClauses.validName(environment.name(rename.tableName()).table());
      TableMoves.rename(warehouse, wholeTable(), environment.name(rename.tableName()));
    } else if (change instanceof SetPropertiesContext set) {
      changeProperties(properties -> properties.putAll(Syntax.properties(set.properties())));
    } else if (change instanceof UnsetPropertiesContext unset) {
      changeProperties(
          properties -> unset.string().forEach(key -> properties.remove(Syntax.string(key))));
    } else {
      TableProperties.requireSupported(table);
      changeData(change);
    }
  }

  private void changeData(AlterationContext change) {
    if (change instanceof AddPartitionsContext add) {
      new PartitionStatements(environment, wholeTable()).add(add);
    } else if (change instanceof DropPartitionsContext drop) {
      new PartitionStatements(environment, wholeTable()).drop(drop);
    } else if (change instanceof RecoverPartitionsContext) {
      new PartitionStatements(environment, wholeTable()).repair(true, "ADD");
    } else if (change instanceof RenamePartitionContext rename) {
      TableChanges.renamePartition(
          warehouse,
          table,
          specs.existing(statement.partitionSpec()),
          specs.complete(rename.partitionSpec()));
    } else if (change instanceof AdviceContext) {
      // Rafter records no keys, skew or times of access.
      return;
    } else if (change instanceof ConcatenateContext) {
      concatenate();
    } else if (change instanceof AddColumnsContext add) {
      List<TableColumn> given = TableClauses.columns(add.columnList());
      changeStorage(
          add.cascade != null,
          storage ->
              Syntax.word(add.kind).equals("ADD")
                  ? storage.withColumns(
                      Stream.concat(storage.columns().stream(), given.stream()).toList())
                  : replaceColumns(storage, given));
    } else if (change instanceof ChangeColumnContext column) {
      changeStorage(column.cascade != null, storage -> changeColumn(storage, column));
    } else {
      changeStorage(false, storage -> changeFiles(storage, change));
    }
  }

  private Storage changeFiles(Storage storage, AlterationContext change) {
    Format format = storage.format();
    if (change instanceof SetFileFormatContext set) {
      return storage.withFormat(
          FormatClauses.format(set.fileFormat(), null, format).withProperties(format.properties()));
    }
    if (change instanceof SetLocationContext set) {
      return storage.withLocation(
          environment.session().resolve(Syntax.string(set.location().string())));
    }
    if (change instanceof SetSerdeContext set) {
      return storage.withFormat(
          format
              .withSerde(Syntax.string(set.string()))
              .withProperties(Syntax.properties(set.properties())));
    }
    if (change instanceof SetSerdePropertiesContext set) {
      return storage.withFormat(format.withProperties(Syntax.properties(set.properties())));
    }
    return storage.withBucketing(
        TableClauses.bucketing(((SetBucketingContext) change).bucketing()));
  }

  private static Storage replaceColumns(Storage storage, List<TableColumn> columns) {
    if (columns.size() < storage.columns().size()) {
      refuseForOrc(storage, "dropped");
    }
    return storage.withColumns(columns);
  }

  private static void refuseForOrc(Storage storage, String change) {
    if (storage.format().serde().equals(Format.ORC.serde())) {
      throw new RafterException(
          "an ORC table's columns cannot be " + change + ": its files are read by position");
    }
  }

  private static Storage changeColumn(Storage storage, ChangeColumnContext change) {
    if (change.first != null || change.after != null) {
      refuseForOrc(storage, "moved");
    }
    List<TableColumn> columns = new ArrayList<>(storage.columns());
    int position = positionOf(change.old, columns);
    TableColumn old = columns.remove(position);
    TableColumn given = TableClauses.column(change.column());
    columns.add(
        change.first != null
            ? 0
            : change.after != null ? positionOf(change.after, columns) + 1 : position,
        change.column().comment() == null
            ? new TableColumn(given.name(), given.type(), old.comment())
            : given);
    UnaryOperator<String> renamed = name -> name.equals(old.name()) ? given.name() : name;
    Bucketing bucketing = storage.bucketing();
    return storage
        .withColumns(columns)
        .withBucketing(
            new Bucketing(
                bucketing.columns().stream().map(renamed).toList(),
                bucketing.count(),
                bucketing.sortedBy().stream()
                    .map(
                        key -> new Bucketing.SortColumn(renamed.apply(key.name()), key.ascending()))
                    .toList()));
  }

  private static int positionOf(NameContext name, List<TableColumn> columns) {
    List<String> names = TableColumn.names(columns);
    if (!names.contains(Syntax.name(name))) {
      throw Syntax.place(name)
          .error(
              "there is no column '"
                  + name.getText()
                  + "'"
                  + Suggestions.didYouMean(name.getText(), names));
    }
    return names.indexOf(Syntax.name(name));
  }

  private TableDescription wholeTable() {
    if (statement.partitionSpec() != null) {
      throw Syntax.place(statement.partitionSpec()).error("this change applies to a whole table");
    }
    return table;
  }

  private void changeProperties(Consumer<Map<String, String>> change) {
    Map<String, String> properties = new TreeMap<>(wholeTable().properties());
    change.accept(properties);
    TableDescription changed =
        table
            .withProperties(properties)
            .withCategory(table.view() ? table.category() : Definitions.categoryOf(properties));
    warehouse.catalogOf(table).alterTable(table.name(), TableClauses.settled(warehouse, changed));
  }

  /** Changes one partition, or the table and, if it cascades, all its partitions. */
  private void changeStorage(boolean cascades, UnaryOperator<Storage> change) {
    Catalog catalog = warehouse.catalogOf(table);
    if (statement.partitionSpec() != null) {
      TablePartition partition = specs.existing(statement.partitionSpec());
      catalog.putPartitions(
          table,
          List.of(
              partition.withStorage(
                  TableClauses.settled(
                          warehouse, table.withStorage(change.apply(partition.storage())))
                      .storage())));
      return;
    }
    TableDescription changed =
        TableClauses.settled(warehouse, table.withStorage(change.apply(table.storage())));
    catalog.alterTable(table.name(), changed);
    if (cascades && table.partitioned()) {
      catalog.putPartitions(
          changed,
          warehouse.partitions(changed, specs.matching(null)).stream()
              .map(
                  partition ->
                      partition.withStorage(
                          partition.storage().withColumns(changed.storage().columns())))
              .toList());
    }
  }

  /** Rewrites a partition from itself, in the table's format, into files of the usual size. */
  private void concatenate() {
    List<String> values = specs.existing(statement.partitionSpec()).values();
    RelNode rows =
        Plans.filter(environment.read(table).node(), specs.condition(statement.partitionSpec()));
    try (Job job = environment.session().newJob()) {
      job.insert(
          Plans.project(
              rows, Expressions.columns(rows).subList(0, table.storage().columns().size())),
          new TableWrite(table, values, TableWrite.Mode.OVERWRITE));
      job.run();
    }
  }
}
