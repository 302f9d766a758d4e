package dev.rafter.cli;

import static dev.rafter.cli.CommandFolder.assertFails;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;

import dev.rafter.cli.CommandFolder.Outcome;
import dev.rafter.sdk.RafterException;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.Rule;
import org.junit.Test;

public class MainTest {
  @Rule public final CommandFolder folder = new CommandFolder();

  @Test
  public void takesAScriptInEachWay() throws IOException {
    String script = "-- names\na = LOAD 'in.txt' AS (name:chararray, n:int); DUMP a;";
    Files.writeString(folder.path("in.txt"), "é\t1\n");
    Files.writeString(folder.path("s.pig"), script);
    Outcome expected = new Outcome(0, "(é,1)\n", "");
    assertEquals(expected, folder.rafter("pig", "s.pig"));
    assertEquals(expected, folder.rafter("pig", "--runner", "direct", "-f", "s.pig"));
    assertEquals(expected, folder.rafter("pig", "-e", script));
  }

  @Test
  public void passesVariablesAndSettings() {
    assertEquals(
        new Outcome(0, "a=b\t7\n", ""),
        folder.rafter(
            "hive",
            "--hivevar",
            "v=a=b",
            "--hiveconf",
            "n=7",
            "-e",
            "SELECT '${hivevar:v}', ${hiveconf:n}"));
  }

  @Test
  public void takesHivesOwnFlagsAndFiles() throws IOException {
    Files.createDirectory(folder.path("conf"));
    Files.writeString(
        folder.path("conf/hive-site.xml"),
        """
        <configuration>
          <property><name>hive.cli.print.header</name><value>true</value></property>
          <property><name>hive.metastore.warehouse.dir</name><value>site</value></property>
          <property><name>javax.jdo.option.ConnectionPassword</name><value>secret</value></property>
        </configuration>""");
    Files.writeString(folder.path("conf/.hiverc"), "CREATE DATABASE IF NOT EXISTS shop;");
    Files.writeString(folder.path("first.hql"), "SET hivevar:n=${base}1;");
    assertFalse(folder.rafter("hive", "--config", "conf", "-e", "SET").out().contains("secret"));
    assertTrue(Files.isDirectory(folder.path("site/shop.db")));
    assertEquals(
        new Outcome(0, "SELECT ${n} AS n, current_database() AS db\nn\tdb\n41\tshop\n", ""),
        folder.rafter(
            "hive",
            "--config",
            "conf",
            "-v",
            "-d",
            "base=4",
            "-i",
            "first.hql",
            "--database",
            "shop",
            "-e",
            "SELECT ${n} AS n, current_database() AS db"));
    assertFails(
        1,
        "no database 'shop'",
        folder.rafter(
            "hive",
            "--config",
            "conf",
            "--warehouse",
            "other",
            "--database",
            "shop",
            "-e",
            "SELECT 1"));
    Files.writeString(folder.path("conf/hive-site.xml"), "<configuration>");
    assertFails(1, "hive-site.xml", folder.rafter("hive", "--config", "conf", "-e", "SELECT 1"));
  }

  @Test
  public void substitutesPigParameters() throws IOException {
    Files.writeString(folder.path("numbers"), "1\n5\n");
    assertEquals(
        "(5)\n",
        folder
            .rafter(
                "pig",
                "-param",
                "least=2",
                "-e",
                "a = LOAD 'numbers' AS (n:int); b = FILTER a BY n > $least; DUMP b;")
            .out());
  }

  @Test
  public void takesPigsFlags() throws IOException {
    Files.writeString(folder.path("values"), "# defaults\nfirst = 'a b'\nsecond=lost\n");
    Files.writeString(folder.path("settings"), "from.file=2\n");
    Files.writeString(
        folder.path("s.pig"), "sh echo $first $second\nset from.flag\nset from.file\n");
    assertEquals(
        new Outcome(0, "a b a b!\nfrom.flag=1\nfrom.file=2\n", ""),
        folder.rafter(
            "pig",
            "-Dfrom.flag=1",
            "-x",
            "local",
            "-F",
            "-useHCatalog",
            "-P",
            "settings",
            "-m",
            "values",
            "-p",
            "second=`echo $first!`",
            "-file",
            "s.pig"));
  }

  @Test
  public void checksAndExpandsPigWithoutRunning() throws IOException {
    Files.writeString(
        folder.path("s.pig"),
        "DEFINE read(p) RETURNS r { $r = LOAD '$p'; };\na = read('$in');\nmkdir made\nSTORE a INTO 'out';");
    assertTrue(folder.rafter("pig", "-c", "-p", "in=absent", "s.pig").err().contains("syntax OK"));
    assertEquals(0, folder.rafter("pig", "-dryrun", "-p", "in=absent", "s.pig").status());
    assertTrue(Files.readString(folder.path("s.pig.substituted")).contains("a = read('absent');"));
    assertTrue(Files.readString(folder.path("s.pig.expanded")).contains("a = LOAD 'absent';"));
    assertFalse(Files.exists(folder.path("made")));
  }

