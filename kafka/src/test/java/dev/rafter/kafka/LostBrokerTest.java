package dev.rafter.kafka;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import dev.rafter.hive.HiveQl;
import dev.rafter.sdk.RafterException;
import java.nio.file.Files;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import org.junit.After;
import org.junit.Before;
import org.junit.Rule;
import org.junit.Test;

/** A real broker that stops under a job, and comes back. */
public class LostBrokerTest {
  private static final List<String> TIMEOUTS =
      List.of("kafka.default.api.timeout.ms", "kafka.max.block.ms");

  @Rule public final Broker broker = new Broker();
  @Rule public final ScriptFolder folder = new ScriptFolder();

  @Before
  public void shortenTimeouts() {
    TIMEOUTS.forEach(key -> System.setProperty(key, "3000"));
  }

  @After
  public void restoreTimeouts() {
    TIMEOUTS.forEach(System::clearProperty);
  }

  @Test
  public void jobsFailWithTheTopicsNameAndAStreamResumesWithEachRowOnce() throws Exception {
    broker.create("words", 2);
    broker.send("words", "a", "b", "c");
    folder.batch(
        "CREATE EXTERNAL TABLE words (word string) LOCATION '"
            + broker.location("words")
            + "'; CREATE TABLE copies (word string) PARTITIONED BY (part int) STORED AS PARQUET");
    CompletableFuture<Void> running = CompletableFuture.runAsync(() -> copy("1h"));
    while (!running.isDone()
        && !Files.exists(folder.getRoot().toPath().resolve("warehouse/copies/part=1"))) {
      Thread.sleep(10);
    }

    broker.stop();
    assertNamesTheTopic(
        assertThrows(ExecutionException.class, () -> running.get(2, TimeUnit.MINUTES)).getCause());
    for (String statement :
        List.of(
            "INSERT OVERWRITE TABLE copies SELECT word, 1 FROM words",
            "INSERT INTO words SELECT word FROM copies")) {
      assertNamesTheTopic(assertThrows(RafterException.class, () -> folder.batch(statement)));
    }
    assertEquals(List.of("a", "b", "c"), folder.batch("SELECT word FROM copies"));

    restoreTimeouts();
    broker.start();
    broker.send("words", "d", "e");
    copy("0s");
    assertEquals(List.of("a", "b", "c", "d", "e"), folder.batch("SELECT word FROM copies"));
  }

  private void assertNamesTheTopic(Throwable failure) {
    assertTrue(
        failure.toString(),
        failure instanceof RafterException
            && failure.getMessage().contains("the topic words at " + broker.address()));
  }

  private void copy(String idleTime) {
    folder.stream(
        HiveQl.statements("INSERT INTO copies SELECT word, 1 FROM words"), "words", idleTime);
  }
}
