package dev.rafter.hive;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Streams;
import dev.rafter.hive.function.HiveCasts;
import dev.rafter.hive.query.Relation;
import dev.rafter.planner.api.Fixture;
import dev.rafter.planner.plan.Expressions;
import dev.rafter.planner.plan.Plans;
import dev.rafter.planner.plan.RelTypes;
import dev.rafter.planner.plan.Scan;
import dev.rafter.planner.plan.Source;
import dev.rafter.planner.plan.SourceSize;
import dev.rafter.planner.plan.ValuesSource;
import dev.rafter.planner.run.Rehearsal;
import dev.rafter.planner.run.Session;
import dev.rafter.planner.source.FileSource;
import dev.rafter.planner.warehouse.TableChanges;
import dev.rafter.planner.warehouse.TableWrite;
import dev.rafter.sdk.Place;
import dev.rafter.sdk.RafterException;
import dev.rafter.sdk.Settings;
import dev.rafter.sdk.Suggestions;
import dev.rafter.sdk.batch.Batch;
import dev.rafter.sdk.table.PartitionNames;
import dev.rafter.sdk.table.TableDescription;
import dev.rafter.sdk.table.TableName;
import dev.rafter.sdk.type.DataType;
import dev.rafter.sdk.type.Field;
import dev.rafter.sdk.type.Kind;
import dev.rafter.transforms.flow.Flow;
import dev.rafter.transforms.format.TableFormats;
import dev.rafter.transforms.operator.Tuning;
import dev.rafter.transforms.sink.FileLayout;
import dev.rafter.transforms.store.Store;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;

/** The tables of a script under test. Each holds the plan that computes its rows. */
final class RehearsedTables implements Rehearsal {
  private final Session session;
  private final Fixture fixture;
  private final Map<TableName, RelNode> held = new HashMap<>();

  /** The rows of INSERT OVERWRITE DIRECTORY by folder, and those of the last SELECT. */
  private final Map<String, Relation> results = new HashMap<>();

  RehearsedTables(Session session, Fixture fixture) {
    this.session = session;
    this.fixture = fixture;
  }

  /** The name under which rows are given for a table. One with no database matches any. */
  Optional<String> givenName(TableName table) {
    return fixture.givenNames().stream()
        .filter(name -> names(name, table))
        .max(Comparator.comparingInt(String::length));
  }

  private static boolean names(String name, TableName table) {
    return name.equalsIgnoreCase(table.table()) || name.equalsIgnoreCase(table.toString());
  }

  /** Given rows replace a table for good, unless the test asks what becomes of it. */
  private boolean isReplaced(TableName table) {
    return givenName(table).isPresent()
        && fixture.wanted().stream().noneMatch(name -> names(name, table));
  }

  @Override
  public RelNode read(TableDescription table) {
    RelNode rows = isReplaced(table.name()) ? null : held.get(table.name());
    return rows != null
        ? rows
        : givenName(table.name()).map(name -> given(name, table)).orElseGet(() -> none(table));
  }

  private RelNode none(TableDescription table) {
    return session
        .plans()
        .scan(new ValuesSource(table.fields(), Batch.empty(Field.types(table.fields()))));
  }

  /** Given columns go by name, and the others are null. */
  private RelNode given(String name, TableDescription table) {
    Source source =
        fixture.rows().containsKey(name)
            ? fixture.rows().get(name)
            : lines(requireNonNull(fixture.files().get(name)), table);
    for (Field field : source.fields()) {
      if (Field.indexOf(table.fields(), field.name()) < 0) {
        throw new RafterException(
            "the rows given for "
                + name
                + " have a column '"
                + field.name()
                + "' that the table lacks"
                + Suggestions.didYouMean(field.name(), Field.names(table.fields())));
      }
    }
    RelNode scan = session.plans().scan(source);
    return Plans.project(
        scan,
        table.fields().stream()
            .map(
                field -> {
                  int index = Field.indexOf(source.fields(), field.name());
                  return index < 0
                      ? Expressions.nullOf(field.type())
                      : HiveCasts.cast(Expressions.column(scan, index), field.type());
                })
            .toList());
  }

  private static Source lines(String file, TableDescription table) {
    return new FileSource(
        table.name().table(),
        table.dataFields(),
        Store.of(file).dataFiles(file),
        new TableFormats(table.storage().format(), table.properties()).reader(new Settings()));
  }

