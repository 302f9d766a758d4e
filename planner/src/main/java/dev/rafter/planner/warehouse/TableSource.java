package dev.rafter.planner.warehouse;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Suppliers;
import com.google.common.collect.Lists;
import com.google.common.collect.Streams;
import com.google.common.primitives.Ints;
import dev.rafter.catalog.Catalog;
import dev.rafter.planner.function.BucketSample;
import dev.rafter.planner.plan.Expressions;
import dev.rafter.planner.plan.Meaning;
import dev.rafter.planner.plan.Scan;
import dev.rafter.planner.plan.Source;
import dev.rafter.planner.plan.SourceSize;
import dev.rafter.planner.rule.Optimization;
import dev.rafter.planner.source.ColumnBounds;
import dev.rafter.planner.source.ListedFiles;
import dev.rafter.sdk.RafterException;
import dev.rafter.sdk.batch.Batch;
import dev.rafter.sdk.table.Bucketing;
import dev.rafter.sdk.table.Format;
import dev.rafter.sdk.table.Storage;
import dev.rafter.sdk.table.TableDescription;
import dev.rafter.sdk.table.TablePartition;
import dev.rafter.sdk.type.Field;
import dev.rafter.transforms.flow.Flow;
import dev.rafter.transforms.flow.Placement;
import dev.rafter.transforms.format.FormatReader;
import dev.rafter.transforms.operator.Tuning;
import dev.rafter.transforms.scan.ScanFile;
import dev.rafter.transforms.sink.HiveBuckets;
import dev.rafter.transforms.store.Store;
import dev.rafter.transforms.store.StoredFile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** A table, which lists only the partitions and buckets that its conditions allow. */
record TableSource(Warehouse warehouse, TableDescription table) implements Source {
  private static final Pattern ACID_FOLDER =
      Pattern.compile("/(base|(delete_)?delta_\\d+)_\\d+[^/]*/");

  private record Listing(TablePartition partition, List<StoredFile> files) {}

  private record Snapshot(int partitions, List<Listing> listings) {}

  @Override
  public String name() {
    return table.name().table();
  }

  @Override
  public List<Field> fields() {
    return table.fields();
  }

  @Override
  public List<String> locations() {
    return List.of(table.storage().location());
  }

  @Override
  public Source narrow(List<RexNode> conditions) {
    Snapshot snapshot = warehouse.folderOf(table).read(() -> list(conditions));
    Bucketing bucketing = table.storage().bucketing();
    List<Field> fields = fields();
    List<Integer> keys =
        bucketing.columns().stream().map(column -> Field.indexOf(fields, column)).toList();
    Optional<HiveBuckets> hash =
        Optional.of(keys)
            .filter(
                columns ->
                    !columns.isEmpty()
                        && columns.stream()
                            .allMatch(
                                key ->
                                    HiveBuckets.canHash(
                                        fields.get(key).type(), table.bucketingVersion())))
            .map(
                columns ->
                    new HiveBuckets(
                        columns.stream().map(key -> fields.get(key).type()).toList(),
                        table.bucketingVersion()));
    IntPredicate wantedBuckets =
        hash.map(known -> wantedBuckets(conditions, keys, known)).orElse(bucket -> true);
    Map<Format, FormatReader> readers = new HashMap<>();
    List<Field> partitionFields = table.partitionFields();
    List<ScanFile> files = new ArrayList<>();
    int pruned = 0;
    for (Listing listing : snapshot.listings) {
      Storage storage = listing.partition.storage();
      FormatReader reader =
          readers.computeIfAbsent(
              storage.format(),
              format ->
                  warehouse
                      .formats(format, table.properties(), table.dataFields())
                      .reader(warehouse.settings()));
      boolean bucketed =
          hash.isPresent()
              && TableProperties.followsBuckets(table, listing.partition, listing.files);
      List<@Nullable Object> values =
          PartitionValues.parse(listing.partition.values(), partitionFields);
      for (StoredFile file : listing.files) {
        int bucket = bucketed ? HiveBuckets.bucketOf(file.name()) : -1;
        if (bucket < 0 || wantedBuckets.test(bucket)) {
          files.add(
              new ScanFile(
                  file,
                  reader,
                  Math.min(storage.columns().size(), table.storage().columns().size()),
                  values,
                  bucket));
        } else {
          pruned++;
        }
      }
    }
    String note =
        (table.partitioned()
                ? ", "
                    + snapshot.listings.size()
                    + " of "
                    + snapshot.partitions
                    + " partitions "
                    + names(snapshot.listings)
                : "")
            + (pruned > 0 ? ", " + pruned + " bucket file(s) pruned" : "");
    Optional<Placement> placement =
        hash.filter(unused -> files.stream().allMatch(file -> file.bucket() >= 0))
            .map(known -> Placement.of(keys, known, bucketing.count()));
    return new ListedFiles(
        name(),
        fields,
        table.storage().columns().size(),
        files,
        ColumnBounds.of(conditions),
        placement,
        Suppliers.memoize(
            () ->
                TableStatistics.estimate(
                    table, snapshot.listings.stream().map(Listing::partition).toList(), files)),
        table.partitioned() ? snapshot.partitions - snapshot.listings.size() : 0,
        note);
  }

