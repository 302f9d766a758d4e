package dev.rafter.hive.statement;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.rafter.hive.grammar.HiveQlParser.BucketingContext;
import dev.rafter.hive.grammar.HiveQlParser.ColumnContext;
import dev.rafter.hive.grammar.HiveQlParser.ColumnListContext;
import dev.rafter.hive.grammar.HiveQlParser.CommentContext;
import dev.rafter.hive.parse.Syntax;
import dev.rafter.planner.warehouse.TableProperties;
import dev.rafter.planner.warehouse.Warehouse;
import dev.rafter.sdk.Locations;
import dev.rafter.sdk.RafterException;
import dev.rafter.sdk.Settings;
import dev.rafter.sdk.Suggestions;
import dev.rafter.sdk.table.Bucketing;
import dev.rafter.sdk.table.Storage;
import dev.rafter.sdk.table.TableColumn;
import dev.rafter.sdk.table.TableDescription;
import dev.rafter.sdk.type.DataType;
import dev.rafter.sdk.type.Field;
import dev.rafter.sdk.type.Kind;
import dev.rafter.transforms.format.TableFormats;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads the clauses that describe a table. */
final class TableClauses {
  private TableClauses() {}

  static List<TableColumn> columns(@Nullable ColumnListContext list) {
    List<ColumnContext> columns = list == null ? List.of() : list.column();
    Field.checkCount(columns.size());
    return columns.stream().map(TableClauses::column).toList();
  }

  static TableColumn column(ColumnContext column) {
    return new TableColumn(
        Syntax.name(column.name()),
        Syntax.type(column.type()).toString(),
        comment(column.comment()));
  }

  static String comment(@Nullable CommentContext comment) {
    return comment == null ? "" : Syntax.string(comment.string());
  }

  static Bucketing bucketing(@Nullable BucketingContext clause) {
    if (clause == null) {
      return Bucketing.NONE;
    }
    int count = Syntax.integer(clause.INTEGER().getSymbol());
    if (count < 1 || count > 100_000) {
      throw Syntax.place(clause).error("the number of buckets must be from 1 to 100000");
    }
    return new Bucketing(
        Syntax.names(clause.names().name()),
        count,
        clause.sortColumn().stream()
            .map(key -> new Bucketing.SortColumn(Syntax.name(key.name()), key.descending == null))
            .toList());
  }

  /** Checks a new or changed table, and gives it the columns that its serde dictates. */
  static TableDescription settled(Warehouse warehouse, TableDescription table) {
    Storage storage = table.storage();
    List<TableColumn> columns = storage.columns();
    if (!table.view()) {
      TableFormats formats = warehouse.formats(TableProperties.requireSupported(table));
      formats.reader(new Settings());
      columns =
          formats
              .declaredFields()
              .filter(
                  fields ->
                      !fields.stream()
                          .map(TableColumn::of)
                          .toList()
                          .equals(table.dataFields().stream().map(TableColumn::of).toList()))
              .map(fields -> fields.stream().map(TableColumn::of).toList())
              .orElse(columns);
    }
    if (TableFormats.holdsOnlyStrings(storage.format())) {
      columns =
          columns.stream()
              .map(
                  column ->
                      new TableColumn(column.name(), DataType.STRING.toString(), column.comment()))
              .toList();
    }
    if (columns.isEmpty()) {
      throw new RafterException("a table needs a column that is not a partition key");
    }
    List<String> names = TableColumn.names(columns);
    Set<String> seen = new HashSet<>();
    for (TableColumn column : Iterables.concat(columns, table.partitionKeys())) {
      if (!seen.add(column.name())) {
        throw new RafterException("there are two columns named '" + column.name() + "'");
      }
      if (!table.view() && DataType.parse(column.type()).holds(Kind::isInterval)) {
        throw RafterException.unsupported("a table with a column of type " + column.type());
      }
      if (!table.view() && column.type().equals(DataType.VOID.toString())) {
        throw new RafterException(
            "the column '" + column.name() + "' is a bare NULL; CAST it to a type");
      }
    }
    for (Field key : table.partitionFields()) {
      if (key.type().kind().isNested()
          || key.type().kind().isHiveOnly()
          || Locations.isHidden(key.name())) {
        throw new RafterException(
            "'"
                + key.name()
                + "' cannot be a partition key: it is nested or has a zone, or its folders would be hidden");
      }
    }
    for (String key :
        Iterables.concat(
            storage.bucketing().columns(),
            Lists.transform(storage.bucketing().sortedBy(), Bucketing.SortColumn::name))) {
      if (!names.contains(key)) {
        throw new RafterException(
            "there is no column '"
                + key
                + "' to bucket or sort by"
                + Suggestions.didYouMean(key, names));
      }
    }
    return table.withStorage(storage.withColumns(columns));
  }

  /** The name becomes a folder's, so it is held to what Hive allows. */
  static String validName(String name) {
    if (!name.matches("[a-z0-9][a-z0-9_]{0,127}")) {
      throw new RafterException(
          "'"
              + name
              + "' is not a valid name: use up to 128 letters, digits and underscores, and no underscore first");
    }
    return name;
  }
}
