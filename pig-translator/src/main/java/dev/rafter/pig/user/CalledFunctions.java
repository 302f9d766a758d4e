package dev.rafter.pig.user;

import static java.util.Objects.requireNonNull;

import dev.rafter.pig.script.Operators;
import dev.rafter.pig.type.AnyValues;
import dev.rafter.pig.type.Casts;
import dev.rafter.pig.type.PigTypes;
import dev.rafter.pig.type.TupleFields;
import dev.rafter.planner.plan.Expressions;
import dev.rafter.planner.plan.Nested;
import dev.rafter.planner.plan.RelTypes;
import dev.rafter.sdk.RafterException;
import dev.rafter.sdk.Settings;
import dev.rafter.sdk.type.Bytes;
import dev.rafter.sdk.type.DataType;
import dev.rafter.sdk.type.Kind;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.calcite.rex.RexNode;
import org.apache.pig.Accumulator;
import org.apache.pig.Algebraic;
import org.apache.pig.EvalFunc;
import org.apache.pig.newplan.logical.expression.LogicalExpression;
import org.apache.pig.newplan.logical.expression.ProjectExpression;
import org.apache.pig.newplan.logical.expression.UserFuncExpression;
import org.apache.pig.newplan.logical.relational.LOCogroup;
import org.apache.pig.newplan.logical.relational.LOFilter;
import org.apache.pig.newplan.logical.relational.LOForEach;
import org.apache.pig.newplan.logical.relational.LOGenerate;
import org.apache.pig.newplan.logical.relational.LOInnerLoad;
import org.apache.pig.newplan.logical.relational.LOSplit;
import org.apache.pig.newplan.logical.relational.LOSplitOutput;
import org.apache.pig.newplan.logical.relational.LogicalRelationalOperator;
import org.apache.pig.newplan.logical.relational.LogicalSchema.LogicalFieldSchema;

/** Translates a call of a function that is not native, in the best way that its class allows. */
public final class CalledFunctions {
  private CalledFunctions() {}

  public static RexNode call(
      Registrations registered, UserFuncExpression call, TupleFields arguments, DataType declared) {
    EvalFunc<?> function = call.getEvalFunc();
    boolean isPython = function instanceof PythonFunction;
    String name =
        isPython
            ? call.getFuncSpec().getCtorArgs()[1]
            : function.getClass().getName().replace("org.apache.pig.builtin.", "");
    if (function.needEndOfAllInputProcessing()) {
      throw RafterException.unsupported(name + ", which wants a call at the end of its input,");
    }
    CacheFiles cacheFiles = CacheFiles.of(function.getCacheFiles(), registered.session());
    FunctionSpec spec =
        new FunctionSpec(
            registered.code().withCurrentContext(),
            name,
            call.getFuncSpec(),
            call.getSignature(),
            cacheFiles);
    DataType result = isPython ? withDoubles(declared) : returned(function, declared);
    Settings settings = registered.session().settings();
    int bag = takesGroups(call) ? onlyBag(arguments) : -1;
    // Distinct's steps are made for Pig's optimizer, and take a tuple in place of a bag.
    boolean isAlgebraic =
        function instanceof Algebraic && !(function instanceof org.apache.pig.builtin.Distinct);
    if (bag >= 0 && isAlgebraic && !settings.flag("pig.exec.nocombiner", false)) {
      List<RexNode> constants = new ArrayList<>(arguments.known());
      RexNode list = constants.set(bag, Expressions.nullOf(DataType.VOID));
      if (constants.stream().allMatch(Expressions::isConstant)) {
        RexNode tuple = Casts.to(Nested.struct(constants), AnyValues.TYPE);
        return new AlgebraicCall(
                spec,
                (Bytes) requireNonNull(Expressions.valueOf(tuple)),
                bag,
                RelTypes.of(list).element())
            .on(list, result);
      }
    }
    return new FunctionCall(
            spec,
            arguments.type(),
            result,
            function instanceof Accumulator && settings.flag("opt.accumulator", true) ? bag : -1,
            (int) settings.number("pig.accumulative.batchsize", 20_000, 1, Integer.MAX_VALUE))
        .call(name, result, arguments.columns());
  }

  /**
   * Pig never checks a function's schema, so where its class says otherwise, the class is right.
   */
  private static DataType returned(EvalFunc<?> function, DataType declared) {
    byte code = org.apache.pig.data.DataType.findType(function.getReturnType());
    if (code == org.apache.pig.data.DataType.BYTEARRAY
        || !org.apache.pig.data.DataType.isUsableType(code)) {
      return declared;
    }
    DataType actual = PigTypes.of(new LogicalFieldSchema(null, null, code), AnyValues.TYPE);
    if (actual.kind() == Kind.STRUCT && declared.kind() == Kind.ARRAY) {
      return declared.element();
    }
    if (actual.kind() == Kind.ARRAY && declared.kind() == Kind.STRUCT) {
      return DataType.array(declared);
    }
    return actual.kind() == declared.kind() ? declared : actual;
  }

  /**
   * Whether the call is in a FOREACH over a GROUP. Anywhere else Pig calls only {@code exec}, so a
   * function's other interfaces may never have been right.
   */
  private static boolean takesGroups(LogicalExpression expression) {
    if (!(expression instanceof ProjectExpression project)) {
      return Operators.operandsOf(expression).stream().anyMatch(CalledFunctions::takesGroups);
    }
    if (!(project.getAttachedRelationalOp() instanceof LOGenerate generate)) {
      return false;
    }
    LogicalRelationalOperator source = Operators.inputsOf(generate).get(project.getInputNum());
    while (!(source instanceof LOInnerLoad)) {
      source = Operators.inputOf(source);
    }
    LOForEach forEach = ((LOInnerLoad) source).getLOForEach();
    source = Operators.inputOf(forEach);
    while (source instanceof LOSplit
        || source instanceof LOSplitOutput
        || source instanceof LOFilter) {
      source = Operators.inputOf(source);
    }
    return source instanceof LOCogroup;
  }

  /** The position of the one argument that is a bag, or -1. */
  private static int onlyBag(TupleFields arguments) {
    List<Kind> kinds = RelTypes.of(arguments.known()).stream().map(DataType::kind).toList();
    return arguments.open() || Collections.frequency(kinds, Kind.ARRAY) != 1
        ? -1
        : kinds.indexOf(Kind.ARRAY);
  }

  /** Python's floats are doubles, whatever the schema says, and Pig prints them so. */
  private static DataType withDoubles(DataType type) {
    return PigTypes.mapLeaves(type, leaf -> leaf.kind() == Kind.FLOAT ? DataType.DOUBLE : leaf);
  }
}