  @Test
  public void endsWithPigsExitCodes() throws IOException {
    Files.writeString(folder.path("in"), "1\n");
    String load = "a = LOAD 'in' AS (n:int); ";
    String failing = "ASSERT a BY n > 1; STORE a INTO 'never';";
    assertFails(2, "assertion", folder.rafter("pig", "-e", load + failing));
    assertFails(
        3,
        "assertion",
        folder.rafter("pig", "-M", "-e", load + "STORE a INTO 'first'; " + failing));
    assertFails(5, "'x' has no value", folder.rafter("pig", "-e", "rmf $x"));
    assertFails(5, "expected name=value", folder.rafter("pig", "-p", "x", "-e", "pwd"));
    assertFails(5, "absent", folder.rafter("pig", "-e", "fs -cat absent"));
    assertFails(6, "unknown field", folder.rafter("pig", "-e", load + "b = FILTER a BY m > 1;"));
    assertFails(7, "-zz", folder.rafter("pig", "-zz", "s.pig"));
  }

  @Test
  public void keepsTablesInTheGivenWarehouse() {
    assertEquals(
        0,
        folder
            .rafter("hive", "--warehouse", "w", "-e", "CREATE TABLE t AS SELECT 1 AS n")
            .status());
    assertTrue(Files.isDirectory(folder.path("w/t")));
    assertEquals("1\n", folder.rafter("hive", "--warehouse", "w", "-e", "SELECT n FROM t").out());
  }

  @Test
  public void silenceDropsWarningsOnly() throws IOException {
    Files.writeString(folder.path("in.txt"), "many\n");
    String script = "a = LOAD 'in.txt' AS (n:int); DUMP a;";
    assertTrue(folder.rafter("pig", "-e", script).err().contains("warning"));
    assertEquals(new Outcome(0, "()\n", ""), folder.rafter("pig", "-S", "-e", script));
    assertFails(5, "missing.pig", folder.rafter("pig", "-S", "missing.pig"));
  }

  @Test
  public void aScriptErrorShowsItsPlace() throws IOException {
    Files.writeString(folder.path("s.hql"), "\nSELECT * FROM nowhere;");
    assertFails(1, "s.hql:2:15: ", folder.rafter("hive", "-f", "s.hql"));
  }

  @Test
  public void wrongUsageExitsWithTwo() {
    assertFails(2, "--help", folder.rafter());
    assertFails(2, "give one script", folder.rafter("hive", "a.hql", "-e", "SELECT 1"));
    assertFails(2, "'storm'", folder.rafter("hive", "--runner", "storm", "-e", "SELECT 1"));
    assertFails(2, "KEY=VALUE", folder.rafter("hive", "--hiveconf", "bare", "-e", "SELECT 1"));
  }

  @Test
  public void beamsOptionsPassThrough() {
    assertEquals(
        new Outcome(0, "1\n", ""),
        folder.rafter(
            "hive",
            "--runner=DirectRunner",
            "--targetParallelism=1",
            "--enforceImmutability",
            "--tempLocation=shared",
            "-e",
            "SELECT 1"));
    assertTrue(Files.isDirectory(folder.path("shared")));
    assertEquals("a=b\n", folder.rafter("hive", "--settings={\"a\":\"b\"}", "-e", "SET a").out());
    assertEquals(
        "1\n",
        folder
            .rafter(
                "hive", "--runner", "org.apache.beam.runners.direct.DirectRunner", "-e", "SELECT 1")
            .out());
    assertFails(
        2,
        "Did you mean 'targetParallelism'?",
        folder.rafter("hive", "--targetParalelism=1", "-e", "SELECT 1"));
    assertFails(
        2, "bad value", folder.rafter("hive", "--targetParallelism=many", "-e", "SELECT 1"));
    assertFails(
        2, "need its --runner", folder.rafter("hive", "--flinkMaster=[local]", "-e", "SELECT 1"));
    assertFails(2, "--hivevar", folder.rafter("hive", "--hivevr", "a=b", "-e", "SELECT 1"));
    assertFails(2, "'b.hql'", folder.rafter("hive", "a.hql", "b.hql"));
  }

  @Test
  public void helpAndVersionGoToStandardOutput() {
    assertTrue(folder.rafter("hive", "--help").out().contains("--hivevar"));
    assertTrue(folder.rafter("--version").out().startsWith("rafter "));
  }

  @Test
  public void aFullHeapIsNamedThroughAnyWrapper() {
    String message =
        Failures.describe(
            new RafterException(
                "the job failed", new IllegalStateException(new OutOfMemoryError())));
    assertTrue(message, message.contains("RAFTER_OPTS"));
  }
}
