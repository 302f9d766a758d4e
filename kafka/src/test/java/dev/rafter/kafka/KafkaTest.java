package dev.rafter.kafka;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import dev.rafter.hive.HiveQl;
import dev.rafter.pig.PigLatin;
import dev.rafter.planner.api.ScriptRun;
import dev.rafter.sdk.RafterException;
import dev.rafter.transforms.store.Topic;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import org.apache.beam.sdk.io.kafka.KafkaIO;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.testing.PAssert;
import org.apache.beam.sdk.testing.TestPipeline;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.Row;
import org.apache.beam.sdk.values.TypeDescriptors;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.junit.ClassRule;
import org.junit.Rule;
import org.junit.Test;

/** Scripts between a real broker and partitioned Parquet. */
public class KafkaTest {
  @ClassRule public static final Broker BROKER = new Broker();
  @Rule public final ScriptFolder folder = new ScriptFolder();
  @Rule public final TestPipeline pipeline = TestPipeline.create();

  private static final String TOTALS =
      "CREATE TABLE totals (shop string, total bigint) PARTITIONED BY (hh int) STORED AS PARQUET;\n";

  @Test
  public void hiveReadsJsonAndResumesFromItsOffsets() throws Exception {
    BROKER.create("json", 3);
    String script =
        "CREATE EXTERNAL TABLE sales (sold timestamp, shop string, amount int) STORED AS JSONFILE LOCATION '"
            + BROKER.location("json")
            + "';\n"
            + TOTALS
            + "INSERT INTO totals SELECT shop, sum(amount), hour(window_start()) FROM sales GROUP BY shop";
    BROKER.send(
        "json",
        sale("11:30", "a", 1),
        sale("10:05", "a", 2),
        null,
        sale("10:59", "a", 4).replace(",", ",\n"),
        sale("10:00", "b", 8));
    stream(HiveQl.statements(script));
    BROKER.send("json", sale("12:00", "a", 16));
    stream(HiveQl.statements(script));
    assertEquals(
        List.of("a\t1\t11", "a\t16\t12", "a\t6\t10", "b\t8\t10"),
        folder.batch("SELECT * FROM totals"));
    assertTrue(Files.exists(folder.getRoot().toPath().resolve("warehouse/totals/hh=12/_SUCCESS")));
    assertEquals(List.of("31"), folder.batch("SELECT sum(amount) FROM sales"));

    BROKER.send("json", sale("13:00", "a", 32));
    BROKER.expire("json", 4);
    String message =
        assertThrows(RafterException.class, () -> stream(HiveQl.statements(script))).getMessage();
    assertTrue(message, message.contains("no longer has the messages from offset 3"));
  }

  @Test
  public void pigReadsDelimitedValuesAndWritesATableAndATopic() throws Exception {
    BROKER.create("csv", 2);
    BROKER.create("large", 1);
    folder.batch(TOTALS);
    BROKER.send("csv", "36000,a,1\r\n", "36100,a,20", "39600,b,40");
    stream(
        PigLatin.statements(
            """
        sales = LOAD '%s' USING PigStorage(',') AS (sold:long, shop:chararray, amount:int);
        totals = FOREACH (GROUP sales BY shop) GENERATE group AS shop, SUM(sales.amount) AS total, GetHour(WindowStart()) AS hh;
        STORE totals INTO 'totals' USING org.apache.hive.hcatalog.pig.HCatStorer();
        large = FILTER sales BY amount > 10;
        STORE large INTO '%s' USING PigStorage('|');
        """
                .formatted(BROKER.location("csv"), BROKER.location("large"))));
    assertEquals(List.of("a\t21\t10", "b\t40\t11"), folder.batch("SELECT * FROM totals"));
    // The topic now ends in a transaction's mark.
    assertEquals(
        List.of("36100|a|20", "39600|b|40"),
        folder.batch(
            "CREATE EXTERNAL TABLE large (line string) LOCATION '"
                + BROKER.location("large")
                + "'; SELECT * FROM large"));
  }

  @Test
  public void messagesThatExpireDuringAJobAreAnError() throws Exception {
    BROKER.create("expiring", 1);
    BROKER.send("expiring", "a", "b", "c", "d");
    BROKER.expire("expiring", 1);
    String location = BROKER.location("expiring");
    assertEquals(
        List.of("b", "c", "d"),
        folder.batch(
            "CREATE EXTERNAL TABLE t (s string) LOCATION '" + location + "'; SELECT * FROM t"));
    Topic.Partition listed = Topic.at(location).partitions().get(0);
    BROKER.expire("expiring", 2);
    String message =
        assertThrows(RafterException.class, () -> Topic.at(location).read(listed, value -> true))
            .getMessage();
    assertTrue(message, message.contains("cannot read the topic expiring"));
  }

  @Test
  public void aTopicThatDoesNotExistIsNotReadAsEmpty() {
    String location = BROKER.location("misspelt");
    folder.batch("CREATE EXTERNAL TABLE t (s string) LOCATION '" + location + "'");
    String message =
        assertThrows(RafterException.class, () -> folder.batch("SELECT count(*) FROM t"))
            .getMessage();
    assertTrue(message, message.contains("there is no topic at " + location));
    folder.batch("DROP TABLE t");
  }

  @Test
  public void aQueryTakesRowsFromKafkaIo() throws Exception {
    BROKER.create("io", 1);
    BROKER.send("io", "a", "b", "a");
    Schema word = Schema.builder().addStringField("word").build();
    PCollection<Row> counts =
        pipeline
            .apply(
                KafkaIO.<String, String>read()
                    .withBootstrapServers(BROKER.address())
                    .withTopic("io")
                    .withKeyDeserializer(StringDeserializer.class)
                    .withValueDeserializer(StringDeserializer.class)
                    .withConsumerConfigUpdates(Map.of("auto.offset.reset", "earliest"))
                    .withMaxNumRecords(3)
                    .withoutMetadata())
            .apply(
                MapElements.into(TypeDescriptors.rows())
                    .via(message -> Row.withSchema(word).addValue(message.getValue()).build()))
            .setRowSchema(word)
            .apply(HiveQl.query("SELECT word, count(*) FROM PCOLLECTION GROUP BY word"));
    PAssert.that(
            counts.apply(
                "Text",
                MapElements.into(TypeDescriptors.strings()).via(row -> row.getValues().toString())))
        .containsInAnyOrder("[a, 2]", "[b, 1]");
    pipeline.run();
  }

  private static String sale(String time, String shop, int amount) {
    return "{\"sold\":\"2024-01-05 %s:00\",\"shop\":\"%s\",\"amount\":%d}"
        .formatted(time, shop, amount);
  }

  private void stream(ScriptRun script) {
    folder.stream(script.withSetting("rafter.window", "1h"), "sales.sold", "0s");
  }
}
