package dev.rafter.benchmarks;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.Iterables;
import com.google.common.collect.LinkedHashMultimap;
import com.google.common.collect.Range;
import com.google.common.collect.SetMultimap;
import io.trino.tpcds.Results;
import io.trino.tpcds.Session;
import io.trino.tpcds.Table;
import io.trino.tpcds.column.Column;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.regex.Pattern;

/**
 * TPC-DS tables that are small, and still have rows for queries whose constants were drawn for a
 * terabyte. Keys are folded into short ranges, so that customers return and repeat purchases, and
 * most values of a dimension's column are replaced with those that the queries compare it with.
 */
final class SmallTpcds {
  private static final double REPLACED_SHARE = 0.85;
  private static final Range<Long> DAYS = Range.closed(2_448_600L, 2_453_100L);
  private static final Pattern LITERAL = Pattern.compile("'[^']*'|-?\\d+(?:\\.\\d+)?");
  private static final Pattern COMPARISON =
      Pattern.compile(
          "(?i)(\\w+)(?:\\s*,\\s*1\\s*,\\s*\\d\\s*\\))?\\s*(?:=|\\s+in\\s*\\(|\\s+between\\s)\\s*((?:"
              + LITERAL
              + ")(?:\\s*,\\s*(?:"
              + LITERAL
              + "))*)");

  /**
   * A dimension that is cut or stretched to so many rows, and the ending of the keys that refer to
   * it.
   */
  private record Resized(int rows, String keys) {}

  private static final ImmutableMap<Table, Resized> RESIZED =
      ImmutableMap.<Table, Resized>builder()
          .put(Table.CUSTOMER, new Resized(400, "customer_sk"))
          .put(Table.CUSTOMER_ADDRESS, new Resized(300, "addr_sk"))
          .put(Table.CUSTOMER_DEMOGRAPHICS, new Resized(280, "cdemo_sk"))
          .put(Table.ITEM, new Resized(600, "item_sk"))
          .put(Table.STORE, new Resized(12, "store_sk"))
          .put(Table.WAREHOUSE, new Resized(2, "warehouse_sk"))
          .put(Table.CALL_CENTER, new Resized(6, "call_center_sk"))
          .put(Table.PROMOTION, new Resized(30, "promo_sk"))
          .put(Table.REASON, new Resized(8, "reason_sk"))
          .put(Table.WEB_PAGE, new Resized(60, "web_page_sk"))
          .put(Table.WEB_SITE, new Resized(6, "web_site_sk"))
          .buildOrThrow();

  /** The generator's scale for the other tables. */
  private static double scale(Table table) {
    return table == Table.WEB_SALES ? 0.08 : 0.01;
  }

  private final SetMultimap<String, String> compared = LinkedHashMultimap.create();
  private final Random random = new Random(1);

  private final boolean dense;

  /** {@code dense} also replaces the demographics, and makes all amounts equal. */
  SmallTpcds(String queries, boolean dense) {
    this.dense = dense;
    COMPARISON
        .matcher(queries)
        .results()
        .forEach(
            comparison ->
                LITERAL
                    .matcher(comparison.group(2))
                    .results()
                    .forEach(
                        literal ->
                            compared.put(
                                Ascii.toLowerCase(comparison.group(1)),
                                CharMatcher.is('\'').trimFrom(literal.group()))));
  }

  void write(Path folder) throws IOException {
    for (Table table : Table.getBaseTables()) {
      if (table == Table.DBGEN_VERSION || table.isChild()) {
        continue;
      }
      Resized resized = RESIZED.get(table);
      Session session = Session.getDefaultSession().withScale(resized == null ? scale(table) : 1);
      try (TpcdsFiles files = new TpcdsFiles(folder, table)) {
        for (List<List<String>> rows :
            resized == null
                ? Results.constructResults(table, session)
                : Results.constructResults(table, 1, resized.rows, session)) {
          int ticket =
              table == Table.STORE_SALES
                  ? scrambled(rows.get(0).get(table.getColumn("ss_ticket_number").getPosition()))
                  : -1;
          for (int i = 0; i < rows.size() && (i > 0 || isKept(table, rows.get(0), ticket)); i++) {
            files.write(i, line(files.tables.get(i), rows.get(i), ticket));
          }
        }
      }
    }
  }

