package dev.rafter.transforms.format;

import static dev.rafter.transforms.format.RandomRows.ALL_LETTERS;
import static dev.rafter.transforms.format.RandomRows.PLAIN_LETTERS;

import dev.rafter.sdk.Settings;
import dev.rafter.sdk.table.Format;
import dev.rafter.sdk.type.Field;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized;

/** What each format writes, it reads back, wherever the file is split. */
@RunWith(Parameterized.class)
public class RoundTripTest {
  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  private final TableFormats formats;
  private final Settings settings;
  private final String letters;

  public RoundTripTest(Format format, Map<String, String> properties, String letters) {
    this.formats = new TableFormats(format, properties);
    this.settings = DataFiles.settings(properties);
    this.letters = letters;
  }

  @Parameterized.Parameters(name = "{index} {1}")
  public static List<Object[]> formats() {
    List<Object[]> cases = new ArrayList<>();
    cases.add(new Object[] {Format.TEXT, Map.of(), PLAIN_LETTERS});
    cases.add(
        new Object[] {
          Format.TEXT,
          Map.of(
              "field.delim",
              ",",
              "collection.delim",
              "|",
              "escape.delim",
              "\\",
              "serialization.escape.crlf",
              "true"),
          ALL_LETTERS
        });
    cases.add(
        new Object[] {
          Format.TEXT,
          Map.of("skip.header.line.count", "3", "serialization.null.format", "NULL"),
          PLAIN_LETTERS
        });
    cases.add(
        new Object[] {
          Format.TEXT,
          Map.of("skip.header.line.count", "1", "skip.footer.line.count", "2"),
          PLAIN_LETTERS
        });
    cases.add(new Object[] {Format.TEXT, Map.of("serialization.encoding", "ISO-8859-1"), "azéÿ"});
    cases.add(
        new Object[] {Format.TEXT, Map.of("serialization.encoding", "UTF-16"), PLAIN_LETTERS});
    for (String codec : List.of("GzipCodec", "BZip2Codec", "ZStandardCodec", "DefaultCodec")) {
      cases.add(
          new Object[] {
            Format.TEXT,
            Map.of("hive.exec.compress.output", "true", "mapred.output.compression.codec", codec),
            PLAIN_LETTERS
          });
    }
    cases.add(new Object[] {Format.JSON, Map.of(), ALL_LETTERS});
    for (String codec : List.of("snappy", "gzip", "zstd", "lz4_raw", "none")) {
      cases.add(new Object[] {Format.PARQUET, Map.of("parquet.compression", codec), ALL_LETTERS});
    }
    for (String codec : List.of("zlib", "snappy", "zstd", "lz4", "none")) {
      cases.add(new Object[] {Format.ORC, Map.of("orc.compress", codec), ALL_LETTERS});
    }
    cases.add(new Object[] {Format.AVRO, Map.of(), ALL_LETTERS});
    return cases;
  }

  @Test
  public void scalars() throws IOException {
    check(RandomRows.SCALARS, 1700);
  }

  @Test
  public void nestedValues() throws IOException {
    check(RandomRows.NESTED, 1700);
  }

  @Test
  public void noRows() throws IOException {
    check(RandomRows.NESTED, 0);
  }

  private void check(List<Field> fields, int count) throws IOException {
    List<List<Object>> rows = new RandomRows(count + fields.size(), letters).rows(fields, count);
    TableFormats.Output output = formats.output(fields, settings);
    Path file = folder.getRoot().toPath().resolve("rows" + output.extension());
    DataFiles.write(file, output.sink(), fields, rows);
    for (int splits : new int[] {1, 2, 23}) {
      DataFiles.assertRows(
          splits + " splits",
          rows,
          DataFiles.readInSplits(
              file, formats.reader(new Settings()), fields, Files.size(file) / splits + 1));
    }
  }
}
