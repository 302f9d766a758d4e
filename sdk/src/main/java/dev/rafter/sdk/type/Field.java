package dev.rafter.sdk.type;

import com.google.common.collect.Iterables;
import dev.rafter.sdk.RafterException;
import java.io.Serializable;
import java.util.List;

/** A named column, or a member of a struct. */
public record Field(String name, DataType type) implements Serializable {
  private static final int MOST = 20_000;

  public static List<String> names(List<Field> fields) {
    return fields.stream().map(Field::name).toList();
  }

  public static List<DataType> types(List<Field> fields) {
    return fields.stream().map(Field::type).toList();
  }

  /** The position of the first field with this name in any case, or -1. */
  public static int indexOf(List<Field> fields, String name) {
    return Iterables.indexOf(fields, field -> field.name.equalsIgnoreCase(name));
  }

  /** Refuses a table or relation that is too wide. */
  public static void checkCount(int count) {
    if (count > MOST) {
      throw new RafterException(count + " columns are more than the limit of " + MOST);
    }
  }
}
