package dev.rafter.hive;

import static dev.rafter.hive.HiveFolder.assertContains;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import org.junit.Rule;
import org.junit.Test;

public class ShellCommandsTest {
  @Rule public final HiveFolder hive = new HiveFolder();

  @Test
  public void sourcesScriptsAndCitesThem() throws IOException {
    hive.write("inner.hql", "CREATE TEMPORARY MACRO twice(n INT) 2 * n;\nSET hivevar:x=21;");
    hive.write("bad.hql", "\nSELECT * FROM nowhere;");
    hive.write("loop.hql", "SOURCE loop.hql;");
    assertEquals(
        List.of("42", "2"),
        hive.run("SOURCE inner.hql; SELECT twice(${x}); SELECT twice(1); QUIT; SELECT 3"));
    assertContains("bad.hql:2:15: there is no table", hive.error("SOURCE bad.hql"));
    assertContains("nests more than 40 deep", hive.error("SOURCE loop.hql"));
    assertContains("test.hql:1:1: cannot read", hive.error("SOURCE missing.hql"));
  }

  @Test
  public void runsFileCommandsWithWildcards() throws IOException {
    hive.write("logs/a/one", "first\n");
    hive.write("logs/b/two", "second\n");
    assertEquals(
        List.of("first", "second", "1"),
        hive.run(
            "dfs -cat logs/*/one;\n!hadoop fs -cat logs/b/*\ndfs -rm -r -f logs/none/*; /* note */ SELECT 1"));
    assertContains("No such file", hive.error("dfs -ls missing"));
    assertContains("will not remove", hive.error("dfs -rm -r logs/.."));
    assertContains(
        "test.hql:2:1: unknown fs command '-mkdri'", hive.error("dfs -rm -r logs;\ndfs -mkdri x"));
    assertTrue(Files.exists(hive.path("logs/a/one")));
  }

  @Test
  public void runsProgramsWithoutAShell() {
    assertEquals(
        List.of("it's > $HOME --kept", "1"),
        hive.run("SET hivevar:v=$HOME;\n!echo it's > ${v} --kept\nSELECT 1"));
    assertContains("ended with status 1", hive.error("!false; CREATE TABLE t (n INT)"));
    assertEquals(List.of(), hive.run("SHOW TABLES"));
  }

  @Test
  public void resetsToTheFirstSettings() {
    hive.settings.put("hive.a", "first");
    assertEquals(
        List.of("hive.a=first", "hive.b is undefined", "hive.a is undefined"),
        hive.run(
            "SET hive.a=2; SET hive.b=3; RESET; SET hive.a; SET hive.b; RESET -d hive.a; SET hive.a"));
  }

  @Test
  public void refusesSettingsThatWouldChangeRowsBeforeAnythingRuns() {
    assertContains(
        "test.hql:2:1: the setting hive.exec.default.partition.name=none is not supported",
        hive.error("CREATE TABLE t (n INT);\nSET hive.exec.default.partition.name=none"));
    assertEquals(List.of(), hive.run("SET hive.exec.schema.evolution=TRUE; SHOW TABLES"));
    hive.settings.put("hive.compat", "latest");
    assertContains("hive.compat=latest is not supported", hive.error("SELECT 1"));
  }

  @Test
  public void refusesReadersSettingsOnlyForTheirFormats() {
    hive.run(
        "CREATE TABLE plain AS SELECT 1 AS n; CREATE TABLE p STORED AS PARQUET AS SELECT 2 AS n");
    String delimiter = "SET textinputformat.record.delimiter=|; SELECT * FROM ";
    assertContains("record.delimiter is not supported", hive.error(delimiter + "plain"));
    assertEquals(List.of("2"), hive.run(delimiter + "p"));
    String byPosition = "SET parquet.column.index.access=true; SELECT * FROM ";
    assertContains("index.access is not supported", hive.error(byPosition + "p"));
    assertEquals(List.of("1"), hive.run(byPosition + "plain"));
  }

