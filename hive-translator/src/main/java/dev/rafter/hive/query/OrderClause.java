package dev.rafter.hive.query;

import com.google.common.primitives.Ints;
import com.google.common.primitives.Longs;
import dev.rafter.hive.function.HiveCasts;
import dev.rafter.hive.function.HiveOperators;
import dev.rafter.hive.grammar.HiveQlParser.CteContext;
import dev.rafter.hive.grammar.HiveQlParser.ExpressionContext;
import dev.rafter.hive.grammar.HiveQlParser.OrderingContext;
import dev.rafter.hive.grammar.HiveQlParser.SortItemContext;
import dev.rafter.hive.grammar.HiveQlParser.SortItemsContext;
import dev.rafter.hive.grammar.HiveQlParser.SourceContext;
import dev.rafter.hive.parse.Syntax;
import dev.rafter.planner.plan.Expressions;
import dev.rafter.planner.plan.Extend;
import dev.rafter.planner.plan.Plans;
import dev.rafter.sdk.Settings;
import dev.rafter.sdk.type.DataType;
import dev.rafter.transforms.sort.RowOrder;
import dev.rafter.transforms.sort.SortKey;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;

/**
 * ORDER, DISTRIBUTE, SORT and CLUSTER BY, and LIMIT. Without DISTRIBUTE BY, SORT BY sorts all rows,
 * which is one of the orders that it allows.
 *
 * @param keys over {@code values}
 * @param tasks how many tasks the script wants the rows in, or 0
 * @param count negative if there is no LIMIT
 */
record OrderClause(
    List<RexNode> values,
    List<SortKey> keys,
    List<RexNode> distribution,
    int tasks,
    long offset,
    long count) {
  static final OrderClause NONE = new OrderClause(List.of(), List.of(), List.of(), 0, 0, -1);

  private static final int MOST_TASKS = 1 << 14;

  static SortKey key(SortItemContext item, int column, Settings settings) {
    boolean descending = item.descending != null;
    boolean nullIsGreatest = settings.flag("hive.default.nulls.last", true);
    return new SortKey(
        column,
        !descending,
        item.nulls == null
            ? descending == nullIsGreatest
            : Syntax.word(item.nulls).equals("FIRST"));
  }

  /** A plain integer is a position among {@code selected}. */
  static OrderClause of(
      Environment environment,
      OrderingContext clause,
      List<RexNode> selected,
      Function<ExpressionContext, RexNode> translate) {
    Settings settings = environment.session().settings();
    SortItemsContext items =
        clause.orderBy() != null ? clause.orderBy().sortItems() : clause.sortItems();
    List<RexNode> distribution =
        Parentheses.keys(clause.expressions()).stream().map(translate).toList();
    List<RexNode> values = new ArrayList<>();
    List<SortKey> keys = new ArrayList<>();
    for (SortItemContext item : items == null ? List.<SortItemContext>of() : items.sortItem()) {
      Integer position =
          settings.flag("hive.orderby.position.alias", true)
              ? Ints.tryParse(item.expression().getText())
              : null;
      if (position != null && (position < 1 || position > selected.size())) {
        throw Syntax.place(item).error("there is no column at position " + position);
      }
      keys.add(key(item, values.size(), settings));
      values.add(
          position == null ? translate.apply(item.expression()) : selected.get(position - 1));
    }
    for (RexNode value : clause.cluster == null ? List.<RexNode>of() : distribution) {
      // Unlike SORT BY, Hive's CLUSTER BY always puts nulls first.
      keys.add(new SortKey(values.size(), true, true));
      values.add(value);
    }
    boolean arranges = clause.orderBy() == null && clause.count == null && isSubquery(clause);
    return new OrderClause(
        values,
        keys,
        arranges ? distribution : List.of(),
        arranges && (items != null || !distribution.isEmpty()) ? reducers(settings) : 0,
        clause.offset == null ? 0 : Syntax.integer(clause.offset),
        clause.count == null ? -1 : Syntax.integer(clause.count));
  }

  /** A statement's own rows go to a sink, which lays its files out by itself. */
  private static boolean isSubquery(ParserRuleContext node) {
    ParserRuleContext parent = node.getParent();
    return parent != null
        && (parent instanceof SourceContext || parent instanceof CteContext || isSubquery(parent));
  }

  private static int reducers(Settings settings) {
    long older = settings.number("mapred.reduce.tasks", 0, -1, Integer.MAX_VALUE);
    return (int)
        Longs.constrainToRange(
            settings.number("mapreduce.job.reduces", older, -1, Integer.MAX_VALUE), 0, MOST_TASKS);
  }

  /** For a clause that sees only the columns of {@code rows}. */
  static Relation apply(Environment environment, Relation rows, OrderingContext clause) {
    Scope scope = Scope.of(rows, null);
    OrderClause order =
        of(
            environment,
            clause,
            scope.values(),
            key -> ExpressionTranslator.simple(environment, scope, key));
    return Relation.of(
        order.apply(
            Plans.project(
                rows.node(),
                Stream.concat(scope.values().stream(), order.inputs().stream()).toList()),
            0,
            rows.width()),
        "",
        rows.columnNames());
  }

  /** The values that it needs beside the selected ones. */
  List<RexNode> inputs() {
    return Stream.concat(values.stream(), distribution.stream()).toList();
  }

  /**
   * The first {@code width} columns of {@code rows}, whose others are the {@link #inputs}. LIMIT
   * counts apart for each value of the first {@code keyCount} columns.
   */
  RelNode apply(RelNode rows, int keyCount, int width) {
    List<RexNode> columns = Expressions.columns(rows);
    List<SortKey> order =
        keys.stream()
            .map(key -> new SortKey(key.column() + width, key.ascending(), key.nullsFirst()))
            .toList();
    RelNode result;
    if (keyCount > 0) {
      result =
          count < 0
              ? rows
              : limitEach(Windowed.numbered(rows, columns.subList(0, keyCount), order));
    } else if (!distribution.isEmpty() || tasks == 1) {
      List<RexNode> arguments =
          Stream.concat(
                  columns.subList(width, width + values.size()).stream(),
                  columns.subList(width + values.size(), columns.size()).stream()
                      .map(HiveCasts::asKey))
              .toList();
      result =
          new Extend(
              rows,
              arguments,
              new Extend.Arranging(
                  IntStream.range(values.size(), arguments.size()).boxed().toList(),
                  new RowOrder(keys),
                  tasks),
              List.of());
    } else {
      RelNode sorted = order.isEmpty() ? rows : Plans.sort(rows, order);
      result = count < 0 ? sorted : Plans.limit(sorted, offset, count);
    }
    return result.getRowType().getFieldCount() == width
        ? result
        : Plans.project(result, columns.subList(0, width));
  }

  private RelNode limitEach(RelNode numbered) {
    RexNode number = Expressions.column(numbered, numbered.getRowType().getFieldCount() - 1);
    return Plans.filter(
        numbered,
        Expressions.and(
            List.of(
                HiveOperators.compare(">", number, Expressions.constant(DataType.BIGINT, offset)),
                HiveOperators.compare(
                    "<=", number, Expressions.constant(DataType.BIGINT, offset + count)))));
  }
}
