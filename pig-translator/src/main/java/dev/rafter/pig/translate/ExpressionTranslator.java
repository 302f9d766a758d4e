package dev.rafter.pig.translate;

import dev.rafter.pig.front.PigPlan;
import dev.rafter.pig.function.Builtins;
import dev.rafter.pig.function.JavaCalls;
import dev.rafter.pig.script.Operators;
import dev.rafter.pig.type.BigDecimals;
import dev.rafter.pig.type.Canonical;
import dev.rafter.pig.type.Casts;
import dev.rafter.pig.type.PigTypes;
import dev.rafter.pig.type.PigValues;
import dev.rafter.pig.type.TupleFields;
import dev.rafter.pig.user.LoaderCasts;
import dev.rafter.planner.function.Arithmetic;
import dev.rafter.planner.plan.Calls;
import dev.rafter.planner.plan.Expressions;
import dev.rafter.planner.plan.Nested;
import dev.rafter.planner.plan.RelTypes;
import dev.rafter.sdk.RafterException;
import dev.rafter.sdk.type.DataType;
import dev.rafter.sdk.type.Kind;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.pig.impl.builtin.IdentityColumn;
import org.apache.pig.newplan.logical.expression.AndExpression;
import org.apache.pig.newplan.logical.expression.CastExpression;
import org.apache.pig.newplan.logical.expression.ConstantExpression;
import org.apache.pig.newplan.logical.expression.DereferenceExpression;
import org.apache.pig.newplan.logical.expression.EqualExpression;
import org.apache.pig.newplan.logical.expression.GreaterThanEqualExpression;
import org.apache.pig.newplan.logical.expression.GreaterThanExpression;
import org.apache.pig.newplan.logical.expression.LessThanEqualExpression;
import org.apache.pig.newplan.logical.expression.LessThanExpression;
import org.apache.pig.newplan.logical.expression.LogicalExpression;
import org.apache.pig.newplan.logical.expression.LogicalExpressionPlan;
import org.apache.pig.newplan.logical.expression.MapLookupExpression;
import org.apache.pig.newplan.logical.expression.NotEqualExpression;
import org.apache.pig.newplan.logical.expression.OrExpression;
import org.apache.pig.newplan.logical.expression.ProjectExpression;
import org.apache.pig.newplan.logical.expression.ScalarExpression;
import org.apache.pig.newplan.logical.expression.UserFuncExpression;
import org.apache.pig.newplan.logical.relational.LOGenerate;
import org.apache.pig.newplan.logical.relational.LOInnerLoad;
import org.apache.pig.newplan.logical.relational.LogicalRelationalOperator;
import org.apache.pig.newplan.logical.relational.LogicalSchema.LogicalFieldSchema;

/** Translates the expressions of one operator. */
final class ExpressionTranslator {
  private static final Map<String, String> ARITHMETIC =
      Map.of(
          "Add",
          "add",
          "Subtract",
          "subtract",
          "Multiply",
          "multiply",
          "Divide",
          "divide",
          "Mod",
          "remainder",
          "Negative",
          "negate");
  private static final Map<Class<?>, SqlOperator> COMPARISONS =
      Map.of(
          EqualExpression.class,
          SqlStdOperatorTable.EQUALS,
          NotEqualExpression.class,
          SqlStdOperatorTable.NOT_EQUALS,
          LessThanExpression.class,
          SqlStdOperatorTable.LESS_THAN,
          LessThanEqualExpression.class,
          SqlStdOperatorTable.LESS_THAN_OR_EQUAL,
          GreaterThanExpression.class,
          SqlStdOperatorTable.GREATER_THAN,
          GreaterThanEqualExpression.class,
          SqlStdOperatorTable.GREATER_THAN_OR_EQUAL);

  private final PigPlan plan;
  private final Function<ScalarExpression, RexNode> scalars;
  private final TupleFields row;

  ExpressionTranslator(PigPlan plan, Function<ScalarExpression, RexNode> scalars, TupleFields row) {
    this.plan = plan;
    this.scalars = scalars;
    this.row = row;
  }

  /** A translator for the expressions of a nested operator, whose rows are the tuples of a bag. */
  ExpressionTranslator inside(RexNode bag) {
    return new ExpressionTranslator(plan, scalars, TupleFields.ofEach(bag));
  }

  RexNode translate(LogicalExpressionPlan expression) {
    return translate(Operators.rootOf(expression));
  }

  /** The value, or the fields that a star or a range stands for. */
  TupleFields fields(LogicalExpressionPlan expression) {
    return expansion(Operators.rootOf(expression))
        .orElseGet(() -> TupleFields.of(List.of(translate(expression))));
  }

  RexNode condition(LogicalExpressionPlan expression) {
    return Casts.to(translate(expression), DataType.BOOLEAN);
  }

  RexNode translate(LogicalExpression expression) {
    return plan.within(expression, () -> build(expression));
  }

  /** The fields that a star or a range stands for, or empty for any other expression. */
  Optional<TupleFields> expansion(LogicalExpression expression) {
    if (!(expression instanceof ProjectExpression project)) {
      return Optional.empty();
    }
    if (project.getAttachedRelationalOp() instanceof LOGenerate) {
      return referent(project) instanceof LOInnerLoad load
          ? expansion(load.getProjection())
          : Optional.empty();
    }
    if (project.isRangeProject()) {
      return Optional.of(
          project.getEndCol() < 0
              ? row.from(project.getStartCol())
              : row.range(project.getStartCol(), project.getEndCol() + 1));
    }
    return project.isProjectStar() ? Optional.of(row) : Optional.empty();
  }

