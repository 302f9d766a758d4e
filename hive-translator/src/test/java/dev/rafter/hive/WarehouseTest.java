package dev.rafter.hive;

import static dev.rafter.hive.HiveFolder.assertContains;
import static java.util.stream.Collectors.joining;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;

import dev.rafter.catalog.Catalog;
import dev.rafter.catalog.CatalogChange;
import dev.rafter.catalog.EmbeddedCatalog;
import dev.rafter.sdk.RafterException;
import dev.rafter.sdk.table.TableDescription;
import dev.rafter.sdk.table.TableName;
import dev.rafter.transforms.commit.Change;
import dev.rafter.transforms.commit.GuardedFolder;
import dev.rafter.transforms.commit.Staging;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;

/** Tables stay whole, and what cannot be read rightly is refused. */
public class WarehouseTest {
  @Rule public final HiveFolder hive = new HiveFolder();

  @Before
  public void createTable() {
    hive.run(
        "CREATE TABLE t (v STRING) PARTITIONED BY (p INT); INSERT INTO t VALUES ('a', 1), ('b', 2)");
  }

  private List<String> files() throws IOException {
    try (Stream<Path> paths = Files.walk(hive.path("warehouse/t"))) {
      return paths
          .filter(Files::isRegularFile)
          .map(path -> hive.path("warehouse/t").relativize(path).toString())
          .sorted()
          .toList();
    }
  }

  @Test
  public void failedWriteLeavesTheOldTableAndNothingElse() throws IOException {
    assertContains(
        "would not read back",
        hive.error("INSERT OVERWRITE TABLE t VALUES ('fine', 1), ('two\\nlines', 2)"));
    assertEquals(List.of("a\t1", "b\t2"), hive.sorted("SELECT * FROM t"));
    assertEquals(List.of("p=1/000000_0", "p=2/000000_0"), files());
  }

  @Test
  public void aCreateTableAsThatWasCutShortIsFinishedByTheNextOne() throws IOException {
    hive.run("CREATE TABLE c (v STRING)");
    TableDescription table;
    try (Catalog catalog = new EmbeddedCatalog(hive.path("warehouse"))) {
      table = catalog.table(new TableName("default", "c")).orElseThrow();
      catalog.dropTable(table.name());
    }
    GuardedFolder unanswered =
        new GuardedFolder(
            table.storage().location(),
            note -> {
              throw new GuardedFolder.InDoubt(new RafterException("no answer"));
            });
    try (Staging staging = unanswered.stage()) {
      Files.writeString(Path.of(staging.path("rows")), "first\n");
      Change change =
          new Change(
              List.of(),
              List.of(
                  new Change.Move(staging.path("rows"), table.storage().location() + "/000000_0")),
              new CatalogChange(CatalogChange.Action.CREATE, table, List.of(), List.of()).toJson());
      assertThrows(RafterException.class, () -> unanswered.commit(staging.folder(), () -> change));
    }
    assertContains("already exists", hive.error("CREATE TABLE c AS SELECT 'second' AS v"));
    assertEquals(List.of("first"), hive.sorted("SELECT * FROM c"));
  }

  @Test
  public void overwritesFromItself() {
    assertEquals(
        List.of("aa\t1", "bb\t2"),
        hive.sorted("INSERT OVERWRITE TABLE t SELECT v || v, p FROM t; SELECT * FROM t"));
  }

  @Test
  public void overlappingAppendsBothSucceed() {
    hive.run(
        "INSERT INTO t VALUES ('slow', 1)", () -> hive.run("INSERT INTO t VALUES ('quick', 1)"));
    assertEquals(List.of("a", "quick", "slow"), hive.sorted("SELECT v FROM t WHERE p = 1"));
  }

  @Test
  public void rewriteDoesNotLoseAnAppendThatOverlapsIt() {
    RafterException failure =
        assertThrows(
            RafterException.class,
            () ->
                hive.run(
                    "INSERT OVERWRITE TABLE t SELECT upper(v), p FROM t",
                    () -> hive.run("INSERT INTO t VALUES ('new', 1)")));
    assertContains("another process wrote", failure.getMessage());
    assertEquals(List.of("a", "b", "new"), hive.sorted("SELECT v FROM t"));
  }

