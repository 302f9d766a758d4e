package dev.rafter.planner.binding;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.ImmutableMap;
import dev.rafter.sdk.RafterException;
import dev.rafter.sdk.Suggestions;
import java.util.Map;
import java.util.Optional;
import org.apache.beam.sdk.util.SerializableUtils;

/** All that a Java caller gives to a script, by name. {@link Bindable} builds it. */
public record Bindings(
    Map<String, String> variables,
    Map<String, String> settings,
    Map<String, Parameter> parameters,
    Map<String, JavaFunction> functions,
    Map<String, JavaAggregate> aggregates) {
  public static final Bindings NONE =
      new Bindings(Map.of(), Map.of(), Map.of(), Map.of(), Map.of());

  /** The function of this name in any case, as HiveQL finds it. */
  public Optional<JavaFunction> function(String name) {
    return find(functions, name);
  }

  public Optional<JavaAggregate> aggregate(String name) {
    return find(aggregates, name);
  }

  public boolean hasFunction(String name) {
    return function(name).isPresent() || aggregate(name).isPresent();
  }

  public Parameter parameter(String name) {
    return find(parameters, name)
        .orElseThrow(
            () ->
                new RafterException(
                    "the parameter '"
                        + name
                        + "' has no value"
                        + Suggestions.didYouMean(name, parameters.keySet())));
  }

  private static <T> Optional<T> find(Map<String, T> values, String name) {
    return values.entrySet().stream()
        .filter(entry -> entry.getKey().equalsIgnoreCase(name))
        .map(Map.Entry::getValue)
        .findFirst();
  }

  public Bindings withVariable(String name, String text) {
    return new Bindings(plus(variables, name, text), settings, parameters, functions, aggregates);
  }

  public Bindings withSetting(String key, String value) {
    return new Bindings(variables, plus(settings, key, value), parameters, functions, aggregates);
  }

  public Bindings with(String name, Parameter parameter) {
    checkName(name, find(parameters, name).isPresent() && !parameters.containsKey(name));
    return new Bindings(
        variables, settings, plus(parameters, name, parameter), functions, aggregates);
  }

  public Bindings with(JavaFunction function) {
    checkName(function.name(), hasFunction(function.name()));
    return new Bindings(
        variables,
        settings,
        parameters,
        plus(functions, function.name(), SerializableUtils.ensureSerializable(function)),
        aggregates);
  }

  public Bindings with(JavaAggregate aggregate) {
    checkName(aggregate.name(), hasFunction(aggregate.name()));
    return new Bindings(
        variables,
        settings,
        parameters,
        functions,
        plus(aggregates, aggregate.name(), SerializableUtils.ensureSerializable(aggregate)));
  }

  private static void checkName(String name, boolean taken) {
    checkArgument(name.matches("[A-Za-z]\\w*"), "'%s' cannot be a name in a script", name);
    checkArgument(!taken, "the name '%s' is given twice", name);
  }

  private static <T> Map<String, T> plus(Map<String, T> values, String name, T value) {
    return ImmutableMap.<String, T>builder().putAll(values).put(name, value).buildKeepingLast();
  }
}
