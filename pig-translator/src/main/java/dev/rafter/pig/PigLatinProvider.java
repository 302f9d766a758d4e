package dev.rafter.pig;

import dev.rafter.planner.api.ScriptProvider;
import dev.rafter.planner.binding.Bindings;
import dev.rafter.sdk.Script;
import java.util.Collection;
import java.util.List;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.values.PCollectionTuple;
import org.apache.beam.sdk.values.Row;

/** {@link PigLatin#query} and {@link PigLatin#script} for Beam's other SDKs. */
public final class PigLatinProvider extends ScriptProvider {
  @Override
  public String identifier() {
    return "beam:schematransform:dev.rafter:pig_latin:v1";
  }

  @Override
  public String description() {
    return "Runs a Pig Latin script, which has an alias for each of the inputs' tags.";
  }

  @Override
  protected List<Schema.Field> ownFields() {
    return List.of(
        Schema.Field.nullable("outputs", Schema.FieldType.array(Schema.FieldType.STRING))
            .withDescription("The aliases to return. By default the last one, as 'output'."));
  }

  @Override
  protected PCollectionTuple apply(
      Row configuration, Script script, Bindings bindings, PCollectionTuple inputs) {
    Collection<String> outputs = configuration.getArray("outputs");
    return outputs == null
        ? PCollectionTuple.of(OUTPUT, inputs.apply(PigLatin.query(script).withBindings(bindings)))
        : inputs.apply(
            PigLatin.script(script)
                .withBindings(bindings)
                .withOutputs(outputs.toArray(String[]::new)));
  }
}
