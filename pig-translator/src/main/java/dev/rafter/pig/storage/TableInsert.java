package dev.rafter.pig.storage;

import com.google.common.base.Splitter;
import dev.rafter.pig.script.Command;
import dev.rafter.pig.translate.Relation;
import dev.rafter.pig.type.ForeignValues;
import dev.rafter.pig.type.PigTypes;
import dev.rafter.planner.plan.Expressions;
import dev.rafter.planner.plan.Nested;
import dev.rafter.planner.plan.Plans;
import dev.rafter.planner.warehouse.TableWrite;
import dev.rafter.sdk.RafterException;
import dev.rafter.sdk.Suggestions;
import dev.rafter.sdk.table.TableDescription;
import dev.rafter.sdk.type.DataType;
import dev.rafter.sdk.type.Field;
import dev.rafter.transforms.operator.Problems;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.pig.newplan.logical.relational.LogicalSchema;
import org.jspecify.annotations.Nullable;

/** What HCatStorer writes: rows in the table's order and types, and where they go. */
public record TableInsert(RelNode rows, TableWrite write) {
  /** Fields go to the columns of the same name. A column with no field is null. */
  public static TableInsert of(
      Command store, TableDescription table, Relation input, @Nullable LogicalSchema schema) {
    if (schema == null || input.open()) {
      throw new RafterException("HCatStorer needs a schema; give the fields names with AS");
    }
    if (table.view()) {
      throw new RafterException("cannot store into the view " + table.name());
    }
    Map<String, RexNode> values = new HashMap<>();
    for (int i = 0; i < schema.size(); i++) {
      String name = columnName(PigTypes.shortName(schema, i), table.fields(), "column", table);
      if (values.put(name, input.fields().get(i)) != null) {
        throw new RafterException("two fields would go to the column '" + name + "'");
      }
    }
    Map<String, String> fixed = partitionValues(store, table);
    List<Field> keys = table.partitionFields();
    List<String> leading =
        keys.stream().map(key -> fixed.get(key.name())).takeWhile(Objects::nonNull).toList();
    List<RexNode> columns = new ArrayList<>();
    for (Field column : table.dataFields()) {
      columns.add(
          convert(values.getOrDefault(column.name(), Expressions.nullOf(column.type())), column));
    }
    for (Field key : keys.subList(leading.size(), keys.size())) {
      RexNode value =
          fixed.containsKey(key.name())
              ? Nested.retype(Expressions.text(fixed.get(key.name())), DataType.BINARY)
              : values.get(key.name());
      if (value == null) {
        throw new RafterException(
            "the partition key '"
                + key.name()
                + "' needs a field of that name, or a value as in HCatStorer('"
                + key.name()
                + "=...')");
      }
      columns.add(convert(value, key));
    }
    return new TableInsert(
        Plans.project(input.node(), columns),
        new TableWrite(table, leading, TableWrite.Mode.APPEND));
  }

  /** Reads {@code key=value,key=value}. */
  private static Map<String, String> partitionValues(Command store, TableDescription table) {
    if (store.arguments().stream().skip(1).anyMatch(argument -> !argument.isBlank())) {
      throw RafterException.unsupported("HCatStorer with a schema or options");
    }
    Map<String, String> values = new HashMap<>();
    for (String pair :
        Splitter.on(',').omitEmptyStrings().trimResults().split(store.argument(0, ""))) {
      List<String> parts = Splitter.on('=').trimResults().splitToList(pair);
      if (parts.size() != 2 || parts.contains("")) {
        throw new RafterException(
            "expected key=value for a partition, not " + Problems.quote(pair));
      }
      values.put(
          columnName(parts.get(0), table.partitionFields(), "partition key", table), parts.get(1));
    }
    return values;
  }

  private static String columnName(
      String name, List<Field> candidates, String role, TableDescription table) {
    int index = Field.indexOf(candidates, name);
    if (index < 0) {
      throw new RafterException(
          table.name()
              + " has no "
              + role
              + " '"
              + name
              + "'"
              + Suggestions.didYouMean(name, Field.names(candidates)));
    }
    return candidates.get(index).name();
  }

  static RexNode convert(RexNode value, Field column) {
    try {
      return ForeignValues.fromPig(value, column.type());
    } catch (RafterException e) {
      throw new RafterException(
          "cannot store the column '" + column.name() + "': " + e.getMessage(), e);
    }
  }
}
