package dev.rafter.pig;

import com.google.common.graph.Traverser;
import dev.rafter.pig.script.Command;
import dev.rafter.pig.script.Operators;
import dev.rafter.pig.translate.Relation;
import dev.rafter.planner.run.Printout;
import dev.rafter.planner.run.Session;
import dev.rafter.planner.shell.Examples;
import dev.rafter.planner.shell.TextTable;
import dev.rafter.sdk.batch.Batch;
import java.util.ArrayList;
import java.util.List;
import org.apache.pig.newplan.logical.relational.LOCogroup;
import org.apache.pig.newplan.logical.relational.LODistinct;
import org.apache.pig.newplan.logical.relational.LOFilter;
import org.apache.pig.newplan.logical.relational.LOForEach;
import org.apache.pig.newplan.logical.relational.LOSplit;
import org.apache.pig.newplan.logical.relational.LogicalRelationalOperator;

/** An ILLUSTRATE: example rows at each alias that leads to one. */
final class Illustration {
  private final List<String> labels = new ArrayList<>();
  private final List<Printout> printouts = new ArrayList<>();
  private final List<Examples.Subject> subjects = new ArrayList<>();

  Illustration(Compilation script, Command command) {
    List<LogicalRelationalOperator> shown = new ArrayList<>();
    for (LogicalRelationalOperator operator :
        Traverser.<LogicalRelationalOperator>forGraph(Operators::inputsOf)
            .depthFirstPostOrder(Operators.inputOf(script.plan().sinkOf(command)))) {
      String label = script.plan().labelOf(operator);
      if (!Operators.hasAlias(operator) || operator instanceof LOSplit) {
        continue;
      }
      // To cast an alias's fields, Pig adds a FOREACH of the same name, which has no line.
      int uncast =
          label.equals(operator.getAlias()) && operator instanceof LOForEach
              ? shown.indexOf(Operators.inputOf(operator))
              : -1;
      if (uncast >= 0) {
        shown.set(uncast, operator);
      } else {
        shown.add(operator);
        labels.add(label);
      }
    }
    for (LogicalRelationalOperator operator : shown) {
      Relation rows = script.relations().translate(operator);
      boolean reduces =
          operator instanceof LOFilter
              || operator instanceof LOCogroup
              || operator instanceof LODistinct;
      subjects.add(
          new Examples.Subject(
              rows.node(), reduces ? shown.indexOf(Operators.inputOf(operator)) : -1));
      printouts.add(Printouts.of(rows, Operators.schemaOf(operator)));
    }
  }

  void print(Session session) {
    List<Batch> examples = Examples.of(subjects, session);
    for (int i = 0; i < examples.size(); i++) {
      session.print((i == 0 ? "" : "\n") + labels.get(i));
      TextTable table =
          new TextTable(
              printouts.get(i), text -> text.codePointCount(0, text.length()), session::print);
      table.add(examples.get(i));
      table.finish();
      if (examples.get(i).size() == 0) {
        session.print("None of the rows that were tried gets here.");
      }
    }
  }
}
