package dev.rafter.hive.statement;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import dev.rafter.hive.grammar.HiveQlParser.AnalyzeContext;
import dev.rafter.hive.grammar.HiveQlParser.LoadContext;
import dev.rafter.hive.parse.Syntax;
import dev.rafter.hive.query.Environment;
import dev.rafter.planner.plan.Expressions;
import dev.rafter.planner.plan.Measure;
import dev.rafter.planner.plan.Plans;
import dev.rafter.planner.run.Job;
import dev.rafter.planner.run.Session;
import dev.rafter.planner.source.ListedFiles;
import dev.rafter.planner.warehouse.TableChanges;
import dev.rafter.planner.warehouse.TableProperties;
import dev.rafter.planner.warehouse.TableStatistics;
import dev.rafter.planner.warehouse.TableWrite;
import dev.rafter.sdk.Locations;
import dev.rafter.sdk.RafterException;
import dev.rafter.sdk.Suggestions;
import dev.rafter.sdk.table.TableDescription;
import dev.rafter.sdk.type.Bytes;
import dev.rafter.sdk.type.Field;
import dev.rafter.transforms.aggregate.Count;
import dev.rafter.transforms.aggregate.DistinctSketch;
import dev.rafter.transforms.format.FormatReader;
import dev.rafter.transforms.sink.FileLayout;
import dev.rafter.transforms.store.Globs;
import dev.rafter.transforms.store.Store;
import dev.rafter.transforms.store.StoredFile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.jspecify.annotations.Nullable;

/** LOAD DATA and ANALYZE TABLE. */
record DataStatements(Environment environment) {
  void load(LoadContext statement) {
    Session session = environment.session();
    TableDescription table =
        TableProperties.requireSupported(environment.table(statement.tableName()));
    List<String> partition =
        new PartitionSpecs(environment, table).complete(statement.partitionSpec());
    String path = session.resolve(Syntax.string(statement.path));
    List<StoredFile> matches = Globs.match(path);
    if (matches.isEmpty()) {
      throw Syntax.place(statement.path).error("no file matches " + path);
    }
    List<StoredFile> files =
        matches.stream().flatMap(match -> Store.of(path).dataFiles(match.path()).stream()).toList();
    // Braces in a pattern can lead anywhere.
    files.forEach(file -> session.limits().checkReach(Locations.normalize(file.path())));
    checkFormat(table, files);
    TableWrite write =
        new TableWrite(
            table,
            partition,
            statement.overwrite != null ? TableWrite.Mode.OVERWRITE : TableWrite.Mode.APPEND);
    TableChanges.load(session.warehouse(), write, files, statement.local == null);
  }

  /** Opens each file, so that one in another format is refused now and does not spoil the table. */
  private void checkFormat(TableDescription table, List<StoredFile> files) {
    FormatReader reader =
        environment.session().warehouse().formats(table).reader(environment.session().settings());
    files.stream()
        .filter(file -> file.size() > 0)
        .forEach(file -> ListedFiles.countRows(reader, file));
  }

  void analyze(AnalyzeContext statement) {
    TableDescription table =
        TableProperties.requireSupported(environment.table(statement.tableName()));
    List<Field> fields = table.dataFields();
    List<String> columns =
        statement.columns == null
            ? List.of()
            : statement.name().isEmpty() ? Field.names(fields) : Syntax.names(statement.name());
    RelNode rows =
        Plans.filter(
            environment.read(table).node(),
            new PartitionSpecs(environment, table).condition(statement.partitionSpec()));
    List<Measure> measures = new ArrayList<>(List.of(Measure.of(new Count(), Expressions.TRUE)));
    for (String column : columns) {
      if (Field.indexOf(fields, column) < 0) {
        throw new RafterException(
            "there is no column '"
                + column
                + "'"
                + Suggestions.didYouMean(column, Field.names(fields)));
      }
      measures.add(
          Measure.of(
              new DistinctSketch(false), Expressions.column(rows, Field.indexOf(fields, column))));
    }
    List<Field> keys = table.partitionFields();
    Map<List<String>, TableStatistics.Counts> counted = new HashMap<>();
    try (Job job = environment.session().newJob()) {
      job.collect(
          Plans.aggregate(
              rows,
              Expressions.columns(rows).subList(fields.size(), fields.size() + keys.size()),
              measures),
          batch -> {
            for (int i = 0; i < batch.size(); i++) {
              List<@Nullable Object> row = batch.row(i);
              counted.put(
                  IntStream.range(0, keys.size())
                      .mapToObj(key -> FileLayout.partitionText(row.get(key), keys.get(key).type()))
                      .toList(),
                  new TableStatistics.Counts(
                      (Long) requireNonNull(row.get(keys.size())),
                      Maps.toMap(
                          columns,
                          column ->
                              DistinctSketch.estimate(
                                  (Bytes)
                                      requireNonNull(
                                          row.get(keys.size() + 1 + columns.indexOf(column)))))));
            }
          });
      job.run();
    }
    TableStatistics.store(environment.session().warehouse(), table, counted);
  }
}
