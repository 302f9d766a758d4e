package dev.rafter.transforms.format;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import dev.rafter.sdk.Settings;
import dev.rafter.sdk.table.Format;
import dev.rafter.sdk.type.Bytes;
import dev.rafter.sdk.type.Field;
import dev.rafter.sdk.type.Int128;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized;

/** Statistics let a reader leave out row groups, and never a row in the range. */
@RunWith(Parameterized.class)
public class SkippingTest {
  private static final List<Field> FIELDS =
      RandomRows.fields("n:int,price:decimal(9,2),wide:decimal(30,2),day:date,name:string");
  private static final int ROWS = 25_000;

  @Rule public final TemporaryFolder folder = new TemporaryFolder();
  @Parameterized.Parameter public String format;

  private Path file;
  private FormatReader reader;

  @Parameterized.Parameters(name = "{0}")
  public static List<String> formats() {
    return List.of("parquet", "orc");
  }

  /** Every column ascends, and the numbers pass through zero. */
  private static List<Object> row(int index) {
    long n = (long) index - ROWS / 2;
    return List.of(n, n, Int128.of(n), n, Bytes.of("k" + (200_000 + index)));
  }

  @Before
  public void write() throws IOException {
    TableFormats formats = new TableFormats(Format.named(format), Map.of());
    file = folder.newFile().toPath();
    reader = formats.reader(new Settings());
    DataFiles.write(
        file,
        formats.output(FIELDS, new Settings()).sink(),
        FIELDS,
        IntStream.range(0, ROWS).mapToObj(SkippingTest::row).toList());
  }

  private static Serializable bound(int column, int index) {
    return (Serializable) row(index).get(column);
  }

  @Test
  public void aRangeBesideTheValuesReadsNothing() throws IOException {
    for (int column = 0; column < FIELDS.size(); column++) {
      assertEquals(
          FIELDS.get(column).name(),
          0,
          DataFiles.read(file, reader, FIELDS, new ValueRange(column, bound(column, ROWS), null))
              .size());
      assertEquals(
          FIELDS.get(column).name(),
          0,
          DataFiles.read(file, reader, FIELDS, new ValueRange(column, null, bound(column, -1)))
              .size());
    }
  }

  @Test
  public void boundsAreInclusive() throws IOException {
    for (int column = 0; column < FIELDS.size(); column++) {
      for (int index : new int[] {0, 9_999, 10_000, ROWS - 1}) {
        ValueRange range = new ValueRange(column, bound(column, index), bound(column, index));
        assertTrue(
            range.toString(), DataFiles.read(file, reader, FIELDS, range).contains(row(index)));
      }
    }
  }

  @Test
  public void statisticsOfAnotherTypeAreNotUsed() throws IOException {
    ValueRange range = new ValueRange(0, Bytes.of("9"), Bytes.of("9"));
    assertTrue(
        DataFiles.read(file, reader, RandomRows.fields("n:string"), range)
            .contains(List.of(Bytes.of("9"))));
  }
}
