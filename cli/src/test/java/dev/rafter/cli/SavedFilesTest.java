package dev.rafter.cli;

import static dev.rafter.cli.CommandFolder.assertFails;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import dev.rafter.cli.CommandFolder.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.Locale;
import org.junit.Rule;
import org.junit.Test;

/** Inputs, scripts and parameter files as Windows and spreadsheets save them. */
public class SavedFilesTest {
  private static final String CLEAN = "Zoë,3,1.5\nAl,4,2.25\n";
  private static final String PIG =
      "sales = LOAD 'in' USING PigStorage(',') AS (shop:chararray, sold:int, price:double);\n";
  private static final String TABLE =
      "DROP TABLE IF EXISTS sales; CREATE EXTERNAL TABLE sales (shop STRING, sold INT, price DOUBLE) %s LOCATION 'in';\n";
  private static final String HIVE =
      String.format(Locale.ROOT, TABLE, "ROW FORMAT DELIMITED FIELDS TERMINATED BY ','");
  private static final String CSV =
      String.format(
          Locale.ROOT, TABLE, "ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.OpenCSVSerde'");

  @Rule public final CommandFolder folder = new CommandFolder();

  private void save(byte[] content) throws IOException {
    Files.write(Files.createDirectories(folder.path("in")).resolve("sales.csv"), content);
  }

  private static List<String> savedForms(String text) {
    return List.of(
        "\uFEFF" + text.replace("\n", "\r\n"), text.replace('\n', '\r'), text.stripTrailing());
  }

  @Test
  public void lineEndsAndMarksChangeNothing() throws IOException {
    for (String text : savedForms(CLEAN)) {
      save(text.getBytes(UTF_8));
      assertEquals(
          new Outcome(0, "(Zoë,3,1.5)\n(Al,4,2.25)\n", ""),
          folder.rafter("pig", "--strict", "-e", PIG + "DUMP sales;"));
      for (String table : List.of(HIVE, CSV)) {
        assertEquals(
            new Outcome(0, "Zoë\t3\t1.5\nAl\t4\t2.25\n", ""),
            folder.rafter("hive", "--strict", "-e", table + "SELECT * FROM sales"));
      }
    }
  }

  @Test
  public void scriptsAndParameterFilesToo() throws IOException {
    save(CLEAN.getBytes(UTF_8));
    for (int form = 0; form < 3; form++) {
      Files.writeString(
          folder.path("s.pig"),
          savedForms(
                  "-- Zoë's\n%default most 9\n"
                      + PIG
                      + "some = FILTER sales BY shop == '$shop' AND sold < $most;\nDUMP some;\n")
              .get(form));
      Files.writeString(
          folder.path("values"), savedForms("# whose\nother=1\nshop='Zoë'\n").get(form));
      assertEquals(
          new Outcome(0, "(Zoë,3,1.5)\n", ""), folder.rafter("pig", "-m", "values", "s.pig"));
      Files.writeString(
          folder.path("s.hql"),
          savedForms(
                  "-- all\nSET hivevar:n=4;\n"
                      + HIVE
                      + "SELECT shop -- one\nFROM sales WHERE sold = ${n};\n")
              .get(form));
      assertEquals(new Outcome(0, "Al\n", ""), folder.rafter("hive", "s.hql"));
    }
    Files.write(folder.path("s.hql"), "SELECT 1;\nSELECT 'Zoë';".getBytes(ISO_8859_1));
    assertFails(1, "s.hql:2: this is not UTF-8 text", folder.rafter("hive", "s.hql"));
  }

  /** In both languages it is a warning with the place and the cause, and an error if strict. */
  private void assertNamed(byte[] content, int line, String cause) throws IOException {
    save(content);
    for (List<String> command :
        List.of(
            List.of("pig", PIG + "DUMP sales;"), List.of("hive", HIVE + "SELECT * FROM sales"))) {
      Outcome lenient = folder.rafter(command.get(0), "-e", command.get(1));
      assertEquals(lenient.err(), 0, lenient.status());
      assertTrue(
          lenient.err(),
          lenient
              .err()
              .lines()
              .anyMatch(
                  warning ->
                      warning.contains("sales.csv, line " + line) && warning.contains(cause)));
      assertFails(
          command.get(0).equals("pig") ? 5 : 1,
          "sales.csv, line " + line,
          folder.rafter(command.get(0), "--strict", "-e", command.get(1)));
    }
  }

