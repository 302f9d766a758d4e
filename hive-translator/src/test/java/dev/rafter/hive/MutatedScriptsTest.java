package dev.rafter.hive;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;

import dev.rafter.sdk.RafterException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.Rule;
import org.junit.Test;

/**
 * Seeded changes to valid statements give a plan or a message, never another failure. {@code
 * -Dmutations} sets how many.
 */
public class MutatedScriptsTest {
  private static final Pattern TOKEN = Pattern.compile("'[^']*'|\\w+|\\S");
  private static final List<String> STATEMENTS =
      List.of(
          "SELECT a, count(DISTINCT s), sum(d * 2.50) FROM t WHERE a BETWEEN 1 AND 9 AND s NOT LIKE 'x%' GROUP BY a WITH ROLLUP HAVING max(d) > 0 ORDER BY 1 DESC NULLS FIRST LIMIT 2, 3",
          "WITH w AS (SELECT * FROM t) SELECT x.a, y.s FROM w x LEFT JOIN t y ON x.a <=> y.a WHERE EXISTS (SELECT 1 FROM t z WHERE z.s = x.s) AND x.a IN (SELECT a FROM t)",
          "SELECT rank() OVER (PARTITION BY s ORDER BY a), lag(a, 1, 0) OVER w, sum(d) OVER (ORDER BY a ROWS BETWEEN 2 PRECEDING AND CURRENT ROW) FROM t WINDOW w AS (ORDER BY a)",
          "SELECT e, m['k'], r.f, l[0], CASE WHEN a > 1 THEN 'b' ELSE NULL END FROM t LATERAL VIEW OUTER explode(l) v AS e UNION ALL SELECT 1, 2, 3, 4, 'c'",
          "SELECT CAST(s AS DECIMAL(9, 2)), DATE '2024-01-31' + INTERVAL '1' MONTH, substr(s, -1, 2), named_struct('q', a), round(d, 1), -a DIV 2 FROM t TABLESAMPLE (BUCKET 1 OUT OF 2 ON a)",
          "FROM t INSERT OVERWRITE TABLE p PARTITION (k = 'x') SELECT a INSERT INTO p PARTITION (k) SELECT a, s DISTRIBUTE BY s SORT BY a",
          "INSERT INTO p (a, k) VALUES (1, 'x'), (2, NULL)",
          "CREATE TABLE n (a ARRAY<STRUCT<b: VARCHAR(3)>> COMMENT 'c', i INT) PARTITIONED BY (k DATE) CLUSTERED BY (i) SORTED BY (i) INTO 4 BUCKETS ROW FORMAT DELIMITED FIELDS TERMINATED BY ',' STORED AS TEXTFILE TBLPROPERTIES ('x' = 'y')",
          "ALTER TABLE p ADD IF NOT EXISTS PARTITION (k = 'y')",
          "CREATE VIEW v (b) AS SELECT a FROM t INTERSECT SELECT a FROM p GROUP BY a, k GROUPING SETS ((a), (a, k), ())");
  private static final List<String> ODDITIES =
      List.of(
          "NULL",
          "*",
          "0",
          "-1",
          "99999999999999999999",
          "1e999",
          "''",
          "``",
          "'\\",
          "/*",
          "/*+",
          "${",
          "é",
          "\0",
          "?",
          "()");

  @Rule public final HiveFolder hive = new HiveFolder();

  private static List<String> tokens(String statement) {
    return TOKEN.matcher(statement).results().map(MatchResult::group).toList();
  }

  @Test(timeout = 600_000)
  public void noneFailsWithoutAMessage() {
    hive.run(
        "CREATE TABLE t (a INT, s STRING, d DECIMAL(7,2), l ARRAY<INT>, m MAP<STRING,INT>, r STRUCT<f:INT>); CREATE TABLE p (a INT) PARTITIONED BY (k STRING)");
    List<String> words =
        Stream.concat(
                STATEMENTS.stream().flatMap(statement -> tokens(statement).stream()),
                Collections.nCopies(8, ODDITIES).stream().flatMap(List::stream))
            .toList();
    Map<String, String> failures = new TreeMap<>();
    int planned = 0;
    for (int seed = 0; seed < Integer.getInteger("mutations", 500); seed++) {
      Random random = new Random(seed);
      String statement = mutated(STATEMENTS.get(seed % STATEMENTS.size()), words, random);
      try {
        hive.run(
            statement.matches("(?s)(CREATE|ALTER) .*")
                ? "DROP TABLE IF EXISTS n; DROP VIEW IF EXISTS v; " + statement
                : "EXPLAIN " + statement);
        planned++;
      } catch (RafterException expected) {
        assertFalse(statement, expected.getMessage().isBlank());
      } catch (RuntimeException | AssertionError e) {
        failures.putIfAbsent(
            e
                + " at "
                + Arrays.stream(e.getStackTrace())
                    .filter(frame -> frame.getClassName().startsWith("dev.rafter"))
                    .findFirst()
                    .orElseThrow(),
            statement + "\n");
      }
    }
    assertEquals(Map.of(), failures);
    assertTrue("some changed statements are still valid", planned > 0);
  }

  private static String mutated(String statement, List<String> words, Random random) {
    List<String> tokens = new ArrayList<>(tokens(statement));
    for (int changes = random.nextInt(4) / 3 + 1; changes > 0; changes--) {
      int at = random.nextInt(tokens.size());
      String word = words.get(random.nextInt(words.size()));
      switch (random.nextInt(6)) {
        case 0 -> tokens.remove(at);
        case 1 -> tokens.add(at, word);
        case 2 -> Collections.swap(tokens, at, random.nextInt(tokens.size()));
        default -> tokens.set(at, word);
      }
    }
    return String.join(" ", tokens).replace("< = >", "<=>").replace("2 . 50", "2.50");
  }
}
