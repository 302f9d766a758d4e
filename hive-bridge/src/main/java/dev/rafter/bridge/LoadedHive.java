package dev.rafter.bridge;

import com.google.common.collect.Sets;
import dev.rafter.hive.bridge.HiveRuntime;
import dev.rafter.hive.bridge.Role;
import dev.rafter.sdk.RafterException;
import dev.rafter.sdk.type.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.hadoop.hive.metastore.api.Table;
import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.exec.FunctionInfo;
import org.apache.hadoop.hive.ql.exec.FunctionRegistry;
import org.apache.hadoop.hive.ql.exec.UDAF;
import org.apache.hadoop.hive.ql.exec.UDF;
import org.apache.hadoop.hive.ql.parse.HiveParser;
import org.apache.hadoop.hive.ql.parse.SemanticException;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFBridge;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDAFResolver;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDF;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDFBridge;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDTF;

/** Finds functions in Hive's registry or by class. The translator makes one by reflection. */
@SuppressWarnings("deprecation") // Users' jars still extend UDF and UDAF.
public final class LoadedHive implements HiveRuntime {
  /** These serve Hive's own planner or server, and would look for a metastore or a type. */
  private static final Set<String> INTERNAL =
      Set.of(
          "get_splits",
          "get_llap_splits",
          "get_sql_schema",
          "surrogate_key",
          "current_authorizer",
          "current_groups",
          "restrict_information_schema",
          "logged_in_user",
          "tumbling_window",
          "decimal",
          "char",
          "varchar",
          "validate_acid_sort_order",
          "windowingtablefunction",
          "matchpath",
          "noop",
          "noopstreaming",
          "noopwithmap",
          "noopwithmapstreaming");

  private final Context context;

  public LoadedHive(ClassLoader jars, Map<String, String> settings) {
    this.context = new Context(jars, settings);
  }

  @Override
  public Set<String> registeredNames() {
    return context.call(
        "Hive's registry",
        () -> Sets.difference(FunctionRegistry.getFunctionNames(), INTERNAL).immutableCopy());
  }

  private Class<?> classOf(Named function) throws SemanticException {
    return function.className().isEmpty()
        ? FunctionRegistry.getFunctionInfo(function.name()).getFunctionClass()
        : context.load(function.className());
  }

  @Override
  public Optional<Role> roleOf(Named function) {
    if (function.className().isEmpty() && !registeredNames().contains(function.name())) {
      return Optional.empty();
    }
    Class<?> found = context.call(function.name(), () -> classOf(function));
    if (GenericUDF.class.isAssignableFrom(found) || UDF.class.isAssignableFrom(found)) {
      return Optional.of(Role.SCALAR);
    }
    if (GenericUDAFResolver.class.isAssignableFrom(found) || UDAF.class.isAssignableFrom(found)) {
      return Optional.of(Role.AGGREGATE);
    }
    if (GenericUDTF.class.isAssignableFrom(found)) {
      return Optional.of(Role.TABLE);
    }
    throw new RafterException(found.getName() + " is not a UDF, a UDAF or a UDTF");
  }

  @Override
  public List<String> describe(Named function, boolean extended) {
    return context.call(
        function.name(),
        () -> {
          String name = function.name();
          Class<?> found = classOf(function);
          Description description = found.getAnnotation(Description.class);
          List<String> parts =
              new ArrayList<>(
                  List.of(
                      description == null
                          ? "There is no documentation for function '" + name + "'"
                          : description.value()));
          if (extended && description != null) {
            Set<String> synonyms =
                function.className().isEmpty()
                    ? FunctionRegistry.getFunctionSynonyms(name)
                    : Set.of();
            if (!synonyms.isEmpty()) {
              parts.add("Synonyms: " + String.join(", ", synonyms));
            }
            if (!description.extended().isEmpty()) {
              parts.add(description.extended());
            }
          }
          if (extended) {
            parts.add("Function class:" + found.getName());
          }
          return String.join("\n", parts).replace("_FUNC_", name).lines().toList();
        });
  }

  /** A new instance of the function, as its generic kind. */
  private <T> T create(Named function, Class<T> kind)
      throws ReflectiveOperationException, SemanticException {
    if (function.className().isEmpty()) {
      FunctionInfo info = FunctionRegistry.getFunctionInfo(function.name());
      return kind.cast(
          info.isGenericUDF()
              ? info.getGenericUDF()
              : info.isGenericUDTF() ? info.getGenericUDTF() : info.getGenericUDAFResolver());
    }
    if (UDF.class.isAssignableFrom(classOf(function))) {
      return kind.cast(new GenericUDFBridge(function.name(), false, function.className()));
    }
    Object created = context.instantiate(function.className(), Object.class);
    return kind.cast(created instanceof UDAF old ? new GenericUDAFBridge(old) : created);
  }

  @Override
  public Scalar scalar(Call call, boolean toRun) {
    return context.call(
        call.function().name(),
        () -> new Udf(context, call, create(call.function(), GenericUDF.class), toRun));
  }

  @Override
  public Aggregate aggregate(Call call) {
    return context.call(
        call.function().name(),
        () -> new Udaf(context, call, create(call.function(), GenericUDAFResolver.class)));
  }

  @Override
  public Generator generator(Call call, boolean toRun) {
    return context.call(
        call.function().name(),
        () -> new Udtf(context, call, create(call.function(), GenericUDTF.class), toRun));
  }

  @Override
  public int castCode(Kind kind) {
    return switch (kind) {
      case STRING, VARCHAR, CHAR -> HiveParser.TOK_STRING;
      case DATE -> HiveParser.TOK_DATE;
      case TIMESTAMP -> HiveParser.TOK_TIMESTAMP;
      default -> throw new RafterException("CAST with FORMAT gives text, a date or a timestamp");
    };
  }

  @Override
  public Serde serde(Table table) {
    return context.call(table.format().serde(), () -> new TableSerde(context, table));
  }
}
