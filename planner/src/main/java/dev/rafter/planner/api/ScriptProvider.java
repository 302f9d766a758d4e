package dev.rafter.planner.api;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.rafter.planner.binding.Bindings;
import dev.rafter.planner.binding.Parameter;
import dev.rafter.sdk.Script;
import dev.rafter.sdk.type.DataType;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.schemas.Schema.FieldType;
import org.apache.beam.sdk.schemas.transforms.SchemaTransform;
import org.apache.beam.sdk.schemas.transforms.SchemaTransformProvider;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.PCollectionRowTuple;
import org.apache.beam.sdk.values.PCollectionTuple;
import org.apache.beam.sdk.values.Row;
import org.apache.beam.sdk.values.TupleTag;

/**
 * Offers a language to Beam's other SDKs, through an expansion service. A single input tagged
 * {@code input} is {@code PCOLLECTION}.
 */
public abstract class ScriptProvider implements SchemaTransformProvider {
  /** The tag of a single result. */
  protected static final String OUTPUT = "output";

  private static final String INPUT = "input";

  /** The script's rows, by tag. */
  protected abstract PCollectionTuple apply(
      Row configuration, Script script, Bindings bindings, PCollectionTuple inputs);

  /** Beam's other SDKs send fields in the order of their names. */
  @Override
  public final Schema configurationSchema() {
    FieldType texts = FieldType.map(FieldType.STRING, FieldType.STRING);
    return Schema.builder()
        .addFields(ownFields())
        .addFields(
            Schema.Field.of("script", FieldType.STRING).withDescription("The script's text."),
            Schema.Field.nullable("parameters", texts)
                .withDescription("Strings that stay values: :name in HiveQL, $name in Pig Latin."),
            Schema.Field.nullable("variables", texts).withDescription("Text for ${name}."),
            Schema.Field.nullable("settings", texts).withDescription("As SET gives them."))
        .build()
        .sorted();
  }

  protected List<Schema.Field> ownFields() {
    return List.of();
  }

  @Override
  public final List<String> outputCollectionNames() {
    return List.of(OUTPUT);
  }

  @Override
  public final SchemaTransform from(Row configuration) {
    Script script = Script.inline(requireNonNull(configuration.getString("script"), "script"));
    return new SchemaTransform() {
      private static final long serialVersionUID = 1;

      @Override
      public PCollectionRowTuple expand(PCollectionRowTuple input) {
        PCollectionTuple inputs = PCollectionTuple.empty(input.getPipeline());
        for (Map.Entry<String, PCollection<Row>> entry : input.getAll().entrySet()) {
          inputs =
              inputs.and(
                  input.getAll().size() == 1 && entry.getKey().equals(INPUT)
                      ? "PCOLLECTION"
                      : entry.getKey(),
                  entry.getValue());
        }
        PCollectionTuple results = apply(configuration, script, bindingsOf(configuration), inputs);
        PCollectionRowTuple outputs = PCollectionRowTuple.empty(input.getPipeline());
        for (TupleTag<?> tag : results.getAll().keySet()) {
          outputs = outputs.and(tag.getId(), results.get(tag.getId()));
        }
        return outputs;
      }
    };
  }

  private static Bindings bindingsOf(Row configuration) {
    Bindings bindings =
        new Bindings(
            texts(configuration, "variables"),
            texts(configuration, "settings"),
            Map.of(),
            Map.of(),
            Map.of());
    for (Map.Entry<String, String> parameter : texts(configuration, "parameters").entrySet()) {
      bindings =
          bindings.with(parameter.getKey(), new Parameter(DataType.STRING, parameter.getValue()));
    }
    return bindings;
  }

  private static Map<String, String> texts(Row configuration, String field) {
    return requireNonNullElse(configuration.<String, String>getMap(field), Map.of());
  }
}
