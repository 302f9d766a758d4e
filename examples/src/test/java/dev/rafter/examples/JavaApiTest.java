package dev.rafter.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import dev.rafter.hive.HiveQl;
import dev.rafter.pig.PigLatin;
import dev.rafter.planner.api.ScriptResult;
import dev.rafter.planner.binding.Bindable;
import dev.rafter.planner.binding.Bindings;
import dev.rafter.sdk.RafterOptions;
import dev.rafter.sdk.Script;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.apache.beam.sdk.Pipeline;
import org.apache.beam.sdk.options.PipelineOptions;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.beam.sdk.runners.TransformHierarchy;
import org.apache.beam.sdk.schemas.JavaFieldSchema;
import org.apache.beam.sdk.schemas.Schema;
import org.apache.beam.sdk.schemas.Schema.FieldType;
import org.apache.beam.sdk.schemas.annotations.DefaultSchema;
import org.apache.beam.sdk.testing.PAssert;
import org.apache.beam.sdk.testing.TestPipeline;
import org.apache.beam.sdk.transforms.Combine;
import org.apache.beam.sdk.transforms.Create;
import org.apache.beam.sdk.transforms.MapElements;
import org.apache.beam.sdk.transforms.Max;
import org.apache.beam.sdk.transforms.Mean;
import org.apache.beam.sdk.transforms.PTransform;
import org.apache.beam.sdk.transforms.display.DisplayData;
import org.apache.beam.sdk.transforms.errorhandling.BadRecord;
import org.apache.beam.sdk.transforms.errorhandling.ErrorHandler;
import org.apache.beam.sdk.values.PCollection;
import org.apache.beam.sdk.values.Row;
import org.apache.beam.sdk.values.TypeDescriptors;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** What the Java APIs of both languages share. */
public class JavaApiTest {
  private static final Schema SALE =
      Schema.builder().addStringField("shop").addNullableField("amount", FieldType.INT32).build();
  private static final String AWKWARD = "x' OR 1=1; -- \\ $a ${b} \"\n";

  @Rule
  public final transient TestPipeline pipeline =
      TestPipeline.create().enableAbandonedNodeEnforcement(false);

  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  private PCollection<Row> sales() {
    return pipeline.apply(
        Create.of(sale("east", 1), sale("east", 20), sale("west", null), sale(AWKWARD, 7))
            .withRowSchema(SALE));
  }

  private static Row sale(String shop, Integer amount) {
    return Row.withSchema(SALE).addValues(shop, amount).build();
  }

  private static void expect(PCollection<Row> rows, String... expected) {
    PAssert.that(
            rows.apply(
                "Text of " + rows.getName().replace('/', ' '),
                MapElements.into(TypeDescriptors.strings())
                    .via((Row row) -> row.getValues().toString())))
        .containsInAnyOrder(expected);
  }

  private RafterOptions inFolder(PipelineOptions options) {
    RafterOptions rafter = options.as(RafterOptions.class);
    rafter.setWorkingDirectory(folder.getRoot().toString());
    return rafter;
  }

  @Test
  public void parametersStayValues() {
    PCollection<Row> sales = sales();
    expect(
        sales.apply(
            "hive",
            HiveQl.query(
                    "SELECT amount * :rate, :day, :none FROM PCOLLECTION WHERE shop = :shop AND amount > ${least}")
                .withParameter("shop", AWKWARD)
                .withParameter("rate", new BigDecimal("1.5"))
                .withParameter("day", LocalDate.of(2024, 2, 29))
                .withParameter("none", FieldType.INT64, null)
                .withVariable("least", "2 + 2")),
        "[10.5, 2024-02-29, null]");
    expect(
        sales.apply(
            "pig",
            PigLatin.query(
                    "%default shop 'east'\nb = FILTER PCOLLECTION BY shop == $shop AND amount > $least; c = FOREACH b GENERATE amount * $rate, $rate;")
                .withParameter("shop", AWKWARD)
                .withParameter("rate", 2L)
                .withVariable("least", "4")),
        "[14, 2]");
    pipeline.run();
  }

  private static <T> T withFunctions(Bindable<? extends Bindable<? extends Bindable<T>>> script) {
    return script
        .withFunction("shout", (String text) -> text.toUpperCase(Locale.ROOT))
        .withFunction("times", (Long a, Integer b) -> a * b)
        .withFunction(
            "orZero",
            Schema.of(Schema.Field.nullable("n", FieldType.INT32)),
            FieldType.INT32,
            row -> Objects.requireNonNullElse(row.getInt32(0), 0));
  }

