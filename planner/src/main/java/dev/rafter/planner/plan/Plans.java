package dev.rafter.planner.plan;

import dev.rafter.sdk.batch.Batch;
import dev.rafter.sdk.type.DataType;
import dev.rafter.sdk.type.Field;
import dev.rafter.transforms.operator.Explode;
import dev.rafter.transforms.sort.RowOrder;
import dev.rafter.transforms.sort.SortKey;
import java.math.BigDecimal;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.calcite.plan.RelOptCluster;
import org.apache.calcite.plan.hep.HepPlanner;
import org.apache.calcite.plan.hep.HepProgram;
import org.apache.calcite.rel.RelCollations;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.AggregateCall;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rel.hint.HintStrategyTable;
import org.apache.calcite.rel.hint.Hintable;
import org.apache.calcite.rel.hint.RelHint;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.logical.LogicalSort;
import org.apache.calcite.rel.logical.LogicalUnion;
import org.apache.calcite.rel.metadata.DefaultRelMetadataProvider;
import org.apache.calcite.rel.metadata.ProxyingMetadataHandlerProvider;
import org.apache.calcite.rel.metadata.RelMetadataQuery;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.util.ImmutableBitSet;
import org.jspecify.annotations.Nullable;

/** Builds plan nodes. Columns are known by position; their names serve only EXPLAIN. */
public final class Plans {
  private static final String LABEL = "label";

  private final RelOptCluster cluster;

  /** The nodes of one plan must all start from one instance. */
  public Plans() {
    cluster =
        RelOptCluster.create(new HepPlanner(HepProgram.builder().build()), Expressions.BUILDER);
    // The default provider compiles its handlers, which costs more at start-up than they save.
    cluster.setMetadataQuerySupplier(
        () ->
            new RelMetadataQuery(
                new ProxyingMetadataHandlerProvider(DefaultRelMetadataProvider.INSTANCE)));
    cluster.setHintStrategies(
        HintStrategyTable.builder().hintStrategy(LABEL, (hint, node) -> false).build());
  }

  public RelNode scan(Source source) {
    Field.checkCount(source.fields().size());
    return new Scan(cluster, source);
  }

  /** A scan that stands for a node, and keeps what the script asks of joins with it. */
  public static RelNode scanInPlaceOf(RelNode node, Source source) {
    Scan scan = new Scan(node.getCluster(), source);
    for (Scan.Hint hint : Scan.Hint.values()) {
      scan = isHinted(node, hint) ? scan.withHint(hint) : scan;
    }
    return scan;
  }

  /** One row, for a query with no FROM. */
  public RelNode oneRow() {
    List<Field> fields = List.of(new Field("one", DataType.INT));
    return scan(new ValuesSource(fields, Batch.of(Field.types(fields), List.of(List.of(1L)))));
  }

  public static RelNode project(RelNode input, List<RexNode> expressions) {
    List<String> names = input.getRowType().getFieldNames();
    return project(
        input,
        expressions,
        expressions.stream()
            .<@Nullable String>map(
                expression ->
                    expression instanceof RexInputRef column ? names.get(column.getIndex()) : null)
            .toList());
  }

  public static RelNode project(
      RelNode input, List<RexNode> expressions, List<? extends @Nullable String> names) {
    Field.checkCount(expressions.size());
    return LogicalProject.create(input, List.of(), expressions, names, Set.of());
  }

  public static RelNode filter(RelNode input, RexNode condition) {
    return condition.equals(Expressions.TRUE) ? input : LogicalFilter.create(input, condition);
  }

  /** The condition is over the left columns and then the right ones. */
  public static RelNode join(RelNode left, RelNode right, JoinRelType type, RexNode condition) {
    return LogicalJoin.create(
        left,
        right,
        List.of(),
        condition.equals(Expressions.TRUE) ? Expressions.BUILDER.makeLiteral(true) : condition,
        Set.of(),
        type);
  }

  /** The keys, then the measures. With no keys there is always one row. */
  public static RelNode aggregate(RelNode input, List<RexNode> keys, List<Measure> measures) {
    List<RexNode> arguments = measures.stream().map(Measure::argument).distinct().toList();
    List<RexNode> columns = Stream.concat(keys.stream(), arguments.stream()).toList();
    List<AggregateCall> calls =
        measures.stream()
            .map(measure -> measure.toCall(keys.size() + arguments.indexOf(measure.argument())))
            .toList();
    return LogicalAggregate.create(
        project(input, columns), List.of(), ImmutableBitSet.range(keys.size()), null, calls);
  }

  public static RelNode distinct(RelNode input) {
    return aggregate(input, Expressions.columns(input), List.of());
  }

  /** All rows of inputs that have the same types. */
  public static RelNode union(List<RelNode> inputs) {
    return inputs.size() == 1 ? inputs.get(0) : LogicalUnion.create(inputs, true);
  }

