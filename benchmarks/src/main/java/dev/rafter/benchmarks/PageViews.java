package dev.rafter.benchmarks;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Joiner;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Tables with the columns, separators and skew that PigMix's scripts expect. */
final class PageViews {
  private static final int VIEWS_AT_SCALE_ONE = 500_000;
  private static final int POWER_USERS = 500;
  private static final int WIDE_COLUMNS = 500;
  private static final Joiner FIELDS = Joiner.on('\u0001');

  private final SplittableRandom random = new SplittableRandom(1);
  private final Path folder;
  private final int views;

  private PageViews(Path folder, int views) {
    this.folder = folder;
    this.views = views;
  }

  static void generate(Path folder, double scale) throws IOException {
    new PageViews(Files.createDirectories(folder), (int) (VIEWS_AT_SCALE_ONE * scale)).write();
  }

  private void write() throws IOException {
    List<String> viewers = Stream.generate(() -> orNull(7, skewed(20))).limit(views).toList();
    List<String> users =
        viewers.stream().filter(name -> !name.isEmpty()).distinct().sorted().toList();
    write("page_views", viewers.stream().map(this::view));
    write("page_views_sorted", viewers.stream().sorted().map(this::view));
    write(
        "widegroupbydata",
        viewers.stream().limit(views / 3).map(this::view).map(row -> FIELDS.join(row, row, row)));
    write("users", users.stream().map(this::user));
    write("users_sorted", users.stream().map(this::user));
    write("power_users", users.stream().limit(POWER_USERS).map(this::user));
    write("power_users_samples", users.stream().limit(POWER_USERS / 2).map(this::user));
    write(
        "widerow",
        Stream.generate(
                () ->
                    FIELDS.join(
                        skewed(20), FIELDS.join(random.ints(WIDE_COLUMNS, 0, 10_000).iterator())))
            .limit(views / 50));
  }

  private void write(String table, Stream<String> rows) throws IOException {
    try (Writer file = Files.newBufferedWriter(folder.resolve(table))) {
      for (Iterator<String> lines = rows.iterator(); lines.hasNext(); ) {
        file.append(lines.next()).append('\n');
      }
    }
  }

  private String view(String user) {
    return FIELDS.join(
        user,
        random.nextInt(1, 3),
        random.nextInt(1, 21),
        orNull(20, skewed(10)),
        random.nextInt(1_000_000),
        random.nextInt(86_400),
        orNull(5, Double.toString(random.nextInt(10_000_000) / 100.0)),
        map(),
        orNull(
            20,
            Stream.generate(() -> "m" + map())
                .limit(random.nextInt(5, 15))
                .collect(joining("\u0002"))));
  }

  private String user(String name) {
    return FIELDS.join(name, skewed(10), skewed(20), skewed(10), skewed(2), random.nextInt(1600));
  }

  private String map() {
    return IntStream.range(0, random.nextInt(6, 14))
        .mapToObj(key -> (char) ('a' + key) + "\u0004" + skewed(10))
        .collect(joining("\u0003"));
  }

  /** A word whose frequency falls with its rank, as in Zipf's law. */
  private String skewed(int length) {
    SplittableRandom letters = new SplittableRandom((long) Math.pow(views, random.nextDouble()));
    char[] word = new char[length];
    for (int i = 0; i < length; i++) {
      word[i] = (char) letters.nextInt('a', 'z' + 1);
    }
    return new String(word);
  }

  private String orNull(int percent, String value) {
    return random.nextInt(100) < percent ? "" : value;
  }
}