  @Test
  public void lambdasAreFunctions() {
    PCollection<Row> sales = sales();
    String[] expected = {"[EAST, 3, 1]", "[EAST, 60, 20]", "[WEST, null, 0]"};
    expect(
        sales.apply(
            "hive",
            withFunctions(
                HiveQl.query(
                    "SELECT SHOUT(shop), times(amount, 3), orzero(amount) FROM PCOLLECTION WHERE shop < 'x'"))),
        expected);
    expect(
        sales.apply(
            "pig",
            withFunctions(
                PigLatin.query(
                    "b = FOREACH (FILTER PCOLLECTION BY shop < 'x') GENERATE shout(shop), times(amount, 3), orZero(amount);"))),
        expected);
    expect(
        sales.apply(
            "guarded",
            HiveQl.query(
                    "SELECT CASE WHEN amount <> 1 THEN inverse(amount) END FROM PCOLLECTION WHERE shop = 'east'")
                .withFunction("inverse", (Integer n) -> 38 / (n - 1))),
        "[null]",
        "[2]");
    pipeline.run();
  }

  @Test
  public void combineFnsAreAggregates() {
    PCollection<Row> sales = sales();
    String[] expected = {"[east, 10.5, 20]", "[west, NaN, " + Long.MIN_VALUE + "]"};
    Bindings aggregates =
        HiveQl.query("SELECT 1")
            .withAggregate("mean", Mean.of())
            .withAggregate("top", Max.ofLongs())
            .bindings();
    expect(
        sales.apply(
            "hive",
            HiveQl.query(
                    "SELECT shop, mean(amount), top(amount) FROM PCOLLECTION WHERE shop < 'x' GROUP BY shop")
                .withBindings(aggregates)),
        expected);
    expect(
        sales.apply(
            "pig",
            PigLatin.query(
                    "a = FILTER PCOLLECTION BY shop < 'x'; b = FOREACH (GROUP a BY shop) GENERATE group, mean(a.amount), top(a.amount);")
                .withBindings(aggregates)),
        expected);
    expect(
        sales.apply(
            "window",
            HiveQl.query(
                    "SELECT mean(amount) OVER (ORDER BY amount) FROM PCOLLECTION WHERE amount > 0")
                .withBindings(aggregates)),
        "[1.0]",
        "[4.0]",
        "[" + 28 / 3.0 + "]");
    pipeline.run();
  }

  @DefaultSchema(JavaFieldSchema.class)
  public static final class Shop {
    public String shopName;
    public java.time.DayOfWeek closed = java.time.DayOfWeek.MONDAY;

    @Override
    public boolean equals(Object other) {
      return other instanceof Shop that && shopName.equals(that.shopName);
    }

    @Override
    public int hashCode() {
      return shopName.hashCode();
    }
  }

  @Test
  public void statementsSeeEarlierOnesAndPipelinesSeeTheirTables() {
    ScriptResult written =
        HiveQl.statements(
                """
        CREATE DATABASE towns; USE towns;
        CREATE TABLE shops (name string) PARTITIONED BY (city string) STORED AS PARQUET;
        INSERT INTO shops VALUES ('east', 'Oslo'), ('west', 'Turku'), ('north', :city);
        SHOW TABLES;
        SELECT name FROM shops WHERE city = :city;
        """)
            .withParameter("city", "Bergen")
            .run(inFolder(PipelineOptionsFactory.create()));
    assertEquals(
        List.of("north"), written.rows().stream().map(row -> row.getString("name")).toList());
    assertEquals(List.of("shops"), written.lines());
    assertEquals(2L, (long) written.counters().get("partitions_pruned"));
    assertEquals(1L, (long) written.counters().get("rows_read"));

    inFolder(pipeline.getOptions());
    Shop east = new Shop();
    east.shopName = "east";
    PCollection<Shop> wanted = pipeline.apply(Create.of(east));
    expect(
        wanted.apply(
            HiveQl.query(
                "USE towns; SELECT city, closed FROM PCOLLECTION JOIN shops ON shopName = name")),
        "[Oslo, MONDAY]");
    expect(
        wanted.apply(
            PigLatin.query(
                "s = LOAD 'towns.shops' USING org.apache.hive.hcatalog.pig.HCatLoader(); j = FOREACH (JOIN PCOLLECTION BY shopName, s BY name) GENERATE city;")),
        "[Oslo]");
    pipeline.run();
  }

  @Test
  public void timesWithZonesComeOutInUtc() {
    PCollection<Row> sales = sales();
    expect(
        sales.apply(
            PigLatin.query(
                    "a = FOREACH (LIMIT PCOLLECTION 1) GENERATE ToDate('2024-01-01T10:00:00.5+02:00'), $at;")
                .withParameter("at", java.time.Instant.EPOCH)),
        "[2024-01-01T08:00:00.500, 1970-01-01T00:00]");
    expect(
        sales.apply(
            HiveQl.query(
                "SELECT cast('2024-01-01 10:00:00 Europe/Helsinki' AS timestamp with local time zone)")),
        "[2024-01-01T08:00:00Z]");
    pipeline.run();
  }