  private static int scrambled(String key) {
    return new SplittableRandom(Long.parseLong(key)).nextInt(Integer.MAX_VALUE);
  }

  /** Some store tickets are made short. */
  private boolean isKept(Table table, List<String> row, int ticket) {
    return switch (table) {
      case DATE_DIM -> DAYS.contains(Long.parseLong(row.get(0)));
      case INVENTORY -> Long.parseLong(row.get(1)) <= requireNonNull(RESIZED.get(Table.ITEM)).rows;
      case STORE_SALES -> ticket % 5 != 0 || random.nextInt(3) == 0;
      default -> true;
    };
  }

  /** {@code ticket} is equal for the rows of one store ticket, and negative in other tables. */
  private String line(Table table, List<String> row, int ticket) {
    Map<String, String> values = new LinkedHashMap<>();
    boolean isLocal = random.nextInt(4) == 0;
    for (Column column : table.getColumns()) {
      String value = row.get(values.size());
      String name = column.getName();
      values.put(
          name,
          value == null
              ? ""
              : name.endsWith("_sk")
                  ? key(table, column, value, ticket)
                  : (table.getName().endsWith("_demographics") ? dense : RESIZED.containsKey(table))
                      ? attribute(name, value, isLocal)
                      : value);
    }
    values.computeIfPresent(
        "wr_returning_cdemo_sk", (name, own) -> values.get("wr_refunded_cdemo_sk"));
    // Some of each channel's amounts are one and the same, so that an item can sell equally in all.
    values.replaceAll(
        (name, value) ->
            name.endsWith("_ext_sales_price") && (isLocal || dense) ? "2000.00" : value);
    if (dense) {
      values.replace("ws_net_profit", "175.00");
    }
    return String.join("|", values.values());
  }

  private String key(Table table, Column column, String value, int ticket) {
    String name = column.getName();
    if (name.equals("ss_sold_date_sk") && ticket % 7 == 0) {
      return String.valueOf(Long.parseLong(value) + 120);
    }
    for (Map.Entry<Table, Resized> dimension : RESIZED.entrySet()) {
      int rows = dimension.getValue().rows;
      if (name.endsWith(dimension.getValue().keys)) {
        // At this scale the generator has only a row or two of a small dimension.
        long drawn =
            rows > 100 || table == dimension.getKey()
                ? Long.parseLong(value) - 1
                : name.endsWith("store_sk") ? ticket : random.nextInt(rows);
        long key = drawn % rows + 1;
        return name.endsWith("store_sk") && key == rows ? last("ss_store_sk") : String.valueOf(key);
      }
    }
    return value;
  }

  /** Local stores and customers share one place. */
  private String attribute(String name, String value, boolean isLocal) {
    String part = name.replaceFirst("^(s|ca)_", "");
    if ((isLocal || name.equals("s_zip")) && Set.of("zip", "county", "state").contains(part)) {
      return last((part.equals("zip") ? "ca_" : "s_") + part);
    }
    List<String> wanted = List.copyOf(compared.get(name));
    if (wanted.isEmpty() || random.nextDouble() > REPLACED_SHARE) {
      return value;
    }
    String chosen = wanted.get(random.nextInt(wanted.size()));
    // A price is compared with the start of a range.
    return name.endsWith("_price")
        ? String.format(Locale.ROOT, "%.2f", Double.parseDouble(chosen) * 1.05)
        : chosen;
  }

  private String last(String column) {
    return requireNonNull(Iterables.getLast(compared.get(column), "1"));
  }
}
