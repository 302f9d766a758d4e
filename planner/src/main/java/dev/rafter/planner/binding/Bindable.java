package dev.rafter.planner.binding;

import static com.google.common.base.Preconditions.checkArgument;

import dev.rafter.sdk.row.Schemas;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.schemas.Schema.FieldType;
import org.apache.beam.sdk.transforms.Combine.CombineFn;
import org.apache.beam.sdk.transforms.SerializableBiFunction;
import org.apache.beam.sdk.transforms.SerializableFunction;
import org.apache.beam.sdk.values.Row;
import org.jspecify.annotations.Nullable;

/**
 * A script that takes values and functions from Java. Each method returns a changed copy, and they
 * work in any order. By default nothing is bound.
 *
 * @param <SelfT> the type of the copy
 */
public interface Bindable<SelfT> {
  Bindings bindings();

  /** Replaces all that is bound, as with the {@link #bindings} of another script. */
  SelfT withBindings(Bindings bindings);

  /**
   * A value for {@code :name} in HiveQL or {@code $name} in Pig Latin. It stays a value whatever
   * text it holds. It may be a String, a Boolean, a boxed number, a BigDecimal, a byte array, a
   * LocalDate, a LocalDateTime or an Instant.
   */
  default SelfT withParameter(String name, Object value) {
    checkArgument(value != null, "the parameter %s is null; give its FieldType", name);
    return withBindings(bindings().with(name, Parameter.of(name, value)));
  }

  /** A parameter of any type. The value is what a Beam row would hold for it, or null. */
  default SelfT withParameter(String name, FieldType type, @Nullable Object value) {
    Row checked =
        Row.withSchema(Schema.of(Schema.Field.nullable(name, type))).addValue(value).build();
    return withBindings(
        bindings().with(name, new Parameter(Schemas.toType(type), checked.getValue(0))));
  }

  /**
   * Text for {@code ${name}}, as {@code --hivevar} and {@code -param} give it. It becomes part of
   * the script before that is parsed, so use {@link #withParameter} for text that you do not
   * control.
   */
  default SelfT withVariable(String name, String text) {
    return withBindings(bindings().withVariable(name, text));
  }

  /** A setting, as SET gives it. It wins over the pipeline's options. */
  default SelfT withSetting(String key, String value) {
    return withBindings(bindings().withSetting(key, value));
  }

  /**
   * A function whose types are those of its signature, as in {@code (String s) -> s.length()}. A
   * null argument gives null without a call. It must give equal results for equal arguments, and be
   * safe for threads.
   */
  default <A, R> SelfT withFunction(String name, SerializableFunction<A, R> function) {
    return withBindings(
        bindings().with(JavaFunction.of(name, function, row -> function.apply(row.getValue(0)))));
  }

  /** As {@link #withFunction(String, SerializableFunction)}, with two arguments. */
  default <A, B, R> SelfT withFunction(String name, SerializableBiFunction<A, B, R> function) {
    return withBindings(
        bindings()
            .with(
                JavaFunction.of(
                    name, function, row -> function.apply(row.getValue(0), row.getValue(1)))));
  }

  /** A function of any types, which gets its arguments as a row. It sees nulls. */
  default SelfT withFunction(
      String name, Schema parameters, FieldType result, SerializableFunction<Row, ?> function) {
    return withBindings(
        bindings()
            .with(
                new JavaFunction(
                    name, Schemas.toFields(parameters), Schemas.toType(result), function)));
  }

  /**
   * An aggregate of one argument, which skips nulls. In Pig Latin it takes the first field of a
   * bag.
   */
  default SelfT withAggregate(String name, CombineFn<?, ?, ?> function) {
    return withBindings(bindings().with(JavaAggregate.of(name, function)));
  }

  /** An aggregate whose class does not tell the type of its result. */
  default SelfT withAggregate(String name, FieldType result, CombineFn<?, ?, ?> function) {
    return withBindings(bindings().with(new JavaAggregate(name, Schemas.toType(result), function)));
  }
}
