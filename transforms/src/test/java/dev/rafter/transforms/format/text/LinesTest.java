package dev.rafter.transforms.format.text;

import static dev.rafter.transforms.format.RandomRows.fields;
import static java.util.stream.Collectors.joining;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import dev.rafter.sdk.RafterException;
import dev.rafter.sdk.Settings;
import dev.rafter.sdk.table.Format;
import dev.rafter.sdk.type.Bytes;
import dev.rafter.sdk.type.Field;
import dev.rafter.transforms.format.DataFiles;
import dev.rafter.transforms.format.FormatReader;
import dev.rafter.transforms.format.HadoopFiles;
import dev.rafter.transforms.format.RandomRows;
import dev.rafter.transforms.format.TableFormats;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.apache.hadoop.io.SequenceFile;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** Files of lines that other programs wrote, read at every split size. */
public class LinesTest {
  private static final Format COMMAS = Format.TEXT.withProperties(Map.of("field.delim", ","));
  private static final Format CSV =
      Format.TEXT.withSerde("org.apache.hadoop.hive.serde2.OpenCSVSerde");
  private static final Format REGEX =
      Format.TEXT.withSerde("org.apache.hadoop.hive.serde2.RegexSerDe");
  private static final String PAIR = "n:int,s:string";

  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  private static FormatReader reader(Format format) {
    return new TableFormats(format, Map.of()).reader(new Settings());
  }

  private void check(String expected, String text, Format format, String columns)
      throws IOException {
    Path file = Files.writeString(folder.newFile().toPath(), text);
    for (int step = 1; step <= Files.size(file); step++) {
      assertEquals(
          "splits of " + step,
          expected,
          DataFiles.readInSplits(file, reader(format), fields(columns), step).toString());
    }
  }

  @Test
  public void everyLineEndEndsALine() throws IOException {
    for (String start : List.of("", "\uFEFF")) {
      for (String end : List.of("\n", "\r\n", "\r")) {
        String text = start + String.join(end, "1,é", "", "22,", "3,c");
        String expected = "[[1, é], [null, null], [22, ], [3, c]]";
        check(expected, text, COMMAS, PAIR);
        check(expected, text + end, COMMAS, PAIR);
      }
    }
    check("[]", "\uFEFF", COMMAS, PAIR);
  }

  @Test
  public void headersAndFootersAreSkipped() throws IOException {
    String text = "\uFEFFtitle\r\nn,s\r\n1,a\r\n2,b\r\n";
    check(
        "[[1, a], [2, b]]",
        text,
        COMMAS.withProperties(Map.of("skip.header.line.count", "2")),
        PAIR);
    check(
        "[[1, a]]",
        text,
        COMMAS.withProperties(Map.of("skip.header.line.count", "2", "skip.footer.line.count", "1")),
        PAIR);
    check("[]", text, COMMAS.withProperties(Map.of("skip.header.line.count", "9")), PAIR);
    check("[]", text, COMMAS.withProperties(Map.of("skip.footer.line.count", "9")), PAIR);
  }

  @Test
  public void escapesAndRaggedRows() throws IOException {
    check(
        "[[a,b, c], [d\\, null], [e, null], [f, g]]",
        "a\\,b,c\nd\\\\,\\N\ne\nf,g,h",
        COMMAS.withProperties(Map.of("escape.delim", "\\")),
        "a:string,b:string");
  }

  @Test
  public void linesLongerThanTheBufferStayWhole() throws IOException {
    Random random = new Random(5);
    List<List<Object>> rows =
        IntStream.range(0, 40)
            .mapToObj(
                i ->
                    List.<Object>of(
                        (long) i, Bytes.of("x".repeat(i == 20 ? 2_500_000 : random.nextInt(9000)))))
            .toList();
    Path file =
        Files.writeString(
            folder.newFile().toPath(),
            rows.stream().map(row -> row.get(0) + "," + row.get(1) + "\r\n").collect(joining()));
    for (int step : new int[] {50_021, 1 << 20, 1 << 30}) {
      assertTrue(
          "splits of " + step,
          rows.equals(DataFiles.readInSplits(file, reader(COMMAS), fields(PAIR), step)));
    }
  }

  @Test
  public void joinedGzipFilesAreReadToTheEnd() throws IOException {
    Path file = folder.newFile("rows.gz").toPath();
    for (String line : List.of("1,a\n", "2,b\n")) {
      try (OutputStream out =
          new GZIPOutputStream(Files.newOutputStream(file, StandardOpenOption.APPEND))) {
        out.write(Bytes.of(line).copy());
      }
    }
    assertEquals("[[1, a], [2, b]]", DataFiles.read(file, reader(COMMAS), fields(PAIR)).toString());
  }

