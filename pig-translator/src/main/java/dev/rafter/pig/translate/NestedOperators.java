package dev.rafter.pig.translate;

import static java.util.Objects.requireNonNull;

import dev.rafter.pig.front.PigPlan;
import dev.rafter.pig.script.Operators;
import dev.rafter.pig.type.TupleFields;
import dev.rafter.planner.plan.Expressions;
import dev.rafter.planner.plan.ListStep;
import dev.rafter.planner.plan.Nested;
import dev.rafter.sdk.RafterException;
import dev.rafter.transforms.sort.RowOrder;
import java.util.List;
import org.apache.calcite.rex.RexNode;
import org.apache.pig.newplan.logical.relational.LOCross;
import org.apache.pig.newplan.logical.relational.LODistinct;
import org.apache.pig.newplan.logical.relational.LOFilter;
import org.apache.pig.newplan.logical.relational.LOForEach;
import org.apache.pig.newplan.logical.relational.LOInnerLoad;
import org.apache.pig.newplan.logical.relational.LOLimit;
import org.apache.pig.newplan.logical.relational.LOSort;
import org.apache.pig.newplan.logical.relational.LogicalRelationalOperator;

/** Translates the operators in a FOREACH block to steps over the row's bags. */
final class NestedOperators {
  private NestedOperators() {}

  static RexNode translate(
      PigPlan plan, LogicalRelationalOperator operator, ExpressionTranslator row) {
    if (operator instanceof LOInnerLoad load) {
      return row.translate(load.getProjection());
    }
    List<RexNode> inputs =
        Operators.inputsOf(operator).stream().map(input -> translate(plan, input, row)).toList();
    return plan.within(
        operator,
        () -> operator instanceof LOCross ? cross(inputs) : step(operator, inputs.get(0), row));
  }

  private static RexNode cross(List<RexNode> bags) {
    NestedProduct product = new NestedProduct(bags.get(0));
    TupleFields fields = TupleFields.ofEach(bags.get(0));
    for (RexNode bag : bags.subList(1, bags.size())) {
      fields = fields.concat(TupleFields.ofTuple(product.times(bag)));
    }
    return Expressions.onlyIf(
        Expressions.and(bags.stream().map(Expressions::isNotNull).toList()),
        product.generate(fields));
  }

  private static RexNode step(
      LogicalRelationalOperator operator, RexNode bag, ExpressionTranslator row) {
    ExpressionTranslator tuple = row.inside(bag);
    if (operator instanceof LOFilter filter) {
      return Nested.over(
          bag, new ListStep.Keep(), List.of(tuple.condition(filter.getFilterPlan())));
    }
    if (operator instanceof LODistinct) {
      return Nested.over(bag, new ListStep.Distinct(), List.of());
    }
    if (operator instanceof LOSort sort) {
      List<RexNode> keys = Ordering.values(sort.getSortColPlans(), tuple);
      return Nested.over(
          bag,
          new ListStep.Order(
              new RowOrder(Ordering.keys(keys.size(), Ordering.directions(sort), i -> i))),
          keys);
    }
    if (operator instanceof LOLimit limit) {
      RexNode count = Ordering.count(limit, row);
      return Expressions.isConstant(count)
          ? Nested.over(
              bag, new ListStep.First((Long) requireNonNull(Expressions.valueOf(count))), List.of())
          : Nested.over(bag, new ListStep.UpTo(), List.of(count));
    }
    if (operator instanceof LOForEach forEach) {
      NestedProduct product = new NestedProduct(bag);
      return product.generate(Generate.fields(forEach, tuple, product::times));
    }
    throw RafterException.unsupported("a nested " + RelationTranslator.keywordOf(operator));
  }
}
