package dev.rafter.planner.warehouse;

import com.google.common.base.Splitter;
import com.google.common.collect.Maps;
import dev.rafter.catalog.Catalog;
import dev.rafter.catalog.CatalogChange;
import dev.rafter.sdk.Locations;
import dev.rafter.sdk.RafterException;
import dev.rafter.sdk.table.Storage;
import dev.rafter.sdk.table.TableDescription;
import dev.rafter.sdk.table.TablePartition;
import dev.rafter.transforms.commit.Change;
import dev.rafter.transforms.commit.Staging;
import dev.rafter.transforms.sink.FileNames;
import dev.rafter.transforms.store.Store;
import dev.rafter.transforms.store.StoredFile;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Plans how new files enter a table. It runs under the table's lock. */
public final class Publication {
  /**
   * A file that is to enter a partition under {@code stem + extension}, or a free variant of that.
   */
  public record Arrival(String path, String stem, String extension, boolean inItsBucket) {}

  private final Warehouse warehouse;
  private final TableWrite write;
  private final Staging staging;
  private final @Nullable Instalment instalment;
  private final List<String> removals = new ArrayList<>();
  private final List<Change.Move> moves = new ArrayList<>();

  private Publication(
      Warehouse warehouse, TableWrite write, Staging staging, @Nullable Instalment instalment) {
    this.staging = staging;
    this.instalment = instalment;
    this.warehouse = warehouse;
    this.write = write;
  }

  /** Commits files, which are keyed by the values of the partition keys that are not static. */
  public static void commit(
      Warehouse warehouse,
      TableWrite write,
      Staging staging,
      Map<List<String>, List<Arrival>> files,
      @Nullable Instalment instalment) {
    Map<List<String>, List<Arrival>> byPartition = new LinkedHashMap<>();
    if (!write.isDynamic()) {
      byPartition.put(write.staticValues(), List.of());
    }
    files.forEach(
        (values, arrivals) ->
            byPartition.put(
                Stream.concat(write.staticValues().stream(), values.stream()).toList(), arrivals));
    warehouse
        .folderOf(write.table())
        .commit(
            staging.folder(),
            () -> {
              Change change =
                  new Publication(warehouse, write, staging, instalment).plan(byPartition);
              if (instalment != null) {
                instalment.deciding(change, byPartition.keySet());
              }
              return change;
            });
  }

  /** Refuses to create a table over one that exists, or over files that would become its rows. */
  public static void checkCreatable(Warehouse warehouse, TableDescription table) {
    // This finishes an earlier CREATE TABLE AS that was cut short after it had moved its files.
    var unused = warehouse.folderOf(table).read(() -> table);
    checkVacant(warehouse, table);
  }

  private static void checkVacant(Warehouse warehouse, TableDescription table) {
    String location = table.storage().location();
    if (warehouse.catalogOf(table).table(table.name()).isPresent()) {
      throw new RafterException("the table " + table.name() + " already exists");
    }
    if (!Store.of(location).dataFiles(location).isEmpty()) {
      throw new RafterException(
          "CREATE TABLE AS needs an empty location, but " + location + " has files");
    }
  }

  private Change plan(Map<List<String>, List<Arrival>> files) {
    boolean creates = write.mode() == TableWrite.Mode.CREATE;
    if (creates) {
      checkVacant(warehouse, write.table());
    }
    TableDescription table = creates ? write.table() : warehouse.unchanged(write.table());
    Map<List<String>, TablePartition> existing =
        Maps.uniqueIndex(
            creates && table.partitioned()
                ? List.of()
                : warehouse.partitions(table, List.copyOf(files.keySet())),
            TablePartition::values);
    List<TablePartition> updated = new ArrayList<>();
    files.forEach(
        (values, arrivals) ->
            updated.add(
                plan(
                    table,
                    existing.getOrDefault(values, TableChanges.newPartition(table, values)),
                    arrivals)));
    return new Change(
        removals,
        moves,
        new CatalogChange(
                creates ? CatalogChange.Action.CREATE : CatalogChange.Action.KEEP,
                table,
                updated,
                List.of())
            .toJson());
  }

  private TablePartition plan(
      TableDescription table, TablePartition partition, List<Arrival> arrivals) {
    String location = partition.storage().location();
    Store store = Store.of(location);
    List<StoredFile> present = store.dataFiles(location);
    List<StoredFile> kept = present;
    Storage storage = table.storage().withLocation(location);
    if (write.mode() == TableWrite.Mode.OVERWRITE
        && (instalment == null || !instalment.follows(partition.values()))) {
      if (!warehouse.listings().getOrDefault(location, present).equals(present)) {
        throw new RafterException(
            "another process wrote to "
                + location
                + " after this statement read it; nothing was committed");
      }
      removals.addAll(TableChanges.contentsOf(location));
      kept = List.of();
    } else if (!kept.isEmpty()
        && !write.isDynamic()
        && Boolean.parseBoolean(table.properties().get("immutable"))) {
      throw new RafterException(
          table.name() + " is immutable, and " + location + " has rows; nothing was committed");
    } else if (!kept.isEmpty() && !partition.storage().format().equals(storage.format())) {
      throw new RafterException(
          "the partition "
              + Catalog.partitionName(table, partition.values())
              + " has another format than its table now has; overwrite it instead");
    }
    store.createFolder(location);
    FileNames names =
        new FileNames(
            location,
            kept.stream()
                .map(
                    file ->
                        Splitter.on('/')
                            .split(file.path().substring(location.length() + 1))
                            .iterator()
                            .next())
                .toList());
    List<StoredFile> after = new ArrayList<>(kept);
    for (Arrival arrival : arrivals) {
      String target = names.free(arrival.stem, arrival.extension);
      StoredFile file =
          store
              .status(arrival.path)
              .orElseThrow(
                  () -> new RafterException(arrival.path + " is gone; nothing was committed"));
      moves.add(new Change.Move(arrival.path, target));
      after.add(new StoredFile(target, file.size(), file.modifiedMillis(), false));
    }
    String success = Locations.child(location, "_SUCCESS");
    if (instalment != null && !store.exists(success)) {
      String marker = staging.path(UUID.randomUUID().toString());
      store.write(marker, new byte[0]);
      moves.add(new Change.Move(marker, success));
    }
    Map<String, String> properties = TableProperties.afterChange(partition.properties());
    if (storage.bucketing().count() > 0
        && arrivals.stream().allMatch(Arrival::inItsBucket)
        && TableProperties.followsBuckets(table, partition, kept)) {
      properties.put(TableProperties.BUCKETS_CHECKED, TableProperties.bucketDigest(table, after));
    }
    return new TablePartition(partition.values(), storage, properties);
  }
}
