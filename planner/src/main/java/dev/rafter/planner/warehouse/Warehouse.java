package dev.rafter.planner.warehouse;

import dev.rafter.catalog.Catalog;
import dev.rafter.catalog.CatalogChange;
import dev.rafter.catalog.EmbeddedCatalog;
import dev.rafter.catalog.LostConnection;
import dev.rafter.catalog.MetastoreCatalog;
import dev.rafter.planner.plan.Source;
import dev.rafter.sdk.Locations;
import dev.rafter.sdk.RafterException;
import dev.rafter.sdk.Settings;
import dev.rafter.sdk.Suggestions;
import dev.rafter.sdk.table.Database;
import dev.rafter.sdk.table.Format;
import dev.rafter.sdk.table.TableDescription;
import dev.rafter.sdk.table.TableName;
import dev.rafter.sdk.table.TablePartition;
import dev.rafter.sdk.type.Field;
import dev.rafter.transforms.commit.GuardedFolder;
import dev.rafter.transforms.format.ForeignSerde;
import dev.rafter.transforms.format.TableFormats;
import dev.rafter.transforms.store.StoredFile;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A session's tables: the catalog that its settings name, and its own temporary tables. */
public final class Warehouse implements AutoCloseable {
  private final Settings settings;
  private final String workingDirectory;
  private final String defaultFolder;
  private final Supplier<String> scratch;
  private final Map<String, Catalog> catalogs = new HashMap<>();
  private final Map<String, List<StoredFile>> listings = new HashMap<>();
  private Limits limits = Limits.NONE;
  private @Nullable Catalog temporary;
  private ForeignSerde.@Nullable Finder foreignSerdes;

  /** {@code scratch} gives a local folder that lasts as long as the session. */
  public Warehouse(
      Settings settings, String workingDirectory, String defaultFolder, Supplier<String> scratch) {
    this.settings = settings;
    this.workingDirectory = workingDirectory;
    this.defaultFolder = defaultFolder;
    this.scratch = scratch;
  }

  Settings settings() {
    return settings;
  }

  public void limit(Limits given) {
    limits = given;
  }

  public Limits limits() {
    return limits;
  }

  /** The session's own scratch folder, with its temporary tables, is always within reach. */
  private void checkReach(String location) {
    if (temporary == null || !Locations.isWithin(location, scratch.get())) {
      limits.checkReach(location);
    }
  }

  public void useForeignSerdes(ForeignSerde.Finder finder) {
    foreignSerdes = finder;
  }

  public TableFormats formats(Format format, Map<String, String> properties, List<Field> fields) {
    Stream.of(properties, format.properties())
        .map(given -> given.get(TableFormats.AVRO_SCHEMA_URL))
        .filter(Objects::nonNull)
        .forEach(url -> limits.checkReach(Locations.normalize(url)));
    return new TableFormats(format, properties, fields, foreignSerdes);
  }

  public TableFormats formats(TableDescription table) {
    return formats(table.storage().format(), table.properties(), table.dataFields());
  }

  /** The catalog of lasting tables. */
  public Catalog catalog() {
    String metastore = settings.text("hive.metastore.uris", "");
    if (!metastore.isBlank()) {
      return catalogs.computeIfAbsent(metastore, MetastoreCatalog::connect);
    }
    // SQLite needs a local file, wherever the tables are.
    String local =
        Stream.of(folder(), defaultFolder, Locations.normalize("warehouse"))
            .filter(Locations::isLocal)
            .findFirst()
            .orElseThrow();
    return catalogs.computeIfAbsent(local, path -> new EmbeddedCatalog(Path.of(path)));
  }

  /** Where the default database keeps its tables. */
  public String folder() {
    return Locations.resolve(
        workingDirectory, settings.text("hive.metastore.warehouse.dir", defaultFolder));
  }

  public Catalog temporaryCatalog() {
    if (temporary == null) {
      temporary = new EmbeddedCatalog(Path.of(scratch.get()));
    }
    return temporary;
  }

  public boolean isTemporary(TableName name) {
    return temporary != null && temporary.table(name).isPresent();
  }

  /** The catalog that records, or is to record, a table. */
  public Catalog catalogOf(TableDescription table) {
    return table.properties().containsKey(TableProperties.TEMPORARY)
        ? temporaryCatalog()
        : catalog();
  }

