package dev.rafter.planner.rule;

import com.google.common.primitives.Doubles;
import dev.rafter.planner.plan.Expressions;
import dev.rafter.planner.plan.Extend;
import dev.rafter.planner.plan.Plans;
import dev.rafter.planner.plan.RelTypes;
import dev.rafter.planner.plan.Scan;
import dev.rafter.planner.plan.SharedSource;
import dev.rafter.planner.plan.SourceSize;
import dev.rafter.planner.plan.Windowed;
import dev.rafter.sdk.type.DataType;
import dev.rafter.sdk.type.Field;
import dev.rafter.sdk.type.Layout;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Join;
import org.apache.calcite.rel.core.JoinInfo;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.util.ImmutableBitSet;

/** Guesses the sizes of a plan's nodes, from those of its sources. */
public final class Estimates {
  private static final double RANGE_SHARE = 0.4;
  private static final double EQUALITY_SHARE = 0.1;
  private static final double OTHER_SHARE = 0.5;
  private static final double ELEMENTS_PER_LIST = 4;
  private static final double MOST_ROWS = 1e18;

  /** A sample of sorted rows can miss all of those that pass. */
  private static final double MOST_SAMPLED_GAIN = 20;

  private final IdentityHashMap<RelNode, Double> rows = new IdentityHashMap<>();
  private final boolean trustsFilters;

  private Estimates(boolean trustsFilters) {
    this.trustsFilters = trustsFilters;
  }

  public static Estimates likely() {
    return new Estimates(true);
  }

  /**
   * Assumes that filters remove nothing, unless a sample shows otherwise. For choices where
   * guessing too low runs out of memory.
   */
  public static Estimates cautious() {
    return new Estimates(false);
  }

  /** False if a caller's collection is below the node, or anything else that has windows. */
  public static boolean isMeasured(RelNode node) {
    return !Windowed.varies(node)
        && Plans.nodesOf(node)
            .allMatch(
                below ->
                    !(below instanceof Scan scan)
                        || scan.source().size().basis() == SourceSize.Basis.MEASURED);
  }

  public double bytes(RelNode node) {
    return rows(node)
        * (1
            + IntStream.range(0, node.getRowType().getFieldCount())
                .mapToDouble(column -> width(node, column))
                .sum());
  }

  public double rows(RelNode node) {
    Double known = rows.get(node);
    if (known == null) {
      known = Doubles.constrainToRange(count(node), 1, MOST_ROWS);
      rows.put(node, known);
    }
    return known;
  }

  private double count(RelNode node) {
    if (node instanceof Scan scan) {
      return scan.source() instanceof SharedSource shared
          ? rows(shared.plan())
          : scan.source().size().rows();
    }
    double input = rows(node.getInput(0));
    if (node instanceof Filter filter) {
      double guess = share(filter.getCondition(), filter.getInput());
      if (filter.getInput() instanceof Scan scan && scan.passing().isPresent()) {
        Scan.Passing sampled = scan.passing().get();
        return input
            * (trustsFilters
                ? Math.max(sampled.likely(), guess / MOST_SAMPLED_GAIN)
                : sampled.atMost());
      }
      return input * guess;
    }
    if (node instanceof Aggregate aggregate) {
      return Math.min(
          input,
          aggregate.getGroupSet().asList().stream()
              .mapToDouble(key -> domain(aggregate.getInput(), key))
              .reduce(1, (a, b) -> a * b));
    }
    if (node instanceof Sort sort && sort.fetch != null) {
      return Math.min(input, RexLiteral.numberValue(sort.fetch).doubleValue());
    }
    if (node instanceof Extend extend && extend.extension() instanceof Extend.Unnest) {
      RexNode list = extend.arguments().get(0);
      return input
          * (Expressions.isConstant(list) && Expressions.valueOf(list) instanceof List<?> elements
              ? elements.size()
              : ELEMENTS_PER_LIST);
    }
    return node instanceof Join join
        ? joined(join)
        : node.getInputs().stream().mapToDouble(this::rows).sum();
  }

  private double joined(Join join) {
    double left = rows(join.getLeft());
    double right = rows(join.getRight());
    JoinInfo keys = join.analyzeCondition();
    if (!join.getJoinType().projectsRight()) {
      double matched =
          join.getJoinType() == JoinRelType.SEMI && !keys.pairs().isEmpty()
              ? right / domain(join.getLeft(), keys.leftKeys.get(0))
              : 1;
      return left
          * (trustsFilters ? Doubles.constrainToRange(matched, EQUALITY_SHARE, OTHER_SHARE) : 1);
    }
    // A key that equals one computed value filters as a constant would.
    if (trustsFilters
        && join.getJoinType() == JoinRelType.INNER
        && !keys.pairs().isEmpty()
        && (isTotal(join.getLeft()) || isTotal(join.getRight()))) {
      return left * right * EQUALITY_SHARE;
    }
    double domain =
        Expressions.conjuncts(join.getCondition()).stream()
            .filter(term -> term.isA(SqlKind.EQUALS) || term.isA(SqlKind.IS_NOT_DISTINCT_FROM))
            .mapToDouble(key -> keyDomain(join, Expressions.inputsOf(List.of(key))))
            .max()
            .orElse(1);
    return Math.max(
        left * right / domain,
        Math.max(
            join.getJoinType().generatesNullsOnRight() ? left : 0,
            join.getJoinType().generatesNullsOnLeft() ? right : 0));
  }