  @Test
  public void readerDoesNotMixTwoVersions() {
    RafterException failure =
        assertThrows(
            RafterException.class,
            () ->
                hive.run(
                    "SELECT * FROM t",
                    () -> hive.run("INSERT OVERWRITE TABLE t VALUES ('other', 1)")));
    assertContains("changed or was removed while the job was reading it", failure.getMessage());
  }

  @Test
  public void prunedPartitionsAreNeverListed() throws IOException {
    hive.write("warehouse/t/p=2/delta_0000001_0000001_0000/bucket_00000", "x");
    assertEquals(
        List.of("a"), hive.run("SELECT v FROM t WHERE pmod(p, 2) = 1 OR (p > 5 AND v = 'z')"));
    assertContains("ACID", hive.error("SELECT v FROM t"));
  }

  @Test
  public void limitsDynamicPartitions() {
    assertContains(
        "more than 2 dynamic partitions",
        hive.error(
            "SET hive.exec.max.dynamic.partitions=2; INSERT INTO t VALUES ('x', 3), ('y', 4), ('z', 5)"));
    assertEquals(List.of("p=1", "p=2"), hive.run("SHOW PARTITIONS t"));
  }

  @Test
  public void renamedTableFreesItsFolder() {
    assertEquals(
        List.of("0", "2"),
        hive.run(
            "ALTER TABLE t RENAME TO old; CREATE TABLE t (v STRING); SELECT count(*) FROM t; SELECT count(*) FROM old"));
  }

  @Test
  public void movedWarehouseStillOpens() throws IOException {
    Files.move(hive.path("warehouse"), hive.path("elsewhere"));
    assertEquals(
        List.of("a", "b"),
        hive.sorted("SET hive.metastore.warehouse.dir=elsewhere; SELECT v FROM t"));
  }

  @Test
  public void refusesWhatItCannotRead() {
    assertContains(
        "transactional (ACID) table default.u is not supported",
        hive.error("CREATE TABLE u (v INT) STORED AS ORC TBLPROPERTIES ('transactional'='true')"));
    assertContains(
        "storage handler", hive.error("CREATE TABLE u (v INT) STORED BY 'some.Handler'"));
  }

  @Test
  public void checksTheWholeScriptBeforeRunningAny() {
    assertContains(
        "test.hql:2:1: DELETE is not supported", hive.error("DROP TABLE t;\nDELETE FROM t"));
    assertContains(
        "test.hql:2:8: the function lenght is not supported; did you mean 'length'?",
        hive.error("DROP TABLE t;\nSELECT lenght('a')"));
    assertContains(
        "did you mean 'AND'?", hive.error("DROP TABLE t; SELECT v FROM t WHERE p = 1, v = 'a'"));
    assertEquals(List.of("t"), hive.run("SHOW TABLES"));
  }

  @Test
  public void reportsValuesThatItCannotRead() throws IOException {
    hive.write("in", "1\nseven\n");
    assertEquals(
        List.of("1", "NULL"),
        hive.run(
            "CREATE TABLE n (i INT); LOAD DATA LOCAL INPATH 'in' INTO TABLE n; SELECT * FROM n"));
    assertContains("line 2, column i: 'seven' as int", hive.warnings.get(0));
  }

  @Test
  public void compilesLongExpressions() {
    String list = IntStream.range(2, 5000).mapToObj(Integer::toString).collect(joining(","));
    String branches =
        IntStream.range(0, 500)
            .mapToObj(i -> "WHEN p + 400 = " + i + " THEN '\"" + i + "'")
            .collect(joining(" "));
    String terms = IntStream.range(2, 600).mapToObj(i -> "p = " + i).collect(joining(" OR "));
    assertEquals(
        List.of("\"402"),
        hive.run(
            "SELECT CASE "
                + branches
                + " END FROM t WHERE p IN ("
                + list
                + ") AND ("
                + terms
                + ")"));
  }
}
