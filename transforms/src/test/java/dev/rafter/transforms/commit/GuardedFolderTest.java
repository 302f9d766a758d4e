package dev.rafter.transforms.commit;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import dev.rafter.sdk.RafterException;
import dev.rafter.transforms.store.Store;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.commons.io.FileUtils;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

public class GuardedFolderTest {
  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  private String root;

  @Before
  public void createTable() throws IOException {
    root = folder.newFolder().toString();
    new Table(root).overwrite(unused -> "0");
  }

  /** A copy made before a step is what a process that is killed there leaves behind. */
  private Runnable copying(String source, List<String> copies) {
    return () -> {
      try {
        File copy = folder.newFolder();
        FileUtils.copyDirectory(new File(source), copy);
        copies.add(copy.toString());
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    };
  }

  @Test
  public void aKillAtAnyStepLeavesAWholeTable() {
    List<String> killed = new ArrayList<>();
    new Table(root, new GuardedFolder(root, note -> {}, copying(root, killed)))
        .overwrite(unused -> "new");
    assertEquals("the journal, four renames, the catalog and the end", 7, killed.size());
    assertRecovers("0", List.of(), killed.get(0), () -> {});
    List<String> killedAgain = new ArrayList<>();
    for (String copy : killed.subList(1, killed.size())) {
      assertRecovers("new", List.of("new"), copy, copying(copy, killedAgain));
    }
    assertFalse(killedAgain.isEmpty());
    killedAgain.forEach(copy -> assertRecovers("new", List.of("new"), copy, () -> {}));
  }

  private static void assertRecovers(
      String text, List<String> expectedNotes, String copy, Runnable beforeStep) {
    List<String> notes = new ArrayList<>();
    Table table = new Table(copy, new GuardedFolder(copy, notes::add, beforeStep));
    assertEquals(Table.whole(text), table.read());
    assertEquals(expectedNotes, notes);
    assertEquals(List.of(), table.leftovers());
  }

  @Test
  public void aFailureAtAnyStepLeavesFilesAndCatalogAgreeing() {
    for (int failing = 0; failing < 7; failing++) {
      new Table(root).overwrite(unused -> "old");
      AtomicInteger steps = new AtomicInteger(failing);
      AtomicReference<String> catalog = new AtomicReference<>("old");
      Table table =
          new Table(
              root,
              new GuardedFolder(
                  root,
                  catalog::set,
                  () -> {
                    if (steps.getAndDecrement() == 0) {
                      throw new RafterException("the disk is full");
                    }
                  }));
      assertThrows(RafterException.class, () -> table.overwrite(unused -> "new"));
      List<String> found = table.read();
      assertEquals(failing < 6 ? "old" : "new", catalog.get());
      assertEquals(Table.whole(catalog.get()), found);
      assertEquals(List.of(), table.leftovers());
    }
  }

  @Test
  public void aCommitThatTheCatalogMayHaveTakenIsFinishedLater() {
    new Table(root).overwrite(unused -> "old");
    Table unanswered =
        new Table(
            root,
            new GuardedFolder(
                root,
                note -> {
                  throw new GuardedFolder.InDoubt(new RafterException("no answer"));
                }));
    assertThrows(GuardedFolder.InDoubt.class, () -> unanswered.overwrite(unused -> "new"));
    assertRecovers("new", List.of("new"), root, () -> {});
  }

  @Test
  public void aRunningJobsFilesAreNotCleared() {
    Table table = new Table(root);
    try (Staging staging = table.folder().stage()) {
      Store.of(root).write(staging.path("draft"), new byte[1]);
      table.overwrite(unused -> "1");
      assertEquals(Table.whole("1"), table.read());
      assertTrue(Files.exists(Path.of(staging.path("draft"))));
    }
    assertEquals(List.of(), table.leftovers());
  }

  @Test
  public void writersInTwoProcessesLoseNothingAndAReaderSeesWholeStates() throws Exception {
    String launcher = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    Path log = folder.newFile().toPath();
    Process other =
        new ProcessBuilder(
                launcher,
                "-XX:TieredStopAtLevel=1",
                "-cp",
                System.getProperty("java.class.path"),
                Table.class.getName(),
                root,
                "60")
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    try {
      CompletableFuture<Integer> writes =
          CompletableFuture.supplyAsync(
              () -> {
                int count = 0;
                for (; other.isAlive(); count++) {
                  Table.main(new String[] {root, "1"});
                  com.google.common.util.concurrent.Uninterruptibles.sleepUninterruptibly(
                      java.time.Duration.ofMillis(10));
                }
                return count;
              });
      while (!writes.isDone()) {
        List<String> seen = new Table(root).read();
        assertEquals(Table.whole(seen.get(0)), seen);
        Thread.sleep(3);
      }
      assertEquals(Files.readString(log), 0, other.waitFor());
      assertEquals(Table.whole(Integer.toString(60 + writes.get())), new Table(root).read());
      assertEquals(List.of(), new Table(root).leftovers());
    } finally {
      other.destroyForcibly();
    }
  }
}
