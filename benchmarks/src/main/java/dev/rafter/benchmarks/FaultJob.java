package dev.rafter.benchmarks;

import static java.util.stream.Collectors.joining;

import java.util.List;

/**
 * A job that copies the events to several sinks, through a function that can be made to fail or
 * wait.
 */
enum FaultJob {
  HIVE("hive", List.of("replaced", "appended", "folder"), List.of()),
  PIG("pig", List.of("appended", "stored"), List.of()),
  STREAM(
      "hive",
      List.of("replaced", "appended", "folder"),
      List.of(
          "--streaming",
          "--window",
          "5m",
          "--event-time",
          "events.millis",
          "--stop-when-idle",
          "0s",
          "--checkpoint-dir",
          "disk/checkpoint",
          "--late-dir",
          "disk/late"));

  static final int OLD_ROWS = 300;

  /** Old rows have negative ids. */
  static final String SET_UP =
      Events.TABLE
          + """
      CREATE TABLE replaced (id BIGINT, page STRING) PARTITIONED BY (part INT) CLUSTERED BY (id) INTO 2 BUCKETS STORED AS PARQUET LOCATION 'disk/replaced';
      CREATE TABLE appended (id BIGINT, page STRING) STORED AS ORC LOCATION 'disk/appended';
      CREATE EXTERNAL TABLE folder (id BIGINT, page STRING) LOCATION 'disk/out/folder';
      CREATE EXTERNAL TABLE stored (id BIGINT, page STRING) LOCATION 'disk/out/stored';
      dfs -rm -r -f disk/out/stored;
      FROM (SELECT -1 - id AS id, page FROM events WHERE id < 300) old
      INSERT OVERWRITE TABLE replaced SELECT id, page, pmod(id, 3)
      INSERT INTO appended SELECT id, page
      INSERT OVERWRITE DIRECTORY 'disk/out/folder' SELECT id, page;
      """;

  final String language;

  @SuppressWarnings("ImmutableEnumChecker") // List.of
  final List<String> sinks;

  @SuppressWarnings("ImmutableEnumChecker") // List.of
  final List<String> flags;

  FaultJob(String language, List<String> sinks, List<String> flags) {
    this.language = language;
    this.sinks = sinks;
    this.flags = flags;
  }

  String script() {
    return this == PIG
        ? """
        REGISTER ../trip.jar;
        DEFINE trip InvokeForLong('Trip.pass', 'long');
        events = LOAD 'events' USING PigStorage(',') AS (id:long, millis:long, page:chararray, weight:long);
        copies = FOREACH events GENERATE trip(id) AS id, page;
        STORE copies INTO 'appended' USING org.apache.hive.hcatalog.pig.HCatStorer();
        STORE copies INTO 'disk/out/stored' USING PigStorage('\\u0001');
        """
        : """
        ADD JAR ../trip.jar;
        CREATE TEMPORARY FUNCTION trip AS 'Trip$ForHive';
        FROM (SELECT trip(id) AS id, page FROM events) copies
        INSERT OVERWRITE TABLE replaced SELECT id, page, pmod(id, 3)
        INSERT INTO appended SELECT id, page
        INSERT OVERWRITE DIRECTORY 'disk/out/folder' SELECT id, page;
        """;
  }

  /** For each sink: its name, its old rows, its new rows, and how many of those differ. */
  String census() {
    return sinks.stream()
        .map(
            sink ->
                "SELECT '"
                    + sink
                    + "', count(if(id < 0, 1, NULL)), count(if(id >= 0, 1, NULL)), count(DISTINCT if(id >= 0 AND page LIKE 'page-%', id, NULL)) FROM "
                    + sink)
        .collect(joining(" UNION ALL "));
  }

  /** What the census says of a sink that the job has written {@code times}. */
  static String counts(String sink, int times, long rows) {
    boolean appends = sink.equals("appended");
    return ExpectedRows.row(
        sink,
        sink.equals("stored") || (times > 0 && !appends) ? 0 : OLD_ROWS,
        rows * (appends ? times : Math.min(1, times)),
        rows * Math.min(1, times));
  }
}
