package dev.rafter.pig;

import dev.rafter.pig.script.Command;
import dev.rafter.pig.translate.Relation;
import dev.rafter.pig.type.AnyValues;
import dev.rafter.pig.type.PigTypes;
import dev.rafter.planner.plan.Plans;
import dev.rafter.planner.plan.RelTypes;
import dev.rafter.planner.run.Session;
import dev.rafter.sdk.type.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PInput;
import org.apache.beam.sdk.values.Row;
import org.apache.calcite.rel.RelNode;

/** The transforms that compute one alias, under a name of their own. */
final class AliasRows extends PTransform<PInput, PCollection<Row>> {
  static final String LAST_ALIAS = "@";

  private static final long serialVersionUID = 1;

  private final transient Function<Pipeline, PCollection<Row>> rows;

  /** Translates at once, as the compilation does not outlive its caller. */
  AliasRows(Session session, Compilation compiled, Command sink, boolean needsSchema) {
    super(sink.subject().equals(LAST_ALIAS) ? "Result" : sink.subject().replace('/', '_'));
    Relation relation = compiled.rowsFor(sink);
    if (relation.open() && needsSchema) {
      throw sink.place().error("an output needs a schema; give its fields names with AS");
    }
    RelNode node =
        Plans.project(
            relation.node(), relation.fields().columns().stream().map(AnyValues::plain).toList());
    List<Field> fields =
        new ArrayList<>(PigTypes.named(RelTypes.of(node), compiled.schemaFor(sink)));
    if (relation.open()) {
      int last = fields.size() - 1;
      fields.set(last, new Field(PigTypes.REST.name(), fields.get(last).type()));
    }
    rows = pipeline -> session.toRows(pipeline, node, fields);
  }

  @Override
  public PCollection<Row> expand(PInput input) {
    return rows.apply(input.getPipeline());
  }
}
