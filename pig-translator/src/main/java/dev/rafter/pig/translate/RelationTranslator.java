package dev.rafter.pig.translate;

import dev.rafter.pig.front.PigPlan;
import dev.rafter.pig.script.Command;
import dev.rafter.pig.script.Operators;
import dev.rafter.pig.type.AnyValues;
import dev.rafter.pig.type.Canonical;
import dev.rafter.pig.type.Casts;
import dev.rafter.pig.type.PigTypes;
import dev.rafter.pig.type.TupleFields;
import dev.rafter.planner.plan.Expressions;
import dev.rafter.planner.plan.Plans;
import dev.rafter.sdk.RafterException;
import dev.rafter.sdk.type.DataType;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.pig.newplan.logical.expression.LogicalExpressionPlan;
import org.apache.pig.newplan.logical.relational.LOCogroup;
import org.apache.pig.newplan.logical.relational.LOCross;
import org.apache.pig.newplan.logical.relational.LODistinct;
import org.apache.pig.newplan.logical.relational.LOFilter;
import org.apache.pig.newplan.logical.relational.LOForEach;
import org.apache.pig.newplan.logical.relational.LOJoin;
import org.apache.pig.newplan.logical.relational.LOLimit;
import org.apache.pig.newplan.logical.relational.LOLoad;
import org.apache.pig.newplan.logical.relational.LORank;
import org.apache.pig.newplan.logical.relational.LOSort;
import org.apache.pig.newplan.logical.relational.LOSplit;
import org.apache.pig.newplan.logical.relational.LOSplitOutput;
import org.apache.pig.newplan.logical.relational.LOStore;
import org.apache.pig.newplan.logical.relational.LOStream;
import org.apache.pig.newplan.logical.relational.LOUnion;
import org.apache.pig.newplan.logical.relational.LogicalRelationalOperator;
import org.apache.pig.newplan.logical.relational.LogicalSchema;
import org.jspecify.annotations.Nullable;

/** Translates the operators of a plan, each once, so that aliases used twice share their nodes. */
public final class RelationTranslator {
  /** Gives the rows of a LOAD, or of a collection. */
  public interface Loader {
    Relation load(Command command, String alias, @Nullable LogicalSchema schema);

    /** The rows that the program of a STREAM makes of its input. */
    Relation stream(Command command, Relation input, @Nullable LogicalSchema schema);

    /** The rows that a test gives an alias, in place of the script's own. */
    default Optional<Relation> replacementOf(LogicalRelationalOperator operator) {
      return Optional.empty();
    }
  }

  private final PigPlan plan;
  private final Loader loader;
  private final Map<LogicalRelationalOperator, Relation> translated = new HashMap<>();

  public RelationTranslator(PigPlan plan, Loader loader) {
    this.plan = plan;
    this.loader = loader;
  }

  /** The rows that a STORE, or a command like it, takes. */
  public Relation rowsFor(Command sink) {
    LogicalRelationalOperator operator = Operators.inputOf(plan.sinkOf(sink));
    Relation translated = sink.place().within(() -> translate(operator));
    boolean isText =
        sink.verb() != Command.Verb.OUTPUT && sink.storage() == Command.Storage.DELIMITED;
    Relation rows = isText ? translated : asDeclared(translated, Operators.schemaOf(operator));
    return sink.verb() == Command.Verb.OUTPUT
        ? rows.with(
            Plans.project(
                rows.node(),
                Expressions.columns(rows.node()).stream().map(Canonical::inUtc).toList()))
        : rows;
  }

  /** Only text can take a value that is not of its field's type, such as a CUBE's "unknown". */
  private static Relation asDeclared(Relation rows, @Nullable LogicalSchema schema) {
    DataType type = rows.fields().type();
    if (schema == null
        || rows.open()
        || schema.size() != rows.width()
        || type.equals(AnyValues.plain(type))) {
      return rows;
    }
    return Relation.of(
        rows.node(),
        TupleFields.of(
            IntStream.range(0, schema.size())
                .mapToObj(i -> ExpressionTranslator.cast(rows.fields().get(i), schema.getField(i)))
                .toList()));
  }

  public Relation translate(LogicalRelationalOperator operator) {
    Relation known =
        translated.computeIfAbsent(operator, unused -> loader.replacementOf(operator).orElse(null));
    if (known != null) {
      return known;
    }
    List<Relation> inputs = Operators.inputsOf(operator).stream().map(this::translate).toList();
    Relation relation = plan.within(operator, () -> build(operator, inputs));
    if (!inputs.contains(relation) && Operators.hasAlias(operator)) {
      relation = relation.with(Plans.labelled(relation.node(), plan.labelOf(operator)));
    }
    translated.put(operator, relation);
    return relation;
  }