  private void assertNamed(String content, int line, String cause) throws IOException {
    assertNamed(content.getBytes(UTF_8), line, cause);
  }

  @Test
  public void aFormatThatDoesNotFitIsNamed() throws IOException {
    assertNamed(CLEAN.replace(',', ';'), 1, "separator looks like ';', but ',' is declared");
    assertNamed("Zoë;3;1,5\n", 1, "separator looks like ';'");
    assertNamed(CLEAN.replace(',', '\t'), 1, "separator looks like '\\t'");
    assertNamed("Name,Count,Cost\n" + CLEAN, 1, "looks like a header");
    assertNamed("Sales in May\n" + CLEAN, 1, "looks like a title");
    assertNamed(CLEAN + "\n", 3, "the line is empty");
    assertNamed(CLEAN + "Bo,5,2,5\n", 3, "decimal commas");
    assertNamed(CLEAN + "\"Bo, Al\",5,2.5\n", 3, "it has quotes");
    assertNamed(CLEAN + "Bo,\"5\",2.5\n", 3, "it has quotes");
    assertNamed(CLEAN.getBytes(ISO_8859_1), 1, "another encoding");
  }

  @Test
  public void aHeaderIsNoticedWhereEveryValueCanBeRead() throws IOException {
    save(("Shop,Sold,Price\n" + CLEAN).getBytes(UTF_8));
    for (String table : List.of(HIVE, CSV)) {
      Outcome counted = folder.rafter("hive", "-e", table + "SELECT count(*) FROM sales");
      assertEquals("3\n", counted.out());
      assertTrue(counted.err(), counted.err().contains("looks like a header"));
    }
    assertEquals(
        new Outcome(0, "2\n", ""),
        folder.rafter(
            "hive",
            "--strict",
            "-e",
            HIVE
                + "ALTER TABLE sales SET TBLPROPERTIES ('skip.header.line.count'='1'); SELECT count(*) FROM sales"));
  }

  @Test
  public void decimalCommasBesideAnotherSeparator() throws IOException {
    save("Al;4;1.002,25\n".getBytes(UTF_8));
    String warning =
        folder.rafter("hive", "-e", HIVE.replace("','", "';'") + "SELECT * FROM sales").err();
    assertTrue(
        warning, warning.contains("column price: '1.002,25'") && warning.contains("decimal comma"));
  }

  @Test
  public void utf16IsAnErrorUnlessItIsDeclared() throws IOException {
    save(("\uFEFF" + CLEAN).getBytes(UTF_16LE));
    assertFails(
        1,
        "sales.csv: it starts as UTF-16",
        folder.rafter("hive", "-e", HIVE + "SELECT * FROM sales"));
    assertTrue(
        folder
            .rafter("pig", "-e", PIG + "DUMP sales;")
            .err()
            .contains("sales.csv: it starts as UTF-16"));
    assertEquals(
        new Outcome(0, "Zoë\nAl\n", ""),
        folder.rafter(
            "hive",
            "-e",
            HIVE
                + "ALTER TABLE sales SET TBLPROPERTIES ('serialization.encoding'='UTF-16'); SELECT shop FROM sales"));
  }

  @Test
  public void aStrictJobCommitsNothing() throws IOException {
    save((CLEAN + "Bo,many,1\n").getBytes(UTF_8));
    assertFails(
        1,
        "'many' as int",
        folder.rafter(
            "hive",
            "--strict",
            "-e",
            HIVE
                + "CREATE TABLE kept AS SELECT 7 AS n; INSERT OVERWRITE TABLE kept SELECT sold FROM sales"));
    assertEquals("7\n", folder.rafter("hive", "-e", "SELECT * FROM kept").out());
  }
}