  public Database database(String name) {
    Database found =
        catalog()
            .database(name)
            .orElseThrow(
                () ->
                    RafterException.lacking(
                        RafterException.Lack.DATABASE,
                        name,
                        "there is no database '"
                            + name
                            + "'"
                            + Suggestions.didYouMean(name, catalog().databases())));
    return name.equals(Database.DEFAULT) && !Locations.isLocal(folder())
        ? new Database(name, folder(), found.comment())
        : found;
  }

  /** Where a table goes if it names no location. */
  public String defaultLocation(TableName name, boolean isTemporary) {
    return isTemporary
        ? Locations.child(scratch.get(), UUID.randomUUID().toString())
        : limits.locate(Locations.child(database(name.database()).location(), name.table()));
  }

  public List<String> tableNames(String database) {
    return Stream.concat(
            catalog().tables(database).stream(),
            temporary == null ? Stream.of() : temporary.tables(database).stream())
        .distinct()
        .sorted()
        .toList();
  }

  /** Whether any database has such a table. */
  public boolean hasTableNamed(String name) {
    return catalog().databases().stream().anyMatch(database -> tableNames(database).contains(name));
  }

  /** A temporary table hides a lasting one. */
  public Optional<TableDescription> find(TableName name) {
    Optional<TableDescription> table = lookUp(name);
    table.filter(found -> !found.view()).ifPresent(found -> checkReach(found.storage().location()));
    if (table.isPresent() && table.get().properties().containsKey(TableProperties.MOVED_FROM)) {
      TableMoves.finish(this, table.get());
      return lookUp(name);
    }
    return table;
  }

  /** A table's record, for a caller that will not touch its files. */
  public Optional<TableDescription> lookUp(TableName name) {
    return isTemporary(name) ? temporaryCatalog().table(name) : catalog().table(name);
  }

  public TableDescription table(TableName name) {
    return find(name)
        .orElseThrow(
            () ->
                RafterException.lacking(
                    RafterException.Lack.TABLE,
                    name.toString(),
                    "there is no table '"
                        + name.table()
                        + "' in the database '"
                        + database(name.database()).name()
                        + "'"
                        + Suggestions.didYouMean(name.table(), tableNames(name.database()))));
  }

  /** The table's rows: its data columns, then its partition keys. */
  public Source source(TableDescription table) {
    return new TableSource(this, TableProperties.requireSupported(table));
  }

  /** The table's folder. A commit that was cut short is finished when it is next used. */
  public GuardedFolder folderOf(TableDescription table) {
    return guard(table.storage().location());
  }

  /** Any folder, which may be a table's. */
  public GuardedFolder guard(String folder) {
    checkReach(folder);
    return new GuardedFolder(
        folder,
        note -> {
          if (!note.isEmpty()) {
            record(CatalogChange.fromJson(note));
          }
        });
  }

  private void record(CatalogChange change) {
    Catalog target = catalogOf(change.table());
    // A catalog that was lost during the job fails here, where the commit can still be undone.
    var unused = target.database(change.table().name().database());
    try {
      change.applyTo(target);
    } catch (LostConnection e) {
      throw new GuardedFolder.InDoubt(e);
    }
  }

  /** The values of all partitions, in the order of their names. */
  public List<List<String>> partitionValues(TableDescription table) {
    return folderOf(table).read(() -> catalogOf(table).partitionValues(table));
  }

  /** Those of the partitions that exist. A table without partition keys is its own. */
  public List<TablePartition> partitions(TableDescription table, List<List<String>> values) {
    List<TablePartition> found =
        table.partitioned()
            ? catalogOf(table).partitions(table, values)
            : List.of(new TablePartition(List.of(), table.storage(), table.properties()));
    found.forEach(partition -> checkReach(partition.storage().location()));
    return found;
  }

  /** The table as it is now, which must still be the one that a statement was planned for. */
  TableDescription unchanged(TableDescription table) {
    return catalogOf(table)
        .table(table.name())
        .filter(
            now ->
                now.storage().equals(table.storage())
                    && now.partitionKeys().equals(table.partitionKeys()))
        .orElseThrow(
            () ->
                new RafterException(
                    "another process changed or dropped "
                        + table.name()
                        + " while this statement ran; nothing was committed"));
  }

  /** What the running job's scans found in each folder, for its overwrites to check. */
  Map<String, List<StoredFile>> listings() {
    return listings;
  }

  public void forgetListings() {
    listings.clear();
  }

  @Override
  public void close() {
    catalogs.values().forEach(Catalog::close);
    if (temporary != null) {
      temporary.close();
    }
  }
}
