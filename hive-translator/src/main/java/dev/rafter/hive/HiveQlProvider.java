package dev.rafter.hive;

import dev.rafter.planner.api.ScriptProvider;
import dev.rafter.planner.binding.Bindings;
import dev.rafter.sdk.Script;
import org.apache.beam.sdk.values.PCollectionTuple;
import org.apache.beam.sdk.values.Row;

/** {@link HiveQl#query} for Beam's other SDKs. */
public final class HiveQlProvider extends ScriptProvider {
  @Override
  public String identifier() {
    return "beam:schematransform:dev.rafter:hiveql:v1";
  }

  @Override
  public String description() {
    return "Runs a HiveQL query, whose tables are the inputs' tags.";
  }

  @Override
  protected PCollectionTuple apply(
      Row configuration, Script script, Bindings bindings, PCollectionTuple inputs) {
    return PCollectionTuple.of(OUTPUT, inputs.apply(HiveQl.query(script).withBindings(bindings)));
  }
}
