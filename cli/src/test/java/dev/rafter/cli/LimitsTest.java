package dev.rafter.cli;

import static dev.rafter.cli.CommandFolder.assertFails;
import static java.util.stream.Collectors.joining;
import static org.junit.Assert.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.util.stream.IntStream;
import org.junit.Rule;
import org.junit.Test;

/** What is past a stated limit is refused by name. The benchmarks time what is below them. */
public class LimitsTest {
  @Rule public final CommandFolder folder = new CommandFolder();

  @Test
  public void aScriptsSize() throws IOException {
    Files.writeString(folder.path("s.hql"), " ".repeat((16 << 20) + 1));
    assertFails(1, "limit of 16 MB", folder.rafter("hive", "s.hql"));
  }

  @Test
  public void nesting() {
    String nested = "(".repeat(201) + "1" + ")".repeat(201);
    assertFails(1, "nested more than 200 deep", folder.rafter("hive", "-e", "SELECT " + nested));
    assertFails(
        5,
        "nested more than 200 deep",
        folder.rafter("pig", "-e", "a = LOAD 'in'; b = FOREACH a GENERATE " + nested + ";"));
  }

  @Test
  public void macros() {
    String chain =
        IntStream.rangeClosed(1, 100)
            .mapToObj(i -> "DEFINE m" + i + "() RETURNS void { m" + (i - 1) + "(); };\n")
            .collect(joining());
    assertFails(
        5,
        "more than 100 deep",
        folder.rafter(
            "pig", "-e", "DEFINE m0() RETURNS void { a = LOAD 'in'; };\n" + chain + "m100();"));
  }

  @Test
  public void aLongInListIsNotNesting() throws IOException {
    Files.writeString(folder.path("in"), "3\ta\n4\tb\n\tc\n19998\t\n20002\te\n");
    String evens =
        IntStream.rangeClosed(1, 10_000).mapToObj(i -> "" + 2 * i).collect(joining(", "));
    assertEquals(
        "(false,true)\n(true,false)\n(,true)\n(true,)\n(false,false)\n",
        folder
            .rafter(
                "pig",
                "-e",
                "a = LOAD 'in' AS (n:long, s:chararray); b = FOREACH a GENERATE (n IN ("
                    + evens
                    + ") ? true : false), (s IN ('a', 'c', 'x', 'y', 'z') ? true : false); DUMP b;")
            .out());
  }

  @Test
  public void columns() {
    String columns =
        IntStream.rangeClosed(0, 20_000).mapToObj(i -> "c" + i + " INT").collect(joining(", "));
    assertFails(
        1, "limit of 20000", folder.rafter("hive", "-e", "CREATE TABLE t (" + columns + ")"));
  }
}
