package dev.rafter.transforms.scan;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import dev.rafter.sdk.RafterException;
import dev.rafter.sdk.Settings;
import dev.rafter.sdk.table.Format;
import dev.rafter.sdk.type.Field;
import dev.rafter.transforms.format.DataFiles;
import dev.rafter.transforms.format.RandomRows;
import dev.rafter.transforms.format.TableFormats;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.Util;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/**
 * Seeded changes to files that have no checksums, so that they reach the decoders. Each gives rows
 * or a message that names the file. {@code -Dmutations} sets how many.
 */
public class MutatedFilesTest {
  private static final int ROWS = 120;
  private static final List<Field> FIELDS =
      Stream.concat(RandomRows.SCALARS.stream(), RandomRows.NESTED.stream()).toList();

  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  @Test(timeout = 600_000)
  public void lines() throws IOException {
    for (Format format : List.of(Format.TEXT, Format.JSON)) {
      mutate(written(format), format, FIELDS, false);
    }
  }

  @Test(timeout = 600_000)
  public void parquet() throws IOException {
    MessageType schema =
        MessageTypeParser.parseMessageType(
            """
        message rows {
          optional int64 n; optional binary s (STRING); required double d; optional boolean b;
          optional group l (LIST) { repeated group list { optional int32 element; } }
        }""");
    for (ParquetProperties.WriterVersion version : ParquetProperties.WriterVersion.values()) {
      for (boolean packed : List.of(false, true)) {
        Path file = folder.newFolder().toPath().resolve("rows");
        try (ParquetWriter<Group> writer =
            ExampleParquetWriter.builder(new LocalOutputFile(file))
                .withType(schema)
                .withWriterVersion(version)
                .withDictionaryEncoding(packed)
                .withCompressionCodec(
                    packed ? CompressionCodecName.SNAPPY : CompressionCodecName.UNCOMPRESSED)
                .withPageWriteChecksumEnabled(false)
                .withPageRowCountLimit(40)
                .build()) {
          for (int i = 0; i < ROWS; i++) {
            Group row = new SimpleGroup(schema).append("d", i / 2.0);
            if (i % 5 > 0) {
              Group list =
                  row.append("n", i % 9L)
                      .append("s", "text " + i % 7)
                      .append("b", i % 2 == 0)
                      .addGroup("l");
              for (int element = 0; element < i % 4; element++) {
                list.addGroup("list").append("element", element);
              }
            }
            writer.write(row);
          }
        }
        mutate(
            file,
            Format.PARQUET,
            RandomRows.fields("n:bigint,s:string,d:double,b:boolean,l:array<int>"),
            true);
      }
    }
  }

  @Test
  public void aFooterThatCountsTooFewRows() throws IOException {
    Path file = written(Format.PARQUET);
    byte[] whole = Files.readAllBytes(file);
    int length = ByteBuffer.wrap(whole).order(LITTLE_ENDIAN).getInt(whole.length - 8);
    int start = whole.length - 8 - length;
    FileMetaData footer = Util.readFileMetaData(new ByteArrayInputStream(whole, start, length));
    footer.getRow_groups().get(0).setNum_rows(ROWS - 1);
    ByteArrayOutputStream changed = new ByteArrayOutputStream();
    Util.writeFileMetaData(footer, changed);
    assertEquals(length, changed.size());
    System.arraycopy(changed.toByteArray(), 0, whole, start, length);
    Files.write(file, whole);
    String message =
        assertThrows(
                RafterException.class, () -> DamagedFileTest.scan(file, Format.PARQUET, FIELDS, 2))
            .getMessage();
    assertTrue(message, message.contains(file + ": its footer is damaged"));
  }

  private Path written(Format format) throws IOException {
    Path file = folder.newFile().toPath();
    DataFiles.write(
        file,
        new TableFormats(format, Map.of()).output(FIELDS, new Settings()).sink(),
        FIELDS,
        new RandomRows(1, RandomRows.PLAIN_LETTERS).rows(FIELDS, ROWS));
    return file;
  }

  private static void mutate(Path file, Format format, List<Field> fields, boolean countsItsRows)
      throws IOException {
    assertEquals(ROWS, DamagedFileTest.scan(file, format, fields, 2).size());
    byte[] whole = Files.readAllBytes(file);
    for (int seed = 0; seed < Integer.getInteger("mutations", 300); seed++) {
      Random random = new Random(seed);
      byte[] changed = whole.clone();
      // Half of the changes are near the end, where a footer is.
      int at =
          whole.length
              - 1
              - random.nextInt(seed % 2 == 0 ? whole.length : Math.min(whole.length, 1200));
      for (int i = at; i < Math.min(whole.length, at + 1 + seed % 3); i++) {
        changed[i] = (byte) (random.nextBoolean() ? random.nextInt(256) : random.nextInt(3) - 1);
      }
      Files.write(file, changed);
      try {
        int rows = DamagedFileTest.scan(file, format, fields, 2).size();
        assertTrue(
            format.serde() + ", seed " + seed + ": " + rows + " rows",
            !countsItsRows || rows == ROWS);
      } catch (RafterException e) {
        assertTrue(
            "seed " + seed + ": " + e.getMessage(), e.getMessage().contains(file.toString()));
      }
    }
  }
}