  private Relation build(LogicalRelationalOperator operator, List<Relation> inputs) {
    if (operator instanceof LOLoad load) {
      Command command = plan.commandOf(load.getFileSpec());
      return loader.load(command, String.valueOf(load.getAlias()), Operators.schemaOf(load));
    }
    if (operator instanceof LOCogroup group) {
      return Grouping.translate(
          group, Keyed.all(inputs, group.getExpressionPlans(), this::translate, plan));
    }
    if (operator instanceof LOJoin join) {
      return Joins.join(join, Keyed.all(inputs, join.getExpressionPlans(), this::translate, plan));
    }
    if (operator instanceof LOCross) {
      return Joins.cross(inputs);
    }
    if (operator instanceof LOUnion) {
      return union(inputs);
    }
    return buildUnary(operator, inputs.get(0));
  }

  private Relation buildUnary(LogicalRelationalOperator operator, Relation input) {
    if (operator instanceof LOForEach forEach) {
      Scalars scalars = new Scalars(input.node(), this::translate);
      Operators.scalarsIn(forEach).forEach(scalars::columnFor);
      return Generate.translate(
          forEach,
          scalars.rows(),
          new ExpressionTranslator(plan, scalars::columnFor, input.fields()));
    }
    if (operator instanceof LOFilter filter) {
      return Assertions.isAssertion(Operators.rootOf(filter.getFilterPlan()))
          ? asserted(input, filter)
          : filter(input, filter.getFilterPlan());
    }
    if (operator instanceof LOSplitOutput output) {
      return filter(input, output.getFilterPlan());
    }
    if (operator instanceof LOSplit) {
      return input;
    }
    if (operator instanceof LODistinct) {
      return input.with(
          Grouping.aggregate(input.node(), Expressions.columns(input.node()), List.of()));
    }
    if (operator instanceof LOSort sort) {
      return Ordering.sort(sort, input, withoutScalars(input));
    }
    if (operator instanceof LOLimit limit) {
      return Ordering.limit(limit, input, this::translate, plan);
    }
    if (operator instanceof LORank rank) {
      return Ordering.rank(rank, input, withoutScalars(input));
    }
    if (operator instanceof LOStream stream) {
      return loader.stream(plan.commandOf(stream), input, Operators.schemaOf(stream));
    }
    throw RafterException.unsupported(
        operator instanceof LOStore ? "@ after a STORE, DUMP or DESCRIBE" : keywordOf(operator));
  }

  static String keywordOf(LogicalRelationalOperator operator) {
    return operator.getClass().getSimpleName().substring("LO".length()).toUpperCase(Locale.ROOT);
  }

  private Relation filter(Relation input, LogicalExpressionPlan condition) {
    Scalars scalars = new Scalars(input.node(), this::translate);
    RexNode test =
        new ExpressionTranslator(plan, scalars::columnFor, input.fields()).condition(condition);
    RelNode kept = Plans.filter(scalars.rows(), test);
    return scalars.rows().equals(input.node())
        ? input.with(kept)
        : Relation.of(kept, input.fields());
  }

  private Relation asserted(Relation input, LOFilter assertion) {
    Scalars scalars = new Scalars(input.node(), this::translate);
    ExpressionTranslator expressions =
        new ExpressionTranslator(plan, scalars::columnFor, input.fields());
    return Assertions.check(
        input,
        scalars,
        Operators.operandsOf(Operators.rootOf(assertion.getFilterPlan())).stream()
            .map(expressions::translate)
            .toList(),
        plan.labelOf(assertion));
  }

  /** Pig has cast the inputs to one schema, unless their widths differ. */
  private static Relation union(List<Relation> inputs) {
    DataType row = Casts.common(inputs.stream().map(input -> input.fields().type()).toList());
    return new Relation(
        Plans.union(
            inputs.stream()
                .map(input -> Relation.of(input.node(), Casts.to(input.fields(), row)).node())
                .toList()),
        PigTypes.isOpen(row.fields()));
  }

  private ExpressionTranslator withoutScalars(Relation input) {
    return new ExpressionTranslator(
        plan,
        scalar -> {
          throw RafterException.unsupported("a scalar as a sort key");
        },
        input.fields());
  }
}