  private String names(List<Listing> listings) {
    return listings.stream()
        .limit(10)
        .map(listing -> Catalog.partitionName(table, listing.partition.values()))
        .collect(joining(", ", "[", listings.size() > 10 ? ", ...]" : "]"));
  }

  private Snapshot list(List<RexNode> conditions) {
    TableDescription now = warehouse.unchanged(table);
    List<List<String>> all =
        table.partitioned() ? warehouse.catalogOf(table).partitionValues(table) : List.of();
    List<Listing> listings = new ArrayList<>();
    for (TablePartition partition :
        warehouse.partitions(now, PartitionValues.matching(all, table, conditions))) {
      String location = partition.storage().location();
      List<StoredFile> files = Store.of(location).dataFiles(location);
      if (files.stream()
          .anyMatch(file -> ACID_FOLDER.matcher(file.path().substring(location.length())).find())) {
        throw RafterException.unsupported("reading the ACID base and delta folders in " + location);
      }
      warehouse.listings().put(location, files);
      listings.add(new Listing(partition, files));
    }
    return new Snapshot(all.size(), listings);
  }

  private IntPredicate wantedBuckets(
      List<RexNode> conditions, List<Integer> keys, HiveBuckets hash) {
    int count = table.storage().bucketing().count();
    if (!Optimization.BUCKET_PRUNING.isOn(warehouse.settings())) {
      return bucket -> true;
    }
    List<RexNode> keyColumns =
        Streams.zip(keys.stream(), hash.types().stream(), Expressions::input).toList();
    for (RexNode condition : conditions) {
      if (Meaning.of(condition, Meaning.Kernel.class).map(Meaning.Kernel::function).orElse(null)
              instanceof BucketSample sample
          && ((RexCall) condition).getOperands().equals(keyColumns)) {
        return bucket -> sample.mayBeIn(bucket, count);
      }
    }
    List<List<Object>> choices =
        keys.stream()
            .map(
                key ->
                    conditions.stream()
                        .flatMap(condition -> ColumnBounds.valuesOf(key, condition).stream())
                        .findFirst()
                        .orElse(List.of()))
            .toList();
    double combinations = choices.stream().mapToDouble(List::size).reduce(1, (a, b) -> a * b);
    if (combinations == 0 || combinations > 100_000) {
      return bucket -> true;
    }
    return Set.copyOf(
            Ints.asList(
                hash.buckets(Batch.of(hash.types(), Lists.cartesianProduct(choices)), count)))
        ::contains;
  }

  @Override
  public SourceSize size() {
    return narrow(List.of()).size();
  }

  @Override
  public Flow flow(List<Integer> columns, List<Scan.KeyFilter> keyFilters, Tuning tuning) {
    return narrow(List.of()).flow(columns, keyFilters, tuning);
  }
}
