package dev.rafter.transforms.store;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;

import dev.rafter.sdk.Locations;
import dev.rafter.sdk.RafterException;
import dev.rafter.sdk.Settings;
import dev.rafter.sdk.batch.Batch;
import dev.rafter.sdk.table.Format;
import dev.rafter.sdk.type.Bytes;
import dev.rafter.sdk.type.Field;
import dev.rafter.transforms.commit.Table;
import dev.rafter.transforms.flow.Flow;
import dev.rafter.transforms.flow.FlowExpander;
import dev.rafter.transforms.format.BatchFiles;
import dev.rafter.transforms.format.DataFiles;
import dev.rafter.transforms.format.RandomRows;
import dev.rafter.transforms.format.TableFormats;
import dev.rafter.transforms.operator.Tuning;
import dev.rafter.transforms.sink.FileLayout;
import dev.rafter.transforms.sink.PartitionedSink;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.io.FileIO;
import org.junit.Before;
import org.junit.Test;

/** What every file system with locks must do. */
public abstract class StoreContract {
  private String root;
  private Store store;

  abstract String newFolder() throws IOException;

  @Before
  public void open() throws IOException {
    root = newFolder();
    store = Store.of(root);
  }

  private String path(String name) {
    return Locations.child(root, name);
  }

  private void create(String... names) {
    Arrays.stream(names).forEach(name -> store.write(path(name), Bytes.of(name).copy()));
  }

  private List<String> names(List<StoredFile> files) {
    return files.stream().map(file -> file.path().substring(root.length() + 1)).toList();
  }

  @Test
  public void namesAreTakenLiterally() {
    for (String name : List.of("p=a b/x", "p=a%2Fb/x", "p=é+#?/x", "p=[1]*/x")) {
      create(name);
      assertEquals(name, Bytes.of(store.read(path(name))).toString());
      assertEquals(List.of(name), names(store.list(Locations.parent(path(name)))));
    }
  }

  @Test
  public void dataFilesLeavesOutHiddenOnes() {
    create("b/c", "a", "_SUCCESS", ".d/e");
    assertEquals(List.of("a", "b/c"), names(store.dataFiles(root)));
    assertEquals(List.of(), store.dataFiles(path("missing")));
  }

  @Test
  public void renameNeverReplaces() {
    create("a", "b", "d/x");
    assertThrows(RafterException.class, () -> store.rename(path("a"), path("b")));
    assertThrows(RafterException.class, () -> store.rename(path("a"), path("d")));
    assertThrows(RafterException.class, () -> store.rename(path("missing"), path("c")));
    store.rename(path("d"), path("e/f"));
    store.deleteIfEmpty(path("e"));
    store.delete(path("b"));
    store.delete(path("b"));
    assertEquals(List.of("a", "e/f/x"), names(store.dataFiles(root)));
  }

  @Test
  public void globs() {
    create("2023/a.txt", "2024/a.txt", "2024/b.csv", "2024/_c.txt", "x/y/z", "odd[1]");
    assertEquals(List.of("2023/a.txt", "2024/a.txt"), names(Globs.match(path("*/*.txt"))));
    assertEquals(List.of("2024/b.csv"), names(Globs.match(path("202[4-9]/?.csv"))));
    assertEquals(List.of("2023", "x"), names(Globs.match(path("{2023,x,none}"))));
    assertEquals(List.of("2024/b.csv", "x/y/z"), names(Globs.match(path("{2024/b.csv,x/y/z}"))));
    assertEquals(List.of("odd[1]"), names(Globs.match(path("odd[1]"))));
    assertEquals(List.of(), Globs.match(path("none/*")));
    assertThrows(RafterException.class, () -> Globs.match(path("[a")));
  }

  @Test
  public void aLockHasOneHolder() throws IOException {
    store.createFolder(root);
    Closeable first = store.tryLock(path("lock")).orElseThrow();
    assertEquals(Optional.empty(), store.tryLock(path("lock")));
    first.close();
    store.tryLock(path("lock")).orElseThrow().close();
    assertEquals(List.of(), store.list(root));
  }

  @Test
  public void twoWritersBothCommit() {
    Table table = new Table(root);
    table.overwrite(unused -> "0");
    Runnable writer = () -> Table.main(new String[] {root, "4"});
    CompletableFuture<Void> other = CompletableFuture.runAsync(writer);
    writer.run();
    other.join();
    assertEquals(Table.whole("8"), table.read());
    assertEquals(List.of(), table.leftovers());
  }

  @Test
  public void aPipelineWritesAndScansEachFormat() {
    List<Field> fields = RandomRows.NESTED;
    List<List<Object>> rows = new RandomRows(8, RandomRows.PLAIN_LETTERS).rows(fields, 300);
    Tuning tuning = DataFiles.tuning(Map.of("rafter.split.bytes", "20000"));
    for (String format : List.of("textfile", "parquet", "orc", "avro")) {
      TableFormats formats = new TableFormats(Format.named(format), Map.of());
      FileIO.Sink<Batch> sink = formats.output(fields, new Settings()).sink();
      List<StoredFile> written =
          run(
              Flow.of(Batch.of(Field.types(fields), rows), Field.types(fields)),
              sink,
              "in " + format,
              tuning);
      List<List<Object>> copied = new ArrayList<>();
      for (StoredFile file :
          run(
              DataFiles.scanFlow(written, formats.reader(new Settings()), fields, tuning),
              new BatchFiles(),
              "out " + format,
              tuning)) {
        BatchFiles.read(file.path(), batch -> copied.addAll(DataFiles.rowsOf(batch)));
      }
      DataFiles.assertRows(format, rows, copied);
    }
  }

  private List<StoredFile> run(Flow rows, FileIO.Sink<Batch> format, String folder, Tuning tuning) {
    PartitionedSink sink = new PartitionedSink(format, FileLayout.FLAT, path(folder));
    Pipeline pipeline = Pipeline.create();
    new FlowExpander(pipeline, tuning, null).expand(sink.write(rows, 1, false, tuning));
    pipeline.run().waitUntilFinish();
    return sink.finishedFiles().stream()
        .map(file -> store.status(path(folder + "/" + file.name())).orElseThrow())
        .toList();
  }
}
