package dev.rafter.hive.statement;

import static java.util.Objects.requireNonNull;

import dev.rafter.hive.function.HiveCasts;
import dev.rafter.hive.grammar.HiveQlParser.CreateTableContext;
import dev.rafter.hive.grammar.HiveQlParser.ExplainContext;
import dev.rafter.hive.grammar.HiveQlParser.InsertContext;
import dev.rafter.hive.grammar.HiveQlParser.InsertTargetContext;
import dev.rafter.hive.grammar.HiveQlParser.MultiInsertContext;
import dev.rafter.hive.grammar.HiveQlParser.NameContext;
import dev.rafter.hive.grammar.HiveQlParser.QueryBodyContext;
import dev.rafter.hive.grammar.HiveQlParser.QueryStatementContext;
import dev.rafter.hive.grammar.HiveQlParser.StatementContext;
import dev.rafter.hive.parse.FormatClauses;
import dev.rafter.hive.parse.Syntax;
import dev.rafter.hive.query.Environment;
import dev.rafter.hive.query.QueryTranslator;
import dev.rafter.hive.query.Relation;
import dev.rafter.planner.explain.PlanFormat;
import dev.rafter.planner.plan.Expressions;
import dev.rafter.planner.plan.Plans;
import dev.rafter.planner.plan.RelTypes;
import dev.rafter.planner.run.Explanation;
import dev.rafter.planner.run.FolderWrite;
import dev.rafter.planner.run.Job;
import dev.rafter.planner.run.Printout;
import dev.rafter.planner.run.Session;
import dev.rafter.planner.warehouse.Publication;
import dev.rafter.planner.warehouse.TableProperties;
import dev.rafter.planner.warehouse.TableWrite;
import dev.rafter.sdk.Locations;
import dev.rafter.sdk.RafterException;
import dev.rafter.sdk.Settings;
import dev.rafter.sdk.Suggestions;
import dev.rafter.sdk.table.Database;
import dev.rafter.sdk.table.Format;
import dev.rafter.sdk.table.TableDescription;
import dev.rafter.sdk.type.DataType;
import dev.rafter.sdk.type.Field;
import dev.rafter.sdk.type.Kind;
import dev.rafter.transforms.format.TableFormats;
import dev.rafter.transforms.format.text.JsonText;
import dev.rafter.transforms.sink.HiveBuckets;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/**
 * Statements that compute rows: SELECT, INSERT and CREATE TABLE AS. Each can run or be explained.
 */
record Queries(Environment environment) {
  /** Rows, and how a job is to deliver them. */
  record Output(RelNode rows, String destination, BiConsumer<Job, RelNode> deliver) {}

  /** Empty for any other kind of statement. */
  Optional<List<Output>> outputsOf(StatementContext statement) {
    if (statement instanceof QueryStatementContext query) {
      return Optional.of(
          List.of(
              print(
                  new QueryTranslator(environment.with(query.ctes()))
                      .translate(query.queryBody()))));
    }
    if (statement instanceof InsertContext insert) {
      QueryTranslator translator = new QueryTranslator(environment.with(insert.ctes()));
      QueryBodyContext body = insert.queryBody();
      boolean isValues =
          body.setOperator().isEmpty()
              && !body.queryTerm(0).valuesRow().isEmpty()
              && body.ordering().getChildCount() == 0;
      return Optional.of(
          insert(
                  insert.insertTarget(),
                  types ->
                      isValues
                          ? translator.values(body.queryTerm(0).valuesRow(), types)
                          : translator.translate(body))
              .stream()
              .toList());
    }
    if (statement instanceof MultiInsertContext multi) {
      QueryTranslator translator = new QueryTranslator(environment.with(multi.ctes()));
      return Optional.of(
          IntStream.range(0, multi.select().size())
              .boxed()
              .flatMap(
                  i ->
                      insert(
                          multi.insertTarget(i),
                          types ->
                              translator.translate(
                                  multi.select(i), multi.relations(), multi.ordering(i)))
                          .stream())
              .toList());
    }
    return statement instanceof CreateTableContext create && create.query() != null
        ? Optional.of(createAs(create).stream().toList())
        : Optional.empty();
  }

  void run(List<Output> outputs) {
    try (Job job = environment.session().newJob()) {
      outputs.forEach(output -> output.deliver.accept(job, output.rows));
      job.run();
    }
  }

  void explain(ExplainContext statement, List<Output> outputs) {
    Session session = environment.session();
    List<String> flags = statement.flags.stream().map(Syntax::word).toList();
    PlanFormat format =
        Arrays.stream(PlanFormat.values())
            .filter(known -> flags.contains(known.name()))
            .findFirst()
            .orElse(PlanFormat.TEXT);
    new Explanation(format, flags.contains("ANALYZE"))
        .of(
            outputs.stream()
                .map(output -> new Explanation.Subject(output.rows, output.destination))
                .toList(),
            session)
        .forEach(session::print);
  }

  private Output print(Relation result) {
    Printout printout =
        new Printout(
            result.fields(),
            result.columnNames(),
            environment.session().settings().flag("hive.cli.print.header", false),
            JsonText.RESULTS,
            JsonText.RESULTS);
    return new Output(result.node(), "print", (job, rows) -> job.print(rows, printout));
  }

