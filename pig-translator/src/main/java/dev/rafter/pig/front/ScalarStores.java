package dev.rafter.pig.front;

import dev.rafter.pig.script.Operators;
import java.util.LinkedHashSet;
import java.util.Set;
import org.apache.pig.FuncSpec;
import org.apache.pig.impl.io.FileSpec;
import org.apache.pig.impl.io.InterStorage;
import org.apache.pig.impl.logicalLayer.FrontendException;
import org.apache.pig.newplan.Operator;
import org.apache.pig.newplan.logical.expression.LogicalExpression;
import org.apache.pig.newplan.logical.expression.ScalarExpression;
import org.apache.pig.newplan.logical.relational.LOStore;
import org.apache.pig.newplan.logical.relational.LogicalPlan;

/**
 * Gives each relation that is used as a scalar the temporary store that Pig's validation looks for.
 * Without one, Pig makes a folder for it.
 */
final class ScalarStores {
  private ScalarStores() {}

  static void attach(LogicalPlan plan) throws FrontendException {
    Set<Operator> relations = new LinkedHashSet<>();
    for (LogicalExpression expression : Operators.expressionsIn(plan)) {
      if (expression instanceof ScalarExpression scalar) {
        relations.add(scalar.getImplicitReferencedOperator());
      }
    }
    int number = 0;
    for (Operator relation : relations) {
      // Pig tells an operator's scalars apart by their files.
      String file = "scalar" + number++;
      LOStore store =
          new LOStore(
              plan,
              new FileSpec(file, new FuncSpec(InterStorage.class.getName())),
              new StandInStorage(""),
              "scalar",
              true);
      store.setTmpStore(true);
      plan.add(store);
      plan.connect(relation, store);
    }
  }
}
