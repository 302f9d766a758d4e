package dev.rafter.hive.query;

import com.google.common.collect.Sets;
import dev.rafter.hive.bridge.Bridge;
import dev.rafter.hive.bridge.Role;
import dev.rafter.hive.function.Functions;
import dev.rafter.hive.grammar.HiveQlParser.BareNameContext;
import dev.rafter.hive.grammar.HiveQlParser.CallContext;
import dev.rafter.hive.grammar.HiveQlParser.LateralViewContext;
import dev.rafter.hive.grammar.HiveQlParser.NameContext;
import dev.rafter.hive.parse.Syntax;
import dev.rafter.sdk.RafterException;
import dev.rafter.sdk.Suggestions;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Knows every function's name, so that a script can be checked before any of it runs. */
public final class FunctionNames {
  private FunctionNames() {}

  /** A call's name, after that of its database if it has one. */
  public static String of(CallContext call) {
    return qualified(call.database, call.name());
  }

  public static String of(LateralViewContext view) {
    return qualified(view.database, view.function);
  }

  private static String qualified(@Nullable BareNameContext database, NameContext name) {
    return (database == null ? "" : Syntax.name(database) + ".") + Syntax.name(name);
  }

  public static void check(Functions functions, CallContext call) {
    String name = of(call);
    if (call.orderBy() != null && !name.matches("percentile_(cont|disc)")) {
      throw Syntax.place(call).unsupported(name + " with WITHIN GROUP");
    }
    if (WindowCalls.NAMES.contains(name)) {
      if (call.window() == null) {
        throw Syntax.place(call).error(name + " needs an OVER clause");
      }
    } else if (!name.equals("grouping") && functions.roleOf(name).isEmpty()) {
      Set<String> known = Sets.union(functions.names(), WindowCalls.NAMES);
      throw Syntax.place(call)
          .claim(
              RafterException.unsupported(
                  "the function " + name,
                  Suggestions.didYouMean(name, new TreeSet<>(known)) + Bridge.hint()));
    } else if ((call.window() != null || call.distinct != null)
        && !functions.is(Role.AGGREGATE, name)) {
      throw Syntax.place(call)
          .error(name + " is not an aggregate, so it takes neither OVER nor DISTINCT");
    }
  }
}