  public static RelNode sort(RelNode input, List<SortKey> keys) {
    Set<Integer> seen = new HashSet<>();
    return LogicalSort.create(
        input,
        RelCollations.of(
            keys.stream()
                .filter(key -> seen.add(key.column()))
                .map(
                    key ->
                        new RelFieldCollation(
                            key.column(),
                            key.ascending()
                                ? RelFieldCollation.Direction.ASCENDING
                                : RelFieldCollation.Direction.DESCENDING,
                            key.nullsFirst()
                                ? RelFieldCollation.NullDirection.FIRST
                                : RelFieldCollation.NullDirection.LAST))
                .toList()),
        null,
        null);
  }

  public static RowOrder orderOf(Sort sort) {
    return new RowOrder(
        sort.getCollation().getFieldCollations().stream()
            .map(
                key ->
                    new SortKey(
                        key.getFieldIndex(),
                        !key.getDirection().isDescending(),
                        key.nullDirection == RelFieldCollation.NullDirection.FIRST))
            .toList());
  }

  /** A limit on sorted rows, seen through any projections, becomes part of the sort: a top-N. */
  public static RelNode limit(RelNode input, long offset, long count) {
    if (input instanceof Project project) {
      return project.copy(project.getTraitSet(), List.of(limit(project.getInput(), offset, count)));
    }
    RexNode skipped = Expressions.BUILDER.makeBigintLiteral(BigDecimal.valueOf(offset));
    RexNode kept = Expressions.BUILDER.makeBigintLiteral(BigDecimal.valueOf(count));
    return input instanceof Sort sort && sort.fetch == null
        ? LogicalSort.create(sort.getInput(), sort.getCollation(), skipped, kept)
        : LogicalSort.create(input, RelCollations.EMPTY, skipped, kept);
  }

  /** The input's columns, then a value that is computed exactly once for each of its rows. */
  public static RelNode computed(RelNode input, RexNode value) {
    return new Extend(input, List.of(value), new Extend.Computed(), List.of(RelTypes.of(value)));
  }

  /** The input's columns, then an element of {@code list} and its position. */
  public static RelNode unnest(RelNode input, RexNode list, Explode explode) {
    return new Extend(
        input,
        List.of(list),
        new Extend.Unnest(explode),
        List.of(RelTypes.of(list).element(), DataType.INT));
  }

  /** Each row {@code count} times, followed by the number of the copy, from 0. */
  public static RelNode copies(RelNode input, int count) {
    RelNode repeated =
        unnest(
            input,
            Expressions.constant(
                DataType.array(DataType.INT), LongStream.range(0, count).boxed().toList()),
            new Explode(false, false));
    return project(
        repeated, Expressions.columns(repeated).subList(0, input.getRowType().getFieldCount() + 1));
  }

  /** Attaches a script's alias, for the name of the stage that computes the node. */
  public static RelNode labelled(RelNode node, String label) {
    if (node instanceof Scan scan) {
      return scan.labelled(label);
    }
    return node instanceof Hintable hintable
        ? hintable.attachHints(List.of(RelHint.builder(LABEL).hintOption(label).build()))
        : node;
  }

  /** A node that takes the place of others, with their labels. */
  public static RelNode labelledLike(RelNode node, Stream<RelNode> replaced) {
    List<String> own = labelsOf(node);
    return replaced
        .flatMap(old -> labelsOf(old).stream())
        .distinct()
        .filter(label -> !own.contains(label))
        .reduce(node, Plans::labelled, (first, second) -> second);
  }

  public static List<String> labelsOf(RelNode node) {
    if (node instanceof Scan scan) {
      return scan.labels();
    }
    return node instanceof Hintable hintable
        ? hintable.getHints().stream().map(hint -> hint.listOptions.get(0)).toList()
        : List.of();
  }

  /** Rebuilds a plan from its leaves up, giving each node to {@code rewrite}. */
  public static RelNode rewrite(RelNode node, UnaryOperator<RelNode> rewrite) {
    List<RelNode> inputs = node.getInputs().stream().map(input -> rewrite(input, rewrite)).toList();
    return rewrite.apply(
        inputs.equals(node.getInputs()) ? node : node.copy(node.getTraitSet(), inputs));
  }

  public static Stream<Source> sourcesOf(RelNode plan) {
    return nodesOf(plan).filter(Scan.class::isInstance).map(scan -> ((Scan) scan).source());
  }

  public static RelNode replaceSources(RelNode plan, UnaryOperator<Source> replace) {
    return rewrite(
        plan,
        node -> node instanceof Scan scan ? scan.withSource(replace.apply(scan.source())) : node);
  }

  public static Stream<RelNode> nodesOf(RelNode plan) {
    return Stream.concat(Stream.of(plan), plan.getInputs().stream().flatMap(Plans::nodesOf));
  }

  /** Marks a side of a join. The mark is on its scans, where no rule loses it. */
  public static RelNode hinted(RelNode side, Scan.Hint hint) {
    return rewrite(side, node -> node instanceof Scan scan ? scan.withHint(hint) : node);
  }

  public static boolean isHinted(RelNode side, Scan.Hint hint) {
    return nodesOf(side)
        .allMatch(node -> !(node instanceof Scan scan) || scan.hints().contains(hint));
  }
}
