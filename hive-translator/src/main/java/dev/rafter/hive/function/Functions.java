package dev.rafter.hive.function;

import com.google.common.collect.ImmutableSet;
import com.google.common.collect.Sets;
import dev.rafter.hive.bridge.Bridge;
import dev.rafter.hive.bridge.BridgedFunctions;
import dev.rafter.hive.bridge.HiveRuntime;
import dev.rafter.hive.bridge.Resources;
import dev.rafter.hive.bridge.Role;
import dev.rafter.planner.binding.Bindings;
import dev.rafter.planner.plan.Expressions;
import dev.rafter.planner.run.Session;
import dev.rafter.sdk.RafterException;
import dev.rafter.sdk.table.FunctionDescription;
import dev.rafter.sdk.type.DataType;
import dev.rafter.sdk.type.Field;
import dev.rafter.sdk.type.Kind;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * What the names of functions mean at some point of a script. In order: a Java caller's functions,
 * macros and temporary functions, Rafter's own, the rest of Hive's registry, permanent functions.
 */
public record Functions(Session session, String database) {
  /** Set to false, it has Hive's own code compute every function that both have. */
  public static final String NATIVE = "rafter.native.functions";

  /** Hive's functions that call any Java method, read any file or plan any query. */
  private static final ImmutableSet<String> REACHING_OUT =
      ImmutableSet.of(
          "reflect",
          "reflect2",
          "java_method",
          "in_file",
          "get_splits",
          "get_llap_splits",
          "get_sql_schema");

  /** Empty if there is no such function. Hive is loaded only for a name that Rafter lacks. */
  public Optional<Role> roleOf(String name) {
    if (bindings().hasFunction(name)) {
      return Optional.of(bindings().function(name).isPresent() ? Role.SCALAR : Role.AGGREGATE);
    }
    if (defined().macro(name).isPresent()) {
      return Optional.of(Role.SCALAR);
    }
    Optional<Role> own = defined().function(name).isPresent() ? Optional.empty() : nativeRole(name);
    return own.or(
        () -> bridged(name).flatMap(function -> Bridge.of(session).runtime().roleOf(function)));
  }

  private static Optional<Role> nativeRole(String name) {
    return Optional.ofNullable(
        ScalarFunctions.names().contains(name)
            ? Role.SCALAR
            : AggregateFunctions.NAMES.contains(name)
                ? Role.AGGREGATE
                : TableFunctions.NAMES.contains(name) ? Role.TABLE : null);
  }

  public static Set<String> nativeNames() {
    return Sets.union(
        ScalarFunctions.names(), Sets.union(AggregateFunctions.NAMES, TableFunctions.NAMES));
  }

  /** The function of this name that Hive's code can run. A permanent one has its jars added. */
  public Optional<HiveRuntime.Named> bridged(String name) {
    if (REACHING_OUT.contains(name)) {
      session.limits().checkCode("the function " + name);
    }
    return defined()
        .function(name)
        .or(
            () ->
                Optional.of(new HiveRuntime.Named(name, ""))
                    .filter(unused -> registeredNames().contains(name)))
        .or(() -> permanent(name).map(this::load));
  }

  public Optional<FunctionDescription> permanent(String name) {
    int dot = name.indexOf('.');
    return session
        .warehouse()
        .catalog()
        .function(dot < 0 ? database : name.substring(0, dot), name.substring(dot + 1));
  }

  /** Adds a permanent function's resources to the session. */
  public HiveRuntime.Named load(FunctionDescription function) {
    String name = function.database() + "." + function.name();
    session.limits().checkCode("the function " + name);
    Bridge.require("the function " + name);
    function
        .resources()
        .forEach(
            resource ->
                Resources.of(session)
                    .add(Resources.Type.valueOf(resource.type()), resource.location()));
    return new HiveRuntime.Named(name, function.className());
  }

  private Set<String> registeredNames() {
    return Bridge.isPresent() ? Bridge.of(session).runtime().registeredNames() : Set.of();
  }

  /** A Java caller's functions, which hide all others. */
  Bindings bindings() {
    return session.caller().bindings();
  }

  Defined defined() {
    return Defined.in(session);
  }

  public boolean is(Role role, String name) {
    return roleOf(name).equals(Optional.of(role));
  }

  /** All names but those of other databases' functions. */
  public Set<String> names() {
    Set<String> names = new TreeSet<>(Sets.union(nativeNames(), registeredNames()));
    names.addAll(defined().names());
    names.addAll(session.warehouse().catalog().functions(database));
    return names;
  }

  /**
   * Plans a call with Rafter's own code or with Hive's. Hive's also gets the calls that Rafter's
   * refuses, as it may take other arguments.
   */
  <T> T plan(Arguments call, Supplier<T> own, Function<BridgedFunctions, T> hives) {
    String name = call.function();
    Supplier<T> bridged =
        () ->
            hives.apply(
                new BridgedFunctions(
                    Bridge.of(session),
                    bridged(name)
                        .orElseThrow(() -> RafterException.unsupported("the function " + name)),
                    call.values()));
    if (nativeRole(name).isEmpty()
        || defined().function(name).isPresent()
        || (!session.settings().flag(NATIVE, true)
            && !SessionFunctions.BY_NAME.containsKey(name)
            && registeredNames().contains(name))) {
      return bridged.get();
    }
    return either(own, bridged);
  }

  private static <T> T either(Supplier<T> own, Supplier<T> bridged) {
    try {
      return own.get();
    } catch (RafterException refusal) {
      try {
        return bridged.get();
      } catch (RafterException alsoRefused) {
        refusal.addSuppressed(alsoRefused);
        throw refusal;
      }
    }
  }

  /** The type {@code timestamp with local time zone}, in the session's zone. */
  public DataType zonedType() {
    return DataType.zoned(ZonedFunctions.zoneOf(session.settings()));
  }

  /** A declared type, with the session's zone wherever it has one. */
  public DataType inZone(DataType type) {
    if (!type.holds(Kind.ZONED_TIMESTAMP::equals)) {
      return type;
    }
    return type.kind() == Kind.ZONED_TIMESTAMP
        ? zonedType()
        : new DataType(
            type.kind(),
            0,
            0,
            type.fields().stream()
                .map(field -> new Field(field.name(), inZone(field.type())))
                .toList());
  }

  /** A CAST that the script spells out. Hive's function of the type's name knows the rare ones. */
  public RexNode cast(RexNode value, DataType type, @Nullable String format) {
    if (format != null) {
      Bridge.require("CAST with FORMAT");
      Bridge bridge = Bridge.of(session);
      List<RexNode> arguments =
          List.of(
              Expressions.integer(bridge.runtime().castCode(type.kind())),
              value,
              Expressions.text(format));
      return HiveCasts.cast(
          new BridgedFunctions(bridge, new HiveRuntime.Named("cast_format", ""), arguments)
              .scalar(),
          type);
    }
    return either(
        () -> HiveCasts.cast(value, inZone(type)),
        () ->
            new BridgedFunctions(
                    Bridge.of(session),
                    Optional.of(type.toString())
                        .filter(name -> registeredNames().contains(name))
                        .map(name -> new HiveRuntime.Named(name, ""))
                        .orElseThrow(() -> RafterException.unsupported("this CAST")),
                    List.of(value))
                .scalar());
  }

  public Arguments call(String name, List<RexNode> values) {
    return new Arguments(name, values, this);
  }
}
