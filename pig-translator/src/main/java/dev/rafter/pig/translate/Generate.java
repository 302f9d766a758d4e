package dev.rafter.pig.translate;

import static java.util.Objects.requireNonNull;

import dev.rafter.pig.script.Operators;
import dev.rafter.pig.type.TupleFields;
import dev.rafter.planner.plan.Expressions;
import dev.rafter.planner.plan.ListStep;
import dev.rafter.planner.plan.Meaning;
import dev.rafter.planner.plan.Plans;
import dev.rafter.planner.plan.RelTypes;
import dev.rafter.planner.plan.StatefulFunction;
import dev.rafter.sdk.type.Kind;
import dev.rafter.sdk.type.Layout;
import dev.rafter.transforms.operator.Explode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.apache.pig.newplan.logical.expression.LogicalExpression;
import org.apache.pig.newplan.logical.relational.LOForEach;
import org.apache.pig.newplan.logical.relational.LOGenerate;
import org.apache.pig.newplan.logical.relational.LogicalSchema;
import org.jspecify.annotations.Nullable;

/** FOREACH's GENERATE, with FLATTEN. */
final class Generate {
  private static final Explode FLATTEN = new Explode(true, false);

  private RelNode rows;

  private Generate(RelNode rows) {
    this.rows = rows;
  }

  static Relation translate(LOForEach forEach, RelNode input, ExpressionTranslator expressions) {
    Generate generate = new Generate(input);
    Map<LogicalExpression, RexNode> items = generate.beforeUnnesting(forEach, expressions);
    TupleFields fields =
        fields(forEach, expressions, item -> requireNonNull(items.get(item)), generate::unnest);
    LogicalSchema schema = Operators.schemaOf(forEach);
    if (schema == null || fields.open() || schema.size() != fields.known().size()) {
      return Relation.of(generate.rows, fields);
    }
    return new Relation(
        Plans.project(
            generate.rows,
            fields.known(),
            schema.getFields().stream().<@Nullable String>map(field -> field.alias).toList()),
        false);
  }

  /**
   * The items that are single values. If rows will be repeated, those that call a user's function
   * or aggregate a bag become columns first, so that they are computed once for each input row.
   */
  private Map<LogicalExpression, RexNode> beforeUnnesting(
      LOForEach forEach, ExpressionTranslator expressions) {
    LOGenerate generate = (LOGenerate) forEach.getInnerPlan().getSinks().get(0);
    Map<LogicalExpression, RexNode> items = new LinkedHashMap<>();
    boolean repeats = false;
    for (int i = 0; i < generate.getOutputPlans().size(); i++) {
      LogicalExpression item = Operators.rootOf(generate.getOutputPlans().get(i));
      if (expressions.expansion(item).isEmpty()) {
        RexNode value = expressions.translate(item);
        items.put(item, value);
        repeats |= generate.getFlattenFlags()[i] && RelTypes.of(value).layout() == Layout.LIST;
      }
    }
    List<RexNode> early =
        repeats ? items.values().stream().filter(Generate::isCostly).toList() : List.of();
    if (!early.isEmpty()) {
      List<RexNode> columns = Expressions.columns(rows);
      rows = Plans.project(rows, Stream.concat(columns.stream(), early.stream()).toList());
      items.replaceAll(
          (item, value) ->
              early.contains(value)
                  ? Expressions.column(rows, columns.size() + early.indexOf(value))
                  : value);
    }
    return items;
  }

  private static boolean isCostly(RexNode value) {
    return value instanceof RexCall call
        && (StatefulFunction.isCall(call)
            || Meaning.of(call, Meaning.OverList.class)
                .filter(over -> over.step() instanceof ListStep.Reduce)
                .isPresent()
            || call.getOperands().stream().anyMatch(Generate::isCostly));
  }

  /** Repeats the rows for the elements of a list, and returns the element. */
  private RexNode unnest(RexNode list) {
    int width = rows.getRowType().getFieldCount();
    rows = Plans.unnest(rows, list, FLATTEN);
    return Expressions.column(rows, width);
  }

  static TupleFields fields(
      LOForEach forEach, ExpressionTranslator expressions, UnaryOperator<RexNode> unnest) {
    return fields(forEach, expressions, expressions::translate, unnest);
  }

  private static TupleFields fields(
      LOForEach forEach,
      ExpressionTranslator expressions,
      Function<LogicalExpression, RexNode> values,
      UnaryOperator<RexNode> unnest) {
    LOGenerate generate = (LOGenerate) forEach.getInnerPlan().getSinks().get(0);
    TupleFields all = TupleFields.of(List.of());
    for (int i = 0; i < generate.getOutputPlans().size(); i++) {
      LogicalExpression item = Operators.rootOf(generate.getOutputPlans().get(i));
      boolean flattens = generate.getFlattenFlags()[i];
      TupleFields fields =
          expressions
              .expansion(item)
              .orElseGet(
                  () ->
                      flattens
                          ? flatten(values.apply(item), unnest)
                          : TupleFields.of(List.of(values.apply(item))));
      LogicalSchema declared =
          generate.getUserDefinedSchema() == null ? null : generate.getUserDefinedSchema().get(i);
      all =
          all.concat(
              declared == null
                  ? fields
                  : fitted(fields, declared, generate.getOutputPlanSchemas() != null));
    }
    return all;
  }

  /** An AS clause fixes the width of fields whose number Pig does not know. */
  private static TupleFields fitted(TupleFields fields, LogicalSchema declared, boolean hasSchema) {
    return hasSchema && (fields.open() || fields.known().size() != declared.size())
        ? fields.range(0, declared.size())
        : fields;
  }

  private static TupleFields flatten(RexNode value, UnaryOperator<RexNode> unnest) {
    Kind kind = RelTypes.of(value).kind();
    if (!kind.isNested()) {
      return TupleFields.of(List.of(value));
    }
    return TupleFields.ofTuple(kind == Kind.STRUCT ? value : unnest.apply(value))
        .withNullForNoRest();
  }
}