  /** The table would have rows from files, which a test does not read. */
  void needsRows(TableDescription table, Place place) {
    if (givenName(table.name()).isEmpty()) {
      held.put(
          table.name(),
          session.plans().scan(new Absent(table.name().table(), table.fields(), place)));
    }
  }

  private record Absent(String name, List<Field> fields, Place place) implements Source {
    @Override
    public SourceSize size() {
      return SourceSize.UNKNOWN;
    }

    @Override
    public Flow flow(List<Integer> columns, List<Scan.KeyFilter> keyFilters, Tuning tuning) {
      throw place.error(
          "a script under test reads no table's files, so give " + name + " its rows");
    }
  }

  void forget(TableName table) {
    held.remove(table);
  }

  void truncate(TableDescription table) {
    held.put(table.name(), none(table));
  }

  void rename(TableDescription table, TableName to) {
    held.put(to, read(table));
    held.remove(table.name());
  }

  @Override
  public void insert(RelNode rows, TableWrite write) {
    TableDescription table = write.table();
    if (write.mode() == TableWrite.Mode.CREATE) {
      TableChanges.create(session.warehouse(), table);
    }
    RelNode added = withKeys(rows, write);
    boolean hadRows = held.containsKey(table.name()) || givenName(table.name()).isPresent();
    boolean replacesAll =
        write.mode() == TableWrite.Mode.CREATE
            || (write.mode() == TableWrite.Mode.OVERWRITE && !table.partitioned());
    held.put(
        table.name(),
        !hadRows || replacesAll
            ? added
            : Plans.union(
                List.of(
                    write.mode() == TableWrite.Mode.APPEND ? read(table) : survivors(write, added),
                    added)));
  }

  /** The data columns, the static keys and the dynamic ones, as a read would give them. */
  private static RelNode withKeys(RelNode rows, TableWrite write) {
    List<RexNode> columns = new ArrayList<>(Expressions.columns(rows));
    int width = write.table().dataFields().size();
    columns.addAll(width, staticKeys(write));
    for (int i = width + write.staticValues().size(); i < columns.size(); i++) {
      RexNode key = columns.get(i);
      if (RelTypes.of(key).kind() == Kind.STRING) {
        columns.set(
            i,
            Expressions.ifElse(
                Expressions.not(Expressions.equal(key, Expressions.text(""))),
                key,
                Expressions.text(PartitionNames.DEFAULT_VALUE)));
      }
    }
    return Plans.project(rows, columns);
  }

  private static List<RexNode> staticKeys(TableWrite write) {
    return Streams.zip(
            write.staticValues().stream(),
            write.table().partitionFields().stream(),
            (text, key) ->
                Expressions.constant(key.type(), FileLayout.partitionValue(text, key.type())))
        .toList();
  }

  /** The rows of the partitions that an overwrite leaves alone. */
  private RelNode survivors(TableWrite write, RelNode added) {
    RelNode old = read(write.table());
    int width = write.table().dataFields().size();
    List<RexNode> keys = Expressions.columns(old).subList(width, write.table().fields().size());
    List<RexNode> written =
        write.isDynamic() ? RexUtil.shift(keys, write.table().fields().size()) : staticKeys(write);
    RexNode same =
        Expressions.and(
            Streams.zip(
                    keys.stream(),
                    written.stream(),
                    (a, b) -> Expressions.compare(SqlStdOperatorTable.IS_NOT_DISTINCT_FROM, a, b))
                .toList());
    return write.isDynamic()
        ? Plans.join(old, added, JoinRelType.ANTI, same)
        : Plans.filter(old, Expressions.not(same));
  }

  @Override
  public void store(RelNode rows, String folder) {
    results.put(
        folder, Relation.of(rows, "", Field.names(DataType.tuple(RelTypes.of(rows)).fields())));
  }

  @Override
  public void print(RelNode rows, List<Field> fields) {
    results.put(Fixture.LAST, Relation.of(rows, "", Field.names(fields)));
  }

  Optional<Relation> result(String name) {
    return Optional.ofNullable(
        results.get(name.equals(Fixture.LAST) ? name : session.resolve(name)));
  }
}
