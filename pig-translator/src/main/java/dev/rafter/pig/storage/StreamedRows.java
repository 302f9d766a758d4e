package dev.rafter.pig.storage;

import com.google.common.base.Splitter;
import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.Iterables;
import com.google.common.collect.ListMultimap;
import com.google.common.collect.Lists;
import dev.rafter.pig.front.StreamClauses;
import dev.rafter.pig.script.Command;
import dev.rafter.pig.shell.Pipe;
import dev.rafter.pig.shell.Program;
import dev.rafter.pig.translate.Relation;
import dev.rafter.pig.type.Casts;
import dev.rafter.pig.type.PigText;
import dev.rafter.pig.type.PigTypes;
import dev.rafter.pig.type.TupleFields;
import dev.rafter.planner.plan.Expressions;
import dev.rafter.planner.plan.Extend;
import dev.rafter.planner.run.Session;
import dev.rafter.sdk.Locations;
import dev.rafter.sdk.RafterException;
import dev.rafter.sdk.type.DataType;
import dev.rafter.transforms.format.text.RaggedDecoder;
import dev.rafter.transforms.operator.Problems;
import dev.rafter.transforms.store.Store;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.apache.pig.newplan.logical.relational.LogicalSchema;
import org.jspecify.annotations.Nullable;

/** STREAM: rows go to a program as delimited text, and its lines come back as rows. */
final class StreamedRows {
  private StreamedRows() {}

  static Relation of(
      Command command, Relation input, @Nullable LogicalSchema schema, Session session) {
    ListMultimap<String, String> options = ArrayListMultimap.create();
    Lists.partition(command.arguments(), 2).forEach(pair -> options.put(pair.get(0), pair.get(1)));
    Map<String, String> files = new LinkedHashMap<>();
    for (String path :
        Iterables.concat(options.get(StreamClauses.SHIP), options.get(StreamClauses.CACHE))) {
      List<String> pathAndName = Splitter.on('#').limit(2).splitToList(path);
      String location = session.resolve(pathAndName.get(0));
      if (!Store.of(location).exists(location)) {
        throw new RafterException("the program's file " + location + " does not exist");
      }
      files.put(Locations.name(pathAndName.size() > 1 ? pathAndName.get(1) : location), location);
    }
    Program program =
        new Program(
            command.subject(),
            session.workingDirectory(),
            Program.contents(files),
            first(options, StreamClauses.INPUT, ""),
            first(options, StreamClauses.OUTPUT, ""));
    Pipe pipe =
        new Pipe(
            program,
            PigText.delimited(
                StorageOptions.delimiter(
                    first(options, StreamClauses.INPUT + StreamClauses.DELIMITER, "\t"))),
            input.fields().type().fields(),
            StorageOptions.delimiter(
                first(options, StreamClauses.OUTPUT + StreamClauses.DELIMITER, "\t")));
    List<RexNode> columns = Expressions.columns(input.node());
    RelNode lines =
        new Extend(
            input.node(),
            columns,
            new Extend.Piped(pipe, "stream through " + Problems.quote(command.subject())),
            List.of(RaggedDecoder.TYPE));
    TupleFields fields = new TupleFields(List.of(), Expressions.column(lines, columns.size()));
    return Relation.of(
        lines,
        schema == null
            ? fields
            : Casts.to(
                fields, DataType.tuple(schema.getFields().stream().map(PigTypes::of).toList())));
  }

  private static String first(ListMultimap<String, String> options, String name, String otherwise) {
    return options.get(name).stream().findFirst().orElse(otherwise);
  }
}
