package dev.rafter.hive.query;

import dev.rafter.hive.bridge.Generated;
import dev.rafter.hive.function.TableFunctions;
import dev.rafter.hive.grammar.HiveQlParser.LateralViewContext;
import dev.rafter.hive.parse.Syntax;
import dev.rafter.sdk.RafterException;
import java.util.List;
import java.util.stream.Stream;
import org.apache.calcite.rex.RexNode;

/** Puts the rows of table functions beside the rows that they come from. */
record LateralViews(Environment environment) {
  Relation apply(Relation input, List<LateralViewContext> views) {
    Relation result = input;
    for (LateralViewContext view : views) {
      Relation before = result;
      result = Syntax.place(view).within(() -> apply(before, view));
    }
    return result;
  }

  private Relation apply(Relation input, LateralViewContext view) {
    Scope scope = Scope.of(input, null);
    return generate(
        input,
        FunctionNames.of(view),
        view.expressions().expression().stream()
            .map(argument -> ExpressionTranslator.simple(environment, scope, argument))
            .toList(),
        view.outer != null,
        Syntax.name(view.alias),
        Syntax.names(view.name().subList(1, view.name().size())));
  }

  /** The function's columns have their own names if {@code given} is empty. */
  Relation generate(
      Relation input,
      String function,
      List<RexNode> arguments,
      boolean outer,
      String alias,
      List<String> given) {
    Generated generated =
        TableFunctions.apply(
            input.node(), environment.functions().call(function, arguments), outer);
    List<String> defaults = generated.names();
    if (!given.isEmpty() && given.size() != defaults.size()) {
      throw new RafterException(
          function + " gives " + defaults.size() + " column(s), not " + given.size());
    }
    return new Relation(
        generated.node(),
        Stream.concat(
                input.names().stream(),
                (given.isEmpty() ? defaults : given)
                    .stream().map(name -> new Relation.Name(alias, name, false)))
            .toList());
  }
}