  @Test
  public void limitsVariables() {
    assertEquals(
        List.of("${v}", "env:PATH=" + System.getenv("PATH")),
        hive.run(
            "SET hivevar:v=1; SET hive.variable.substitute=false; SELECT '${v}'; SET env:PATH"));
    assertContains("more than 40 deep", hive.error("SET hivevar:v=x${v}; SELECT '${v}'"));
    assertContains(
        "characters",
        hive.error("SET hivevar:v=" + "${v}".repeat(50) + "x".repeat(10_000) + "; SELECT '${v}'"));
  }

  @Test
  public void goesOnAfterErrorsWhenTold() {
    assertEquals(
        List.of("1"), hive.run("SET hive.cli.errors.ignore=true; SELECT * FROM nowhere; SELECT 1"));
    assertContains("nowhere", String.join("\n", hive.warnings));
  }

  @Test
  public void keepsAListOfResources() throws IOException {
    hive.write("a.jar", "");
    hive.write("b.txt", "");
    assertEquals(
        List.of(hive.path("a.jar").toString(), hive.path("b.txt").toString()),
        hive.run(
            "ADD JAR a.jar; add files 'b.txt'; LIST JARS; LIST FILE; DELETE JAR a.jar; LIST JARS"));
    assertContains("c.jar does not exist", hive.error("ADD JAR c.jar"));
  }

  @Test
  public void refusesByNameBeforeRunning() {
    Map.of(
            "UPDATE t SET n = 1",
            "UPDATE",
            "MERGE INTO t USING u ON true WHEN MATCHED THEN DELETE",
            "MERGE",
            "CREATE MATERIALIZED VIEW v AS SELECT 1",
            "CREATE MATERIALIZED VIEW",
            "GRANT SELECT ON t TO USER u",
            "GRANT",
            "SET ROLE admin",
            "SET ROLE",
            "ALTER DATABASE d SET LOCATION 'x'",
            "ALTER DATABASE",
            "ADD ARCHIVE a.zip",
            "adding an archive",
            "ADD JAR ivy://a:b:1",
            "fetching a jar with Ivy")
        .forEach(
            (statement, name) ->
                assertContains(
                    "test.hql:2:1: " + name + " is not supported",
                    hive.error("CREATE TABLE t (n INT);\n" + statement)));
    assertContains(
        "enforcing NOT NULL is not supported",
        hive.error("CREATE TABLE t (n INT); CREATE TABLE u (n INT NOT NULL)"));
    assertContains(
        "COMPACT is not supported",
        hive.error("CREATE TABLE t (n INT); ALTER TABLE t COMPACT 'major'"));
    assertEquals(List.of(), hive.run("SHOW TABLES"));
  }

  @Test
  public void refusesMacrosThatCallEachOther() {
    assertContains(
        "the macro a calls itself",
        hive.error(
            "CREATE TEMPORARY MACRO a() 1; CREATE TEMPORARY MACRO b() a(); CREATE TEMPORARY MACRO a() b(); SELECT a()"));
  }

  @Test
  public void randLeavesTheOtherConditionsToPrune() {
    hive.run(
        "CREATE TABLE t (n INT) PARTITIONED BY (p INT); ALTER TABLE t ADD PARTITION (p = 1) PARTITION (p = 2)");
    assertContains(
        "1 of 2 partitions", hive.explain("SELECT n FROM t WHERE rand() < 0.5 AND p = 1"));
  }

  @Test
  public void namesTheBridgeWhereItIsMissing() {
    assertContains("rafter-hive-bridge", hive.error("SELECT soundex('a')"));
    assertContains("rafter-hive-bridge", hive.error("CREATE TEMPORARY FUNCTION f AS 'a.B'"));
    assertContains("rafter-hive-bridge", hive.error("CREATE TABLE t (n INT) STORED AS RCFILE"));
  }
}
