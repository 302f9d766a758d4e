package dev.rafter.bridge;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import com.google.common.base.Throwables;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import com.google.common.primitives.Ints;
import dev.rafter.hive.HiveInterpreter;
import dev.rafter.hive.bridge.Bridge;
import dev.rafter.hive.bridge.HiveRuntime;
import dev.rafter.hive.function.Functions;
import dev.rafter.hive.function.ScalarFunctions;
import dev.rafter.planner.plan.Expressions;
import dev.rafter.planner.plan.RelTypes;
import dev.rafter.planner.run.Session;
import dev.rafter.sdk.RafterException;
import dev.rafter.sdk.RafterOptions;
import dev.rafter.sdk.Script;
import dev.rafter.sdk.batch.Batch;
import dev.rafter.sdk.batch.Column;
import dev.rafter.sdk.type.DataType;
import dev.rafter.sdk.type.Int128;
import dev.rafter.transforms.aggregate.AggregateFunction;
import dev.rafter.transforms.format.text.ScalarText;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Properties;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.apache.beam.sdk.options.PipelineOptionsFactory;
import org.apache.calcite.rex.RexNode;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.UDF;
import org.apache.hadoop.hive.ql.metadata.HiveException;
import org.apache.hadoop.hive.ql.udf.UDFType;
import org.apache.hadoop.hive.ql.udf.generic.GenericUDTF;
import org.apache.hadoop.hive.serde2.AbstractSerDe;
import org.apache.hadoop.hive.serde2.SerDeException;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.ObjectInspectorFactory;
import org.apache.hadoop.hive.serde2.objectinspector.StructObjectInspector;
import org.apache.hadoop.hive.serde2.objectinspector.primitive.PrimitiveObjectInspectorFactory;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.Writable;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

@SuppressWarnings("deprecation") // Users' jars still extend UDF.
public class BridgeTest {
  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  /** Numbers the rows that it sees. */
  @UDFType(stateful = true)
  public static class Sequence extends UDF {
    private int last;

    public int evaluate() {
      return ++last;
    }
  }

  public static class Inverse extends UDF {
    public int evaluate(int number) {
      return 100 / number;
    }
  }

  /** Gives its one row when it is closed. */
  public static class Tally extends GenericUDTF {
    private int count;

    @Override
    public StructObjectInspector initialize(StructObjectInspector arguments) {
      return ObjectInspectorFactory.getStandardStructObjectInspector(
          List.of("total"), List.of(PrimitiveObjectInspectorFactory.javaIntObjectInspector));
    }

    @Override
    public void process(Object[] arguments) {
      count++;
    }

    @Override
    public void close() throws HiveException {
      forward(new Object[] {count});
    }
  }

  /** Has only the {@code initialize} that Hive 3 called. */
  public static class OlderSerde extends AbstractSerDe {
    private String prefix;

    public void initialize(Configuration configuration, Properties table) {
      prefix = table.getProperty("prefix");
    }

    @Override
    public ObjectInspector getObjectInspector() {
      return ObjectInspectorFactory.getStandardStructObjectInspector(
          List.of("line"), List.of(PrimitiveObjectInspectorFactory.javaStringObjectInspector));
    }

    @Override
    public Object deserialize(Writable line) throws SerDeException {
      if (line.toString().isEmpty()) {
        throw new SerDeException("a blank line");
      }
      return List.of(prefix + line);
    }

    @Override
    public Class<Text> getSerializedClass() {
      return Text.class;
    }
  }

  private Session session(OutputStream out) {
    RafterOptions options = PipelineOptionsFactory.as(RafterOptions.class);
    options.setWorkingDirectory(folder.getRoot().toString());
    return new Session(options, bytes -> PipelineOptionsFactory.create(), out, warning -> {});
  }

