package dev.rafter.cli;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;

import dev.rafter.cli.CommandFolder.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.Rule;
import org.junit.Test;

/** Text that would mean something in generated Java, SQL, a path or HTML stays text. */
public class QuotedTextTest {
  private static final List<String> TEXTS =
      List.of(
          "a'); DROP TABLE tables; --",
          "\"); } /* \\u000a */ //",
          "../../up",
          "..",
          "<script>&amp;</script>",
          "100%\\",
          "x=1/y=*?[{",
          "$1 %s");

  @Rule public final CommandFolder folder = new CommandFolder();

  private static String literal(String text) {
    return "'" + text.replace("\\", "\\\\").replace("'", "\\'").replace("\\\\u", "\\\\' 'u") + "'";
  }

  @Test
  public void inExpressionsPartitionsAndProperties() throws IOException {
    assertEquals(
        0,
        folder
            .rafter(
                "hive",
                "-e",
                "CREATE TABLE t (s STRING) PARTITIONED BY (p STRING) STORED AS PARQUET")
            .status());
    for (String text : TEXTS) {
      assertEquals(
          new Outcome(0, text + "!\t" + text + "\nnote\t" + text + "\n", ""),
          folder.rafter(
              "hive",
              "-e",
              """
              INSERT OVERWRITE TABLE t PARTITION (p) SELECT TEXT, TEXT;
              SELECT CASE WHEN s IN (TEXT, 'other') THEN concat(s, '!') ELSE TEXT END, p FROM t WHERE p = TEXT;
              ALTER TABLE t SET TBLPROPERTIES ('note' = TEXT);
              SHOW TBLPROPERTIES t ('note');
              """
                  .replace("TEXT", literal(text))));
    }
    try (Stream<Path> files = Files.walk(folder.path(""))) {
      List<Path> parents =
          files
              .filter(file -> file.getFileName().toString().startsWith("000000"))
              .map(file -> file.getParent().getParent())
              .toList();
      assertEquals(Collections.nCopies(TEXTS.size(), folder.path("warehouse/t")), parents);
    }
  }

  @Test
  public void inNamesAndPictures() {
    for (String text : TEXTS) {
      String query =
          "SELECT `NAME` + 1, TEXT FROM (SELECT explode(array(1)) AS `NAME`) `a*/'\"<b>` WHERE concat(`NAME`, '') <> TEXT"
              .replace("NAME", "n */ \"'\\ <b>--")
              .replace("TEXT", literal(text));
      assertEquals(new Outcome(0, "2\t" + text + "\n", ""), folder.rafter("hive", "-e", query));
      Outcome page = folder.rafter("hive", "-e", "EXPLAIN HTML " + query);
      assertEquals(page.err(), 0, page.status());
      assertFalse(page.out(), page.out().contains("<script>&") || page.out().contains("<b>-"));
    }
  }

  @Test
  public void inPig() throws IOException {
    for (String text : TEXTS) {
      Files.writeString(folder.path("in"), text + "\nother\n");
      String quoted = "'" + text.replace("\\", "\\\\").replace("'", "\\'") + "'";
      assertEquals(
          new Outcome(0, "(" + text + text + ")\n", ""),
          folder.rafter(
              "pig",
              "-e",
              "a = LOAD 'in' AS (s:chararray); b = FILTER a BY s == TEXT; c = FOREACH b GENERATE CONCAT(s, TEXT); DUMP c;"
                  .replace("TEXT", quoted)));
    }
  }
}