  /** A key may be computed from its columns. An equality within one side is not a key. */
  private double keyDomain(Join join, ImmutableBitSet columns) {
    int width = join.getLeft().getRowType().getFieldCount();
    if (columns.length() <= width || columns.nextSetBit(0) >= width) {
      return 1;
    }
    return columns.asList().stream()
        .mapToDouble(
            column ->
                column < width
                    ? domain(join.getLeft(), column)
                    : domain(join.getRight(), column - width))
        .min()
        .orElseThrow();
  }

  /** Whether a node is an aggregate with no keys, and so has one row. */
  public static boolean isTotal(RelNode node) {
    return node instanceof Project project
        ? isTotal(project.getInput())
        : node instanceof Aggregate aggregate && aggregate.getGroupCount() == 0;
  }

  /** The share of rows that meet a condition. */
  private double share(RexNode condition, RelNode input) {
    if (!trustsFilters || !(condition instanceof RexCall call)) {
      return 1;
    }
    DoubleStream parts = call.getOperands().stream().mapToDouble(operand -> share(operand, input));
    return switch (call.getKind()) {
      case AND -> parts.reduce(1, (a, b) -> a * b);
      case OR -> Math.min(1, parts.sum());
      case NOT -> Math.max(OTHER_SHARE, 1 - parts.sum());
      case NOT_EQUALS, IS_NOT_NULL -> 1 - EQUALITY_SHARE;
      case IS_NULL -> EQUALITY_SHARE;
      case EQUALS ->
          Expressions.inputsOf(List.of(call)).asList().stream()
              .findFirst()
              .flatMap(column -> origin(input, column))
              .map(origin -> origin.size().distinct().get(origin.field()))
              .map(distinct -> 1 / Math.max(1, distinct))
              .orElse(EQUALITY_SHARE);
      default -> call.isA(SqlKind.COMPARISON) ? RANGE_SHARE : OTHER_SHARE;
    };
  }

  /** How many values a column draws from. Without statistics, as many as its table has rows. */
  double domain(RelNode node, int column) {
    if (node instanceof Project project
        && Expressions.isConstant(project.getProjects().get(column))) {
      return 1;
    }
    return Math.max(
        1,
        origin(node, column)
            .map(
                origin ->
                    origin.size().distinct().getOrDefault(origin.field(), origin.size().rows()))
            .orElseGet(() -> rows(node)));
  }

  private double width(RelNode node, int column) {
    DataType type = RelTypes.of(Expressions.column(node, column));
    if (node instanceof Aggregate aggregate && type.layout() == Layout.LIST) {
      return bytes(aggregate.getInput()) / rows(node);
    }
    return origin(node, column)
        .filter(
            origin ->
                isVariable(type)
                    && isVariable(origin.scan().source().fields().get(origin.field()).type()))
        .map(Origin::variableWidth)
        .orElse(usualWidth(type));
  }

  private static boolean isVariable(DataType type) {
    return type.kind().isNested() || type.layout() == Layout.BYTES;
  }

  private static double usualWidth(DataType type) {
    double members = type.fields().stream().mapToDouble(field -> usualWidth(field.type())).sum();
    return switch (type.layout()) {
      case LONG, DOUBLE -> 8;
      case INT128 -> 16;
      case BYTES -> 20;
      case STRUCT -> members;
      case LIST -> members * ELEMENTS_PER_LIST;
    };
  }

  private record Origin(Scan scan, int field) {
    SourceSize size() {
      return scan.source().size();
    }

    /** An even share of what the row's fixed-width fields, at about six bytes each, leave over. */
    double variableWidth() {
      List<Field> fields = scan.source().fields();
      double variable =
          (double) fields.stream().filter(candidate -> isVariable(candidate.type())).count();
      return 4
          + Math.max(
              4,
              (size().bytes() / Math.max(1, size().rows()) - 6 * (fields.size() - variable))
                  / variable);
    }
  }

  /** The one source field that a column is computed from. */
  private static Optional<Origin> origin(RelNode node, int column) {
    if (node instanceof Scan scan) {
      int field = scan.columns().get(column);
      return scan.source() instanceof SharedSource shared
          ? origin(shared.plan(), field)
          : Optional.of(new Origin(scan, field));
    }

    RelNode input = node.getInput(0);
    int width = input.getRowType().getFieldCount();
    if (node instanceof Project project) {
      ImmutableBitSet used = Expressions.inputsOf(List.of(project.getProjects().get(column)));
      return used.cardinality() == 1 ? origin(input, used.nth(0)) : Optional.empty();
    }
    if (node instanceof Aggregate aggregate) {
      return column < aggregate.getGroupCount()
          ? origin(input, aggregate.getGroupSet().nth(column))
          : Optional.empty();
    }
    return column < width
        ? origin(input, column)
        : node instanceof Join join ? origin(join.getRight(), column - width) : Optional.empty();
  }
}
