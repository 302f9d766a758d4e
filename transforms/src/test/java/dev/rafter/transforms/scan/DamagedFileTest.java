package dev.rafter.transforms.scan;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import dev.rafter.sdk.RafterException;
import dev.rafter.sdk.Settings;
import dev.rafter.sdk.table.Format;
import dev.rafter.sdk.type.Bytes;
import dev.rafter.sdk.type.Field;
import dev.rafter.transforms.format.DataFiles;
import dev.rafter.transforms.format.HadoopFiles;
import dev.rafter.transforms.format.RandomRows;
import dev.rafter.transforms.format.TableFormats;
import dev.rafter.transforms.operator.BatchSink;
import dev.rafter.transforms.operator.Task;
import dev.rafter.transforms.operator.Tuning;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.hadoop.io.SequenceFile;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** A file that is cut short or changed gives an error that names it, never other rows. */
public class DamagedFileTest {
  private static final List<Field> FIELDS = RandomRows.fields("id:int,name:string");
  private static final int ROWS = 400;
  private static final List<List<Object>> EXPECTED =
      IntStream.range(0, ROWS)
          .mapToObj(i -> List.<Object>of((long) i, Bytes.of("name " + i * i)))
          .toList();
  private static final List<String> LINES =
      EXPECTED.stream().map(row -> row.get(0) + "\u0001" + row.get(1)).toList();

  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  @Test
  public void parquet() throws IOException {
    Path file = write(Format.PARQUET, Map.of());
    cutsFail(file, Format.PARQUET);
    changesFail(file, Format.PARQUET);
  }

  @Test
  public void orc() throws IOException {
    cutsFail(write(Format.ORC, Map.of()), Format.ORC);
  }

  @Test
  public void avro() throws IOException {
    Path file = write(Format.AVRO, Map.of());
    cutsFail(file, Format.AVRO);
    changesFail(file, Format.AVRO);
  }

  @Test
  public void compressedText() throws IOException {
    for (String codec : List.of("GzipCodec", "BZip2Codec", "ZStandardCodec", "DefaultCodec")) {
      Path file =
          write(
              Format.TEXT,
              Map.of(
                  "hive.exec.compress.output", "true", "mapred.output.compression.codec", codec));
      cutsFail(file, Format.TEXT);
      changesFail(file, Format.TEXT);
    }
  }

  @Test
  public void snappyText() throws IOException {
    Path file = folder.newFile("rows.snappy").toPath();
    HadoopFiles.writeSnappy(file, String.join("\n", LINES), 1024);
    cutsFail(file, Format.TEXT);
  }

  /** A SequenceFile has no end mark, so only a cut inside a record or block can be told. */
  @Test
  public void sequenceFile() throws IOException {
    for (SequenceFile.CompressionType compression : SequenceFile.CompressionType.values()) {
      Path file = folder.newFile().toPath();
      HadoopFiles.writeSequenceFile(file, compression, LINES);
      byte[] whole = Files.readAllBytes(file);
      for (int missing = 1; missing < 12; missing++) {
        assertFails(file, Format.SEQUENCE_FILE, Arrays.copyOf(whole, whole.length - missing));
      }
    }
  }

  @Test
  public void aFileOfAnotherFormat() throws IOException {
    for (Format format :
        List.of(Format.PARQUET, Format.ORC, Format.AVRO, Format.SEQUENCE_FILE, Format.JSON)) {
      assertFails(folder.newFile().toPath(), format, Bytes.of(String.join("\n", LINES)).copy());
    }
  }

  @Test
  public void aCodecThatIsNotSupported() throws IOException {
    for (String name : List.of("rows.lz4", "rows.lzo", "rows.lzo_deflate")) {
      assertFails(
          folder.newFile(name).toPath(), Format.TEXT, new byte[] {0, 0, 0, 1, 0, 0, 0, 2, 16, 65});
    }
  }

  private Path write(Format format, Map<String, String> settings) throws IOException {
    TableFormats.Output output =
        new TableFormats(format, Map.of()).output(FIELDS, DataFiles.settings(settings));
    Path file = folder.newFile("rows" + output.extension()).toPath();
    DataFiles.write(file, output.sink(), FIELDS, EXPECTED);
    return file;
  }

  private static void cutsFail(Path file, Format format) throws IOException {
    assertEquals(EXPECTED, scan(file, format, FIELDS, 3));
    byte[] whole = Files.readAllBytes(file);
    for (int length :
        new int[] {
          1,
          3,
          9,
          whole.length / 3,
          whole.length / 2,
          whole.length - 17,
          whole.length - 5,
          whole.length - 1
        }) {
      assertFails(file, format, Arrays.copyOf(whole, length));
    }
    Files.write(file, whole);
  }

  private static void changesFail(Path file, Format format) throws IOException {
    byte[] changed = Files.readAllBytes(file);
    changed[changed.length / 2] ^= 0x10;
    assertFails(file, format, changed);
  }

  private static void assertFails(Path file, Format format, byte[] content) throws IOException {
    Files.write(file, content);
    for (int splits : new int[] {1, 3}) {
      String what =
          file.getFileName() + " of " + content.length + " bytes in " + splits + " splits";
      String message =
          assertThrows(what, RafterException.class, () -> scan(file, format, FIELDS, splits))
              .getMessage();
      assertTrue(message, message.contains(file.toString()));
    }
  }

  static List<List<Object>> scan(Path path, Format format, List<Field> fields, int splits) {
    ScanFile file =
        new ScanFile(
            DataFiles.stored(path),
            new TableFormats(format, Map.of()).reader(new Settings()),
            fields.size(),
            List.of(),
            -1);
    long size = file.file().size();
    int count = file.reader().isSplittable(path.toString()) ? (int) Math.min(splits, size) : 1;
    List<ScanWork.Split> parts =
        IntStream.range(0, count)
            .mapToObj(i -> new ScanWork.Split(file, size * i / count, size * (i + 1) / count))
            .toList();
    List<List<Object>> rows = new ArrayList<>();
    try (Task task = Task.local(Tuning.DEFAULT)) {
      new ScanWork(
              new FileScan(
                  fields,
                  fields.size(),
                  IntStream.range(0, fields.size()).boxed().toList(),
                  List.of(),
                  List.of()),
              parts)
          .run(task, BatchSink.of(batch -> rows.addAll(DataFiles.rowsOf(batch))));
    }
    return rows;
  }
}