  private static LogicalRelationalOperator referent(ProjectExpression project) {
    return Operators.inputsOf(project.getAttachedRelationalOp()).get(project.getInputNum());
  }

  private RexNode build(LogicalExpression expression) {
    if (expression instanceof ProjectExpression project) {
      return expansion(project)
          .map(TupleFields::toTuple)
          .orElseGet(
              () ->
                  project.getAttachedRelationalOp() instanceof LOGenerate
                      ? NestedOperators.translate(plan, referent(project), this)
                      : row.get(project.getColNum()));
    }
    if (expression instanceof ConstantExpression constant) {
      return PigValues.constant(constant.getValue());
    }
    if (expression instanceof ScalarExpression scalar) {
      return scalars.apply(scalar);
    }
    if (expression instanceof UserFuncExpression call) {
      return RowByRow.isCall(call) ? new RowByRow(this).translate(call) : function(call);
    }
    List<LogicalExpression> operands =
        expression instanceof AndExpression || expression instanceof OrExpression
            ? Junctions.termsOf(expression)
            : Operators.operandsOf(expression);
    return operation(expression, operands.stream().map(this::translate).toList());
  }

  private RexNode operation(LogicalExpression expression, List<RexNode> operands) {
    RexNode first = operands.get(0);
    SqlOperator comparison = COMPARISONS.get(expression.getClass());
    if (comparison != null) {
      List<RexNode> sides = Canonical.of(Casts.unify(operands));
      return Expressions.compare(comparison, sides.get(0), sides.get(1));
    }
    if (expression instanceof CastExpression cast) {
      LogicalFieldSchema to = Operators.fieldOf(cast);
      return plan.originOf(cast)
          .flatMap(load -> LoaderCasts.cast(plan.registered(), load, first, to))
          .orElseGet(() -> cast(first, to));
    }
    if (expression instanceof DereferenceExpression dereference) {
      return dereference(first, dereference.getBagColumns());
    }
    if (expression instanceof MapLookupExpression lookup) {
      return Nested.lookup(
          RelTypes.of(first).kind() == Kind.MAP
              ? first
              : Casts.to(first, DataType.map(DataType.STRING, DataType.BINARY)),
          Expressions.text(lookup.getLookupKey()));
    }
    return switch (expression.getName()) {
      case "And" -> Expressions.and(truths(operands));
      case "Or" -> Junctions.or(truths(operands));
      case "Not" -> Expressions.not(truths(operands).get(0));
      case "IsNull" -> Expressions.isNull(first);
      case "Regex" -> Builtins.matches(first, operands.get(1));
      case "BinCond" ->
          choice(Casts.to(first, DataType.BOOLEAN), Casts.unify(operands.subList(1, 3)));
      default -> arithmetic(expression.getName(), operands, Operators.fieldOf(expression));
    };
  }

  private static List<RexNode> truths(List<RexNode> operands) {
    return operands.stream().map(operand -> Casts.to(operand, DataType.BOOLEAN)).toList();
  }

  /** A null condition chooses neither. */
  private static RexNode choice(RexNode condition, List<RexNode> branches) {
    return Expressions.cases(
        List.of(
            condition,
            branches.get(0),
            Expressions.not(condition),
            branches.get(1),
            Expressions.nullOf(RelTypes.of(branches.get(0)))));
  }

  static RexNode cast(RexNode value, LogicalFieldSchema to) {
    return Casts.to(value, PigTypes.of(to, RelTypes.of(value)));
  }

  static RexNode arithmetic(String operation, List<RexNode> operands, LogicalFieldSchema result) {
    String method = ARITHMETIC.get(operation);
    if (method == null) {
      throw RafterException.unsupported("the operator " + operation);
    }
    DataType type = PigTypes.of(result, DataType.DOUBLE);
    if (type.kind().isBigNumber()) {
      return BigDecimals.arithmetic(method, operands, type);
    }
    return Calls.of(
        Arithmetic.class,
        method,
        type,
        operands.stream().map(operand -> Casts.to(operand, type)).toArray(RexNode[]::new));
  }

  private static RexNode dereference(RexNode value, List<Integer> columns) {
    if (columns.isEmpty()) {
      throw new RafterException(
          "a bag or tuple with no schema has no named fields; use a position, such as $0");
    }
    if (RelTypes.of(value).kind() == Kind.ARRAY) {
      return Nested.transform(value, tuple -> TupleFields.ofTuple(tuple).select(columns).toTuple());
    }
    RexNode tuple =
        RelTypes.of(value).kind() == Kind.STRUCT ? value : Casts.to(value, PigTypes.OPEN_TUPLE);
    TupleFields chosen = TupleFields.ofTuple(tuple).select(columns);
    return columns.size() == 1 ? chosen.get(0) : chosen.toTuple();
  }

  private RexNode function(UserFuncExpression call) {
    String className = call.getFuncSpec().getClassName();
    if (Dimensions.isCall(call)) {
      return Dimensions.combinations(
          call, Operators.operandsOf(call).stream().map(this::translate).toList());
    }
    // Pig puts this around a field that is generated twice.
    if (className.equals(IdentityColumn.class.getName())) {
      return translate(Operators.operandsOf(call).get(0));
    }
    if (JavaCalls.isCall(call.getFuncSpec())) {
      return JavaCalls.translate(
          call.getFuncSpec(), Operators.operandsOf(call).stream().map(this::translate).toList());
    }
    TupleFields arguments = TupleFields.of(List.of());
    for (LogicalExpression argument : Operators.operandsOf(call)) {
      arguments =
          arguments.concat(
              expansion(argument).orElseGet(() -> TupleFields.of(List.of(translate(argument)))));
    }
    return Builtins.call(plan.registered(), call, arguments);
  }
}
