package dev.rafter.hive.function;

import dev.rafter.hive.bridge.Bridge;
import dev.rafter.hive.bridge.Generated;
import dev.rafter.hive.bridge.Role;
import dev.rafter.planner.plan.Calls;
import dev.rafter.planner.plan.Expressions;
import dev.rafter.planner.plan.Nested;
import dev.rafter.planner.plan.Plans;
import dev.rafter.planner.plan.RelTypes;
import dev.rafter.sdk.RafterException;
import dev.rafter.sdk.Suggestions;
import dev.rafter.sdk.type.DataType;
import dev.rafter.sdk.type.Field;
import dev.rafter.sdk.type.Kind;
import dev.rafter.transforms.operator.Explode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;

/** Functions that give any number of rows for a row. Rafter's own unnest a list of those rows. */
public final class TableFunctions {
  static final Set<String> NAMES = Set.of("explode", "posexplode", "inline", "stack", "json_tuple");

  private TableFunctions() {}

  /** Fails unless the name is a table function's. */
  public static void check(Functions functions, String name) {
    Role role =
        functions
            .roleOf(name)
            .orElseThrow(
                () ->
                    RafterException.unsupported(
                        "the table function " + name,
                        Suggestions.didYouMean(name, functions.names()) + Bridge.hint()));
    if (role != Role.TABLE) {
      throw new RafterException(name + " is not a table function");
    }
  }

  /** With {@code outer}, a row for which the function gives nothing is kept, beside nulls. */
  public static Generated apply(RelNode input, Arguments call, boolean outer) {
    check(call.functions(), call.function());
    return call.functions()
        .plan(call, () -> own(input, call, outer), bridged -> bridged.table(input, outer));
  }

  private static Generated own(RelNode input, Arguments call, boolean outer) {
    RexNode list =
        switch (call.function()) {
          case "stack" -> stack(call);
          case "json_tuple" -> jsonTuple(call);
          case "explode" -> call.counting(1, 1).ofKind(0, Kind.ARRAY, Kind.MAP);
          default -> call.counting(1, 1).ofKind(0, Kind.ARRAY);
        };
    RelNode exploded = Plans.unnest(input, list, new Explode(outer, outer));
    int width = input.getRowType().getFieldCount();
    RexNode element = Expressions.column(exploded, width);
    List<RexNode> columns = new ArrayList<>(Expressions.columns(input));
    List<String> names;
    if (call.function().equals("posexplode")) {
      columns.addAll(List.of(Expressions.column(exploded, width + 1), element));
      names = List.of("pos", "val");
    } else if (call.function().equals("explode") && RelTypes.of(list).kind() == Kind.ARRAY) {
      columns.add(element);
      names = List.of("col");
    } else if (RelTypes.of(element).kind() == Kind.STRUCT) {
      columns.addAll(Nested.members(element));
      names = Field.names(RelTypes.of(element).fields());
    } else {
      throw new RafterException("inline takes an array of structs, not " + RelTypes.of(list));
    }
    return new Generated(Plans.project(exploded, columns), names);
  }

  private static DataType rowType(String prefix, List<DataType> types) {
    return DataType.struct(
        IntStream.range(0, types.size())
            .mapToObj(i -> new Field(prefix + i, types.get(i)))
            .toList());
  }

  private static RexNode stack(Arguments call) {
    int height = call.counting(2, Integer.MAX_VALUE).constantInteger(0, 0);
    List<RexNode> values = call.values().subList(1, call.size());
    if (height < 1 || height > values.size()) {
      throw new RafterException("stack needs a number of rows from 1 to that of its values");
    }
    int width = (values.size() + height - 1) / height;
    IntFunction<RexNode> cell =
        i -> i < values.size() ? values.get(i) : Expressions.nullOf(DataType.VOID);
    DataType row =
        rowType(
            "col",
            IntStream.range(0, width)
                .mapToObj(
                    column ->
                        HiveTypes.common(
                            IntStream.range(0, height)
                                .mapToObj(i -> RelTypes.of(cell.apply(i * width + column)))
                                .toList()))
                .toList());
    return Nested.list(
        DataType.array(row),
        IntStream.range(0, height)
            .mapToObj(
                i ->
                    Nested.struct(
                        row,
                        IntStream.range(0, width)
                            .mapToObj(
                                column ->
                                    HiveCasts.cast(
                                        cell.apply(i * width + column), row.child(column)))
                            .toList()))
            .toList());
  }

  private static RexNode jsonTuple(Arguments call) {
    call.counting(2, Integer.MAX_VALUE);
    return Calls.of(
        JsonFunctions.class,
        "tuple",
        DataType.array(rowType("c", Collections.nCopies(call.size() - 1, DataType.STRING))),
        IntStream.range(0, call.size())
            .mapToObj(i -> call.ofKind(i, Kind.STRING))
            .toArray(RexNode[]::new));
  }
}
