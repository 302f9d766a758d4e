package dev.rafter.planner.binding;

import com.google.common.collect.ImmutableMap;
import dev.rafter.sdk.row.Schemas;
import dev.rafter.sdk.type.DataType;
import dev.rafter.sdk.type.Kind;
import java.io.Serializable;
import java.lang.invoke.MethodType;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Method;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.beam.sdk.schemas.Schema;

/** Finds the types of a script's values from Java's classes. */
final class JavaTypes {
  private static final Map<Class<?>, DataType> TYPES =
      ImmutableMap.<Class<?>, DataType>builder()
          .put(Boolean.class, DataType.BOOLEAN)
          .put(Byte.class, DataType.TINYINT)
          .put(Short.class, DataType.SMALLINT)
          .put(Integer.class, DataType.INT)
          .put(Long.class, DataType.BIGINT)
          .put(Float.class, DataType.FLOAT)
          .put(Double.class, DataType.DOUBLE)
          .put(BigDecimal.class, Schemas.toType(Schema.FieldType.DECIMAL))
          .put(String.class, DataType.STRING)
          .put(byte[].class, DataType.BINARY)
          .put(LocalDate.class, DataType.DATE)
          .put(LocalDateTime.class, DataType.TIMESTAMP)
          .buildOrThrow();

  private JavaTypes() {}

  static Optional<DataType> of(Class<?> type) {
    return Optional.ofNullable(TYPES.get(type));
  }

  static List<String> names() {
    return TYPES.keySet().stream().map(Class::getSimpleName).toList();
  }

  /** A decimal keeps its own digits, since a BigDecimal holds any. */
  static DataType forArgument(DataType declared, DataType actual) {
    return declared.equals(TYPES.get(BigDecimal.class)) && actual.kind() == Kind.DECIMAL
        ? actual
        : declared;
  }

  /** The signature of a function's {@code apply}. A lambda shows it only in its serialized form. */
  static MethodType signatureOf(Serializable function) {
    Class<?> type = function.getClass();
    if (!type.isSynthetic()) {
      return Arrays.stream(type.getMethods())
          .filter(method -> method.getName().equals("apply") && !method.isBridge())
          .map(method -> MethodType.methodType(method.getReturnType(), method.getParameterTypes()))
          .findFirst()
          .orElseThrow()
          .wrap();
    }
    try {
      Method describe = type.getDeclaredMethod("writeReplace");
      describe.setAccessible(true);
      return MethodType.fromMethodDescriptorString(
          ((SerializedLambda) describe.invoke(function)).getInstantiatedMethodType(),
          type.getClassLoader());
    } catch (ReflectiveOperationException e) {
      throw new IllegalArgumentException("cannot find the types of " + function, e);
    }
  }
}