  private List<String> run(String script) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try (Session session = session(out)) {
      new HiveInterpreter(session).run(Script.inline(script));
    }
    return out.toString(UTF_8).lines().sorted().toList();
  }

  private void assertFails(String message, String script) {
    String actual = assertThrows(RafterException.class, () -> run(script)).getMessage();
    assertTrue(actual, actual.contains(message));
  }

  private static String define(String name, Class<?> function) {
    return "CREATE TEMPORARY FUNCTION " + name + " AS '" + function.getName() + "';";
  }

  private static String numbers(String values) {
    return " FROM (SELECT 1) one LATERAL VIEW explode(array(" + values + ")) t AS n ";
  }

  @Test
  public void aStatefulFunctionRunsOnceForEachRow() {
    assertEquals(
        List.of("2\t2", "3\t3"),
        run(
            define("seq", Sequence.class)
                + "SELECT s, s FROM (SELECT seq() AS s"
                + numbers("7, 8, 9")
                + ") u WHERE s > 1"));
  }

  @Test
  public void aGuardKeepsRowsFromAFunction() {
    String inverse = define("inverse", Inverse.class);
    assertEquals(
        List.of("-1", "25"), run(inverse + "SELECT if(n = 0, -1, inverse(n))" + numbers("0, 4")));
    assertEquals(
        List.of("4"),
        run(inverse + "SELECT n" + numbers("0, 4") + "WHERE n <> 0 AND inverse(n) > 0"));
    assertEquals(List.of("4"), run(inverse + "SELECT if(n > 0, n, inverse(0))" + numbers("4")));
    assertFails(
        "inverse failed: java.lang.ArithmeticException: / by zero",
        inverse + "SELECT inverse(n)" + numbers("0, 4"));
  }

  @Test
  public void keepsTheRowsThatAClosingFunctionGives() {
    assertEquals(
        List.of("9\t3"),
        run(
            define("tally", Tally.class)
                + "SELECT n, total"
                + numbers("7, 8, 9")
                + "LATERAL VIEW tally(n) c"));
  }

  @Test
  public void aPermanentFunctionOutlivesItsSession() {
    run(
        "CREATE DATABASE maths; CREATE FUNCTION maths.inverse AS '"
            + Inverse.class.getName()
            + "'");
    assertEquals(List.of("20", "50"), run("SELECT maths.inverse(2); USE maths; SELECT inverse(5)"));
    assertFails("the function inverse is not supported", "SELECT inverse(5)");
    run("CREATE FUNCTION maths.tally AS '" + Tally.class.getName() + "'");
    assertEquals(
        List.of("2"), run("SELECT total" + numbers("7, 8") + "LATERAL VIEW maths.tally(n) c"));
    assertFails("already exists", "CREATE FUNCTION maths.inverse AS 'Other'");
    assertFails("CASCADE", "DROP DATABASE maths");
    assertFails(
        "maths.inverse",
        "DROP DATABASE maths CASCADE; CREATE DATABASE maths; SELECT maths.inverse(2)");
  }

  @Test
  public void aSerdeForHive3ChoosesItsColumnsAndIsCitedWithItsLine() throws IOException {
    Path file = folder.newFolder("lines").toPath().resolve("one");
    Files.writeString(file, "a\nb\n");
    assertEquals(
        List.of(">a", ">b"),
        run(
            "CREATE EXTERNAL TABLE t ROW FORMAT SERDE '"
                + OlderSerde.class.getName()
                + "' WITH SERDEPROPERTIES ('prefix' = '>') LOCATION 'lines'; SELECT line FROM t"));
    Files.writeString(file, "a\n\n");
    assertFails(
        "one, line 2: " + OlderSerde.class.getName() + " failed: a blank line", "SELECT * FROM t");
  }

  @Test
  public void namesMistakes() {
    assertFails(
        "<script>:1:8: the function sondex is not supported; did you mean 'soundex'?",
        "SELECT sondex('a')");
    assertFails("<script>:1:8: soundex failed: soundex requires 1 argument", "SELECT soundex()");
    assertFails("lpad with 1 argument(s) is not supported", "SELECT lpad('a')");
    assertFails("the function get_splits is not supported", "SELECT get_splits('a', 1)");
    assertFails(
        "the table function explod is not supported; did you mean 'explode'?",
        "CREATE TABLE t (n INT); SELECT * FROM t LATERAL VIEW explod(n) e");
    assertFails("there is no class no.Such", "CREATE TEMPORARY FUNCTION f AS 'no.Such'");
    assertFails(
        "java.lang.String is not a UDF", "CREATE TEMPORARY FUNCTION f AS 'java.lang.String'");
    assertFails("there is no class no.Serde", "CREATE TABLE t (n INT) ROW FORMAT SERDE 'no.Serde'");
    assertFails("holds a line end", "CREATE TABLE u AS SELECT create_union(0, 'a\\nb') AS v");
    assertEquals(List.of(), run("SHOW TABLES"));
  }

  @Test
  public void followsHivesSettings() {
    assertFails(
        "cannot convert timestamp to bigint",
        "SELECT CAST(TIMESTAMP '1970-01-02 00:00:00' AS BIGINT)");
    assertEquals(
        List.of("86400\t2024-03-01"),
        run(
            "SET hive.strict.timestamp.conversion=false; SET hive.datetime.formatter=SIMPLE; SET TIME ZONE 'UTC';"
                + "SELECT CAST(TIMESTAMP '1970-01-02 00:00:00' AS BIGINT), from_unixtime(unix_timestamp('2024-02-30 late', 'yyyy-MM-dd'), 'yyyy-MM-dd')"));
  }

  @Test
  public void nativeAggregatesAndTableFunctionsAgreeWithHives() throws IOException {
    Random random = new Random(8);
    List<DataType> types =
        Stream.of("smallint", "bigint", "float", "decimal(10,2)", "string", "date")
            .map(DataType::parse)
            .toList();
    List<List<Object>> pools = types.stream().map(EdgeValues::of).toList();
    List<String> lines = new ArrayList<>();
    for (int row = 0; row < 200; row++) {
      StringBuilder line = new StringBuilder().append(row % 67);
      for (int i = 0; i < types.size(); i++) {
        Object value = pools.get(i).get(random.nextInt(pools.get(i).size()));
        line.append('\1')
            .append(
                value == null
                    ? "\\N"
                    : ScalarText.of(value, types.get(i)).toString().replace('\n', ' '));
      }
      lines.add(line.toString());
    }
    Files.write(folder.newFolder("edges").toPath().resolve("rows"), lines);
    run(
        "CREATE EXTERNAL TABLE edges (k INT, i SMALLINT, l BIGINT, f FLOAT, m DECIMAL(10,2), s STRING, d DATE) LOCATION 'edges'");
    String queries =
        """
        SELECT k, count(s), count(*), sum(i), sum(l), sum(f), sum(m), avg(i), avg(m), avg(f), min(s), max(s), min(d), max(m),
          sort_array(collect_list(i)), sort_array(collect_set(d)), percentile(i, 0.3), percentile(i, array(0, 0.5, 1)),
          round(var_pop(i), 3), round(var_samp(i), 3), round(stddev(m), 3), round(stddev_samp(i), 3)
        FROM edges GROUP BY k;
        SELECT k, j.*, t.*, e.*, p.*, n.* FROM edges
          LATERAL VIEW json_tuple(s, 'a', 'b', 'ab', 'l') j
          LATERAL VIEW stack(2, i, s, i) t
          LATERAL VIEW OUTER explode(if(i > 0, map(k, m), NULL)) e
          LATERAL VIEW OUTER posexplode(split(s, ',')) p
          LATERAL VIEW inline(array(struct(d, f))) n AS x, y
        """;
    List<String> own = run(queries);
    List<String> hives = run("SET " + Functions.NATIVE + "=false;" + queries);
    assertTrue(own.size() > 400);
    assertEquals(Set.of(), Sets.symmetricDifference(Set.copyOf(hives), Set.copyOf(own)));
    assertEquals(hives, own);
  }

  /** The bridge has none of hive-exec's own dependencies but those that Rafter has anyway. */
  @Test
  public void noRegisteredFunctionLacksAClass() {
    Set<String> lacking = new TreeSet<>();
    int ran = 0;
    try (Session session = session(OutputStream.nullOutputStream())) {
      List<RexNode> samples =
          List.of(
              Expressions.text("<a/>"),
              Expressions.integer(1),
              Expressions.constant(DataType.DOUBLE, 0.5),
              ScalarFunctions.call(
                  new Functions(session, "default")
                      .call("st_geomfromtext", List.of(Expressions.text("POINT (1 2)")))),
              Expressions.constant(DataType.TIMESTAMP, Int128.ZERO),
              Expressions.constant(DataType.array(DataType.INT), List.of(1L)));
      List<List<RexNode>> attempts = new ArrayList<>();
      for (int count = 0; count <= 3; count++) {
        attempts.addAll(
            Lists.cartesianProduct(
                Collections.nCopies(count, samples.subList(0, count == 3 ? 2 : samples.size()))));
      }
      HiveRuntime hive = Bridge.of(session).runtime();
      for (String name :
          Sets.difference(
              hive.registeredNames(), Set.of("in_file", "unix_timestamp", "current_user"))) {
        for (List<RexNode> arguments : attempts) {
          try {
            call(hive, new HiveRuntime.Named(name, ""), arguments);
            ran++;
            break;
          } catch (RafterException e) {

            if (Throwables.getCausalChain(e).stream().anyMatch(LinkageError.class::isInstance)) {
              lacking.add(e.getMessage());
            }
          }
        }
      }
    }
    assertEquals(Set.of(), lacking);
    assertTrue("only " + ran + " ran", ran > 350);
  }

  private static void call(HiveRuntime hive, HiveRuntime.Named function, List<RexNode> arguments) {
    List<Object> values = arguments.stream().map(Expressions::valueOf).toList();
    List<DataType> types = RelTypes.of(arguments);
    HiveRuntime.Call call =
        new HiveRuntime.Call(
            function, types, Maps.toMap(Ints.asList(Batch.allRows(values.size())), values::get));
    switch (hive.roleOf(function).orElseThrow()) {
      case SCALAR -> hive.scalar(call, true).apply(Batch.of(types, List.of(values)));
      case TABLE -> hive.generator(call, true).process(values, row -> {});
      case AGGREGATE -> {
        HiveRuntime.Aggregate aggregate = hive.aggregate(call);
        AggregateFunction.Accumulator first = aggregate.accumulator(false);
        first.add(Column.constant(DataType.tuple(types), values, 1), new int[1], 1);
        AggregateFunction.Accumulator second = aggregate.accumulator(true);
        second.add(first.result(1), new int[1], 1);
        aggregate.finish(second.result(1));
      }
    }
  }
}
