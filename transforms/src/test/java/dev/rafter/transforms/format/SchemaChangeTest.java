package dev.rafter.transforms.format;

import static dev.rafter.transforms.format.RandomRows.fields;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import dev.rafter.sdk.RafterException;
import dev.rafter.sdk.Settings;
import dev.rafter.sdk.table.Format;
import dev.rafter.sdk.type.Bytes;
import dev.rafter.sdk.type.Field;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized;

/** Formats that name their columns are read under a table whose columns differ. */
@RunWith(Parameterized.class)
public class SchemaChangeTest {
  private static final List<Field> STORED =
      fields("Id:int,TOTAL:bigint,Place:struct<City:string,Zip:int>");

  @Rule public final TemporaryFolder folder = new TemporaryFolder();
  @Parameterized.Parameter public String format;

  @Parameterized.Parameters(name = "{0}")
  public static List<String> formats() {
    return List.of("parquet", "orc", "avro", "jsonfile");
  }

  private String read(String declared) throws IOException {
    TableFormats formats = new TableFormats(Format.named(format), Map.of());
    Path file = folder.newFile().toPath();
    DataFiles.write(
        file,
        formats.output(STORED, new Settings()).sink(),
        STORED,
        List.of(
            List.of(1L, 5_000_000_000L, List.of(Bytes.of("Oslo"), 150L)),
            Arrays.asList(2L, 7L, null)));
    Settings byName = new Settings();
    byName.set("orc.force.positional.evolution", "false");
    return DataFiles.read(file, formats.reader(byName), fields(declared)).toString();
  }

  @Test
  public void namesMatchInAnyCaseAndOrder() throws IOException {
    assertEquals(
        "[[[150, null, Oslo], null, 1], [null, null, 2]]",
        read("place:struct<zip:int,street:string,city:string>,added:date,id:int"));
  }

  @Test
  public void valuesTakeTheDeclaredTypeOrBecomeNull() throws IOException {
    assertEquals("[[1.0, null], [2.0, 7]]", read("id:double,total:int"));
    assertEquals("[[100, 500], [200, 7]]", read("id:decimal(5,2),total:varchar(3)"));
  }

  @Test
  public void rowsAreCountedWithNoColumnRead() throws IOException {
    assertEquals("[[null], [null]]", read("added:int"));
  }

  @Test
  public void aTypeThatCannotConvertIsAnError() {
    String message = assertThrows(Exception.class, () -> read("place:array<int>")).getMessage();
    assertTrue(message, message.contains("place") && message.contains("array<int>"));
  }

  @Test
  public void aNullMapKeyIsNeverWrittenAsText() throws IOException {
    List<Field> fields = fields("m:map<string,int>");
    List<List<Object>> rows = List.of(List.of(List.of(Arrays.asList(null, 1L))));
    TableFormats formats = new TableFormats(Format.named(format), Map.of());
    Path file = folder.newFile().toPath();
    if (format.equals("orc")) {
      DataFiles.write(file, formats.output(fields, new Settings()).sink(), fields, rows);
      assertEquals(rows, DataFiles.read(file, formats.reader(new Settings()), fields));
    } else {
      assertThrows(
          RafterException.class,
          () -> DataFiles.write(file, formats.output(fields, new Settings()).sink(), fields, rows));
    }
  }
}