  @Test
  public void hadoopSnappy() throws IOException {
    Path file = folder.newFile("rows.snappy").toPath();
    for (int count : new int[] {0, 1, 900}) {
      HadoopFiles.writeSnappy(file, "7,abc\n".repeat(count), 1024);
      assertEquals(
          Collections.nCopies(count, List.of(7L, Bytes.of("abc"))),
          DataFiles.read(file, reader(COMMAS), fields(PAIR)));
    }
  }

  @Test
  public void csvQuotes() throws IOException {
    check(
        "[[a,b, say \"x\"], [, c], [d, null]]",
        "\"a,b\",\"say \"\"x\"\"\"\r\n,c\r\nd",
        CSV,
        "a:string,b:string");
    assertThrows(IOException.class, () -> check("", "\"a\nb\",c", CSV, "a:string,b:string"));
  }

  @Test
  public void csvReadsBackWhatItWrites() throws IOException {
    List<Field> fields = fields("a:string,b:string,c:string");
    List<List<Object>> rows =
        new RandomRows(3, "ab é,;\"'\\~\t")
            .rows(fields, 900).stream().filter(row -> !row.contains(null)).toList();
    for (Map<String, String> properties :
        List.<Map<String, String>>of(
            Map.of(),
            Map.of("escapeChar", "\\"),
            Map.of("quoteChar", "'"),
            Map.of("separatorChar", ";", "quoteChar", "'", "escapeChar", "~"))) {
      TableFormats formats = new TableFormats(CSV, properties);
      Path file = folder.newFile().toPath();
      DataFiles.write(file, formats.output(fields, new Settings()).sink(), fields, rows);
      DataFiles.assertRows(
          properties.toString(),
          rows,
          DataFiles.readInSplits(file, formats.reader(new Settings()), fields, 1009));
    }
  }

  @Test
  public void jsonPassesOverBlankLinesAndOtherKeys() throws IOException {
    check(
        "[[1, {\"k\":[2]}], [3, null]]",
        "{\"N\":1,\"x\":{\"n\":9},\"s\":{\"k\":[2]}}\n\n{\"n\":\"3\"}",
        Format.JSON,
        PAIR);
    for (String bad : List.of("{\"n\":1", "[1]", "{} {}", "null")) {
      assertThrows(bad, IOException.class, () -> check("", bad, Format.JSON, PAIR));
    }
  }

  @Test
  public void regexGroupsAreColumns() throws IOException {
    check(
        "[[1, a b], [null, null], [2, null]]",
        "1: a b\nnoise\n2",
        REGEX.withProperties(Map.of("input.regex", "(\\d+)(?:: (.*))?")),
        PAIR);
  }

  @Test
  public void sequenceFilesSplitAnywhere() throws IOException {
    List<List<Object>> rows =
        IntStream.range(0, 90)
            .mapToObj(i -> List.<Object>of((long) i, Bytes.of("line\n" + i)))
            .toList();
    for (SequenceFile.CompressionType compression : SequenceFile.CompressionType.values()) {
      Path file = folder.newFile().toPath();
      HadoopFiles.writeSequenceFile(
          file, compression, rows.stream().map(row -> row.get(0) + "\u0001" + row.get(1)).toList());
      for (int step : new int[] {1, 50, 333, 1 << 20}) {
        DataFiles.assertRows(
            compression + " in splits of " + step,
            rows,
            DataFiles.readInSplits(file, reader(Format.SEQUENCE_FILE), fields(PAIR), step));
      }
    }
  }

  @Test
  public void aValueThatWouldNotReadBackIsRefused() throws IOException {
    Map<Format, String> values =
        Map.of(
            COMMAS,
            "a,b",
            Format.TEXT,
            "a\nb",
            CSV,
            "a\rb",
            Format.TEXT.withProperties(Map.of("serialization.encoding", "ISO-8859-1")),
            "日");
    List<Field> fields = fields("s:string");
    Path file = folder.newFile().toPath();
    values.forEach(
        (format, value) ->
            assertThrows(
                value,
                RafterException.class,
                () ->
                    DataFiles.write(
                        file,
                        new TableFormats(format, Map.of()).output(fields, new Settings()).sink(),
                        fields,
                        List.of(List.of(Bytes.of(value))))));
  }
}