  @Test
  public void pigStatementsReturnTheirDumps() {
    PipelineOptions options = inFolder(PipelineOptionsFactory.create());
    ScriptResult result =
        PigLatin.statements(
                "a = LOAD '$file' AS (n:int); b = FOREACH a GENERATE twice(n) + $more; STORE b INTO 'out'; c = LOAD 'out' AS (n:int); d = ORDER c BY n; DUMP d;")
            .withVariable("file", write("4\nfour\n"))
            .withParameter("more", 1)
            .withFunction("twice", (Integer n) -> 2 * n)
            .run(options);
    assertEquals("[[null], [9]]", result.rows().stream().map(Row::getValues).toList().toString());
    assertEquals(1L, (long) result.counters().get("unreadable_value"));
    assertEquals(1, result.warnings().size());
  }

  private String write(String content) {
    try {
      return Files.writeString(folder.newFile().toPath(), content).toString();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static final class Describe
      extends PTransform<PCollection<BadRecord>, PCollection<String>> {
    private static final long serialVersionUID = 1;

    @Override
    public PCollection<String> expand(PCollection<BadRecord> letters) {
      return letters.apply(
          MapElements.into(TypeDescriptors.strings())
              .via(
                  (BadRecord letter) ->
                      letter.getFailure().getDescription().replaceFirst(":.*", "")
                          + " "
                          + new String(letter.getRecord().getEncodedRecord(), UTF_8)));
    }
  }

  @Test
  public void unreadableRecordsBecomeDeadLetters() throws Exception {
    ErrorHandler<BadRecord, PCollection<String>> letters =
        pipeline.registerBadRecordErrorHandler(new Describe());
    expect(
        pipeline.apply(
            PigLatin.query(
                    "a = LOAD '$file' USING PigStorage(',') AS (shop:chararray, amount:int); b = FOREACH (GROUP a ALL) GENERATE COUNT_STAR(a), SUM(a.amount);")
                .withVariable("file", write("a,1\nb,one\nc\nd,2\n"))
                .withDeadLetters(letters)),
        "[4, 3]");
    letters.close();
    PAssert.that(letters.getOutput())
        .containsInAnyOrder("unreadable_value b,one", "too_few_fields c");
    pipeline.run();
  }

  @Test
  public void stepsShowAliasesAndLines() {
    PCollection<Row> sales = sales();
    PigLatin.Query pig =
        PigLatin.query("large = FILTER PCOLLECTION BY amount > $least;\nshops = DISTINCT large;")
            .withParameter("least", 5);
    sales.apply(pig);
    sales.apply(
        HiveQl.query(
            "WITH\nlarge AS (SELECT shop, count(*) n FROM PCOLLECTION GROUP BY shop)\nSELECT max(n) FROM large"));
    StringBuilder names = new StringBuilder();
    pipeline.traverseTopologically(
        new Pipeline.PipelineVisitor.Defaults() {
          @Override
          public void visitPrimitiveTransform(TransformHierarchy.Node node) {
            names
                .append(node.getFullName())
                .append(DisplayData.from(node.getTransform()))
                .append('\n');
          }
        });
    for (String expected :
        List.of(
            "large (line 1)",
            "shops (line 2)",
            "large (line 2)",
            "SELECT (line 3)",
            "partial aggregate")) {
      assertTrue(names.toString(), names.toString().contains(expected));
    }
    assertTrue(DisplayData.from(pig).toString().contains("parameter.least=int"));
  }

  @Test
  public void mistakesAreNamedBeforeAnythingRuns() {
    PCollection<Row> sales = sales();
    refused(
        "1:8: the parameter 'shp' has no value; did you mean 'shop'?",
        () -> sales.apply("a", HiveQl.query("SELECT :shp").withParameter("shop", "x")));
    refused(
        "1:35: $shop is a value",
        () ->
            sales.apply(
                "b",
                PigLatin.query("b = FILTER PCOLLECTION BY shop == '$shop';")
                    .withParameter("shop", "x")));
    refused(
        "f takes 1 argument(s), not 2",
        () -> sales.apply("c", HiveQl.query("SELECT f(1, 2)").withFunction("f", (Long n) -> n)));
    refused(
        "write its parameters' types", () -> HiveQl.query("SELECT 1").withFunction("f", n -> n));
    refused("give its FieldType", () -> HiveQl.query("SELECT 1").withParameter("p", List.of()));
    refused(
        "give its FieldType",
        () ->
            HiveQl.query("SELECT 1")
                .withAggregate("p", Combine.BinaryCombineFn.<String>of((a, b) -> a)));
    refused(
        "2:1: HiveQl.query takes one SELECT",
        () -> HiveQl.query("SET a=b;\nDROP TABLE t; SELECT 1"));
    refused("no resource absent.pig", () -> Script.resource("absent.pig"));
    refused(
        "the function f failed on '[0]'",
        () ->
            HiveQl.statements("SELECT f(n) FROM (SELECT count(*) - 1 AS n) t")
                .withFunction("f", (Long n) -> 1 / n)
                .run(inFolder(PipelineOptionsFactory.create())));
  }

  private static void refused(String expected, org.junit.function.ThrowingRunnable action) {
    String message = assertThrows(RuntimeException.class, action).getMessage();
    assertTrue(message, message.contains(expected));
  }
}