  private Optional<Output> createAs(CreateTableContext statement) {
    Relation result = new QueryTranslator(environment).translate(statement.query());
    return new Definitions(environment)
        .describe(statement, result.fields())
        .map(
            table -> {
              List<Field> fields = table.fields();
              Map<String, Integer> positions = positions(result.columnNames());
              boolean byName = positions.keySet().containsAll(Field.names(fields));
              if (!byName && fields.size() != result.width()) {
                throw new RafterException(
                    "the query gives "
                        + result.width()
                        + " columns for the table's "
                        + fields.size());
              }
              List<RexNode> columns =
                  IntStream.range(0, fields.size())
                      .mapToObj(
                          i ->
                              HiveCasts.cast(
                                  Expressions.column(
                                      result.node(),
                                      byName
                                          ? requireNonNull(positions.get(fields.get(i).name()))
                                          : i),
                                  fields.get(i).type()))
                      .toList();
              return new Output(
                  Plans.project(result.node(), columns),
                  "create " + table.name(),
                  (job, rows) -> {
                    Publication.checkCreatable(environment.session().warehouse(), table);
                    job.insert(rows, new TableWrite(table, List.of(), TableWrite.Mode.CREATE));
                  });
            });
  }

  /** {@code query} is told the types that its columns are going to, if they are known. */
  private Optional<Output> insert(
      InsertTargetContext target, Function<@Nullable List<DataType>, Relation> query) {
    return Syntax.place(target)
        .within(
            () ->
                target.directory != null
                    ? Optional.of(toDirectory(target, query.apply(null)))
                    : toTable(target, query));
  }

  private Optional<Output> toTable(
      InsertTargetContext target, Function<@Nullable List<DataType>, Relation> query) {
    TableDescription table =
        TableProperties.requireSupported(environment.table(target.tableName()));
    List<String> fixed = new PartitionSpecs(environment, table).leading(target.partitionSpec());
    TableWrite write =
        new TableWrite(
            table,
            fixed,
            target.overwrite != null ? TableWrite.Mode.OVERWRITE : TableWrite.Mode.APPEND);
    checkDynamic(write, target.ifNotExists() != null);
    List<Field> fields =
        Stream.concat(
                table.dataFields().stream(), table.partitionFields().stream().skip(fixed.size()))
            .toList();
    List<Field> given =
        target.names() == null
            ? fields
            : target.names().name().stream().map(name -> field(name, fields)).toList();
    List<DataType> types =
        Field.types(given).stream().map(environment.functions()::inZone).toList();
    Relation result = query.apply(types);
    if (result.width() != given.size() || Set.copyOf(given).size() != given.size()) {
      throw new RafterException(
          "the query gives "
              + result.width()
              + " columns, but "
              + table.name()
              + " needs "
              + given.size()
              + ": "
              + Field.names(given));
    }
    if (target.ifNotExists() != null
        && !environment.session().warehouse().partitions(table, List.of(fixed)).isEmpty()) {
      return Optional.empty();
    }
    RelNode converted = result.cast(types).node();
    Map<Field, Integer> positions = positions(given);
    List<RexNode> columns =
        fields.stream()
            .map(
                field ->
                    positions.containsKey(field)
                        ? Expressions.column(converted, positions.get(field))
                        : Expressions.nullOf(field.type()))
            .toList();
    return Optional.of(
        new Output(
            Plans.project(converted, columns),
            (target.overwrite != null ? "overwrite " : "append to ") + table.name(),
            (job, rows) -> job.insert(rows, write)));
  }

  /** Where each item first stands. */
  private static <T> Map<T, Integer> positions(List<T> items) {
    return IntStream.range(0, items.size())
        .boxed()
        .collect(Collectors.toMap(items::get, i -> i, Math::min));
  }

  private static Field field(NameContext name, List<Field> fields) {
    int index = Field.indexOf(fields, Syntax.name(name));
    if (index < 0) {
      throw Syntax.place(name)
          .error(
              "there is no column '"
                  + name.getText()
                  + "'"
                  + Suggestions.didYouMean(name.getText(), Field.names(fields)));
    }
    return fields.get(index);
  }

  private void checkDynamic(TableWrite write, boolean onlyIfNew) {
    Settings settings = environment.session().settings();
    if (onlyIfNew && (write.isDynamic() || !write.table().partitioned())) {
      throw new RafterException("IF NOT EXISTS needs a static partition");
    }
    if (write.isDynamic() && !settings.flag("hive.exec.dynamic.partition", true)) {
      throw new RafterException(
          "dynamic partitions are off; SET hive.exec.dynamic.partition=true, or give each key a value");
    }
    if (write.isDynamic()
        && write.staticValues().isEmpty()
        && settings
            .text("hive.exec.dynamic.partition.mode", "nonstrict")
            .equalsIgnoreCase("strict")) {
      throw new RafterException(
          "strict mode needs a static partition key; give one a value, or SET hive.exec.dynamic.partition.mode=nonstrict");
    }
  }

  private Output toDirectory(InsertTargetContext target, Relation result) {
    Session session = environment.session();
    String folder = session.resolve(Syntax.string(target.directory));
    if (Locations.isWithin(session.workingDirectory(), folder)
        || Locations.isWithin(session.warehouse().database(Database.DEFAULT).location(), folder)) {
      throw new RafterException(
          "overwriting " + folder + " would delete the working directory or the warehouse");
    }
    Format format = FormatClauses.format(target.fileFormat(), target.rowFormat(), Format.TEXT);
    List<DataType> types = RelTypes.of(result.node());
    List<Field> fields =
        IntStream.range(0, types.size())
            .mapToObj(
                i ->
                    new Field(
                        "_col" + i,
                        TableFormats.holdsOnlyStrings(format) || types.get(i).kind() == Kind.VOID
                            ? DataType.STRING
                            : types.get(i)))
            .toList();
    TableFormats.Output files =
        session.warehouse().formats(format, Map.of(), fields).output(fields, session.settings());
    return new Output(
        result.cast(Field.types(fields)).node(),
        "overwrite " + folder,
        (job, rows) ->
            job.store(
                rows,
                new FolderWrite(
                    folder,
                    files.sink(),
                    number -> HiveBuckets.fileName(number) + files.extension(),
                    true)));
  }
}
