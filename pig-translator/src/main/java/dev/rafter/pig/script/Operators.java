package dev.rafter.pig.script;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import dev.rafter.sdk.RafterException;
import java.util.ArrayList;
import java.util.List;
import org.apache.pig.impl.logicalLayer.FrontendException;
import org.apache.pig.newplan.DependencyOrderWalker;
import org.apache.pig.newplan.Operator;
import org.apache.pig.newplan.OperatorPlan;
import org.apache.pig.newplan.logical.expression.LogicalExpression;
import org.apache.pig.newplan.logical.expression.LogicalExpressionPlan;
import org.apache.pig.newplan.logical.expression.LogicalExpressionVisitor;
import org.apache.pig.newplan.logical.expression.ScalarExpression;
import org.apache.pig.newplan.logical.optimizer.AllExpressionVisitor;
import org.apache.pig.newplan.logical.relational.LOForEach;
import org.apache.pig.newplan.logical.relational.LOSplit;
import org.apache.pig.newplan.logical.relational.LOSplitOutput;
import org.apache.pig.newplan.logical.relational.LogicalRelationalOperator;
import org.apache.pig.newplan.logical.relational.LogicalSchema;
import org.apache.pig.newplan.logical.relational.LogicalSchema.LogicalFieldSchema;
import org.jspecify.annotations.Nullable;

/** Reads Pig's plans, whose own methods give null for no operators and throw checked exceptions. */
public final class Operators {
  private Operators() {}

  public static List<LogicalRelationalOperator> inputsOf(Operator relation) {
    return cast(relation.getPlan().getPredecessors(relation), LogicalRelationalOperator.class);
  }

  public static LogicalRelationalOperator inputOf(Operator relation) {
    return inputsOf(relation).get(0);
  }

  /** Pig gives operators with no alias a number. */
  public static boolean hasAlias(LogicalRelationalOperator relation) {
    return relation.getAlias() != null && !Character.isDigit(relation.getAlias().charAt(0));
  }

  public static List<LogicalExpression> operandsOf(LogicalExpression expression) {
    return cast(expression.getPlan().getSuccessors(expression), LogicalExpression.class);
  }

  public static LogicalExpression rootOf(LogicalExpressionPlan plan) {
    return (LogicalExpression) plan.getSources().get(0);
  }

  /** Null if Pig does not know the schema. */
  public static @Nullable LogicalSchema schemaOf(LogicalRelationalOperator relation) {
    return ask(relation::getSchema);
  }

  /** The schema of an alias in a FOREACH block. */
  public static @Nullable LogicalSchema nestedSchema(
      LogicalRelationalOperator relation, String alias) {
    if (relation instanceof LOSplitOutput || relation instanceof LOSplit) {
      return nestedSchema(inputOf(relation), alias);
    }
    if (relation instanceof LOForEach forEach) {
      for (LogicalRelationalOperator nested :
          cast(
              Lists.newArrayList(forEach.getInnerPlan().getOperators()),
              LogicalRelationalOperator.class)) {
        if (alias.equals(nested.getAlias())) {
          return schemaOf(nested);
        }
      }
    }
    throw new RafterException("there is no nested alias '" + alias + "'");
  }

  public static LogicalFieldSchema fieldOf(LogicalExpression expression) {
    return requireNonNullElse(
        ask(expression::getFieldSchema),
        new LogicalFieldSchema(null, null, org.apache.pig.data.DataType.BYTEARRAY));
  }

  public static List<ScalarExpression> scalarsIn(LOForEach forEach) {
    return Lists.newArrayList(
        Iterables.filter(
            requireNonNull(ask(() -> expressionsIn(forEach.getInnerPlan()))),
            ScalarExpression.class));
  }

  /** The expressions of a plan and of the plans nested in it. */
  public static List<LogicalExpression> expressionsIn(OperatorPlan plan) throws FrontendException {
    List<LogicalExpression> found = new ArrayList<>();
    new AllExpressionVisitor(plan, new DependencyOrderWalker(plan)) {
      @Override
      protected LogicalExpressionVisitor getVisitor(LogicalExpressionPlan expressions)
          throws FrontendException {
        expressions
            .getOperators()
            .forEachRemaining(expression -> found.add((LogicalExpression) expression));
        return new LogicalExpressionVisitor(expressions, new DependencyOrderWalker(expressions)) {};
      }
    }.visit();
    return found;
  }

  private static <T> List<T> cast(@Nullable List<Operator> operators, Class<T> kind) {
    return operators == null ? List.of() : operators.stream().map(kind::cast).toList();
  }

  private interface Question<T> {
    @Nullable T answer() throws FrontendException;
  }

  private static <T> @Nullable T ask(Question<T> question) {
    try {
      return question.answer();
    } catch (FrontendException e) {
      throw new RafterException(String.valueOf(e.getMessage()), e);
    }
  }
}
