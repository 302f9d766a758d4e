package dev.rafter.planner.shell;

import static java.util.stream.Collectors.joining;

import com.google.common.base.CharMatcher;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import dev.rafter.planner.run.Printout;
import dev.rafter.sdk.batch.Batch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Prints rows in aligned columns. The first rows decide the widths, so that few are held. */
public final class TextTable {
  private static final int HELD_ROWS = 1000;

  /** A longer value is printed whole, and pushes the rest of its row aside. */
  private static final int WIDEST = 80;

  private final Printout printout;
  private final ToIntFunction<String> widthOf;
  private final Consumer<String> lines;
  private final List<List<String>> held = new ArrayList<>();
  private int @Nullable [] widths;

  /** {@code widthOf} gives the columns that a text takes on the screen. */
  public TextTable(Printout printout, ToIntFunction<String> widthOf, Consumer<String> lines) {
    this.printout = printout;
    this.widthOf = widthOf;
    this.lines = lines;
    held.add(printout.headings().stream().map(TextTable::visible).toList());
  }

  /** Data must not move the cursor or give the terminal commands. */
  private static String visible(String text) {
    return CharMatcher.javaIsoControl()
        .replaceFrom(text.replace("\t", "\\t").replace("\n", "\\n").replace("\r", "\\r"), '?');
  }

  public void add(Batch batch) {
    for (int row : Batch.allRows(batch.size())) {
      held.add(
          IntStream.range(0, batch.width())
              .mapToObj(column -> visible(printout.text(batch, row, column)))
              .toList());
    }
    if (widths != null || held.size() > HELD_ROWS) {
      printHeld();
    }
  }

  public void finish() {
    lines.accept(rule(printHeld()));
  }

  @CanIgnoreReturnValue
  private int[] printHeld() {
    int[] known = widths;
    if (known == null) {
      known =
          IntStream.range(0, printout.fields().size())
              .map(
                  column ->
                      held.stream()
                          .mapToInt(row -> Math.min(WIDEST, widthOf.applyAsInt(row.get(column))))
                          .max()
                          .orElseThrow())
              .toArray();
      widths = known;
      lines.accept(rule(known));
      print(held.remove(0), known);
      lines.accept(rule(known));
    }
    for (List<String> row : held) {
      print(row, known);
    }
    held.clear();
    return known;
  }

  private static String rule(int[] widths) {
    return Arrays.stream(widths).mapToObj("-"::repeat).collect(joining("-+-", "+-", "-+"));
  }

  private void print(List<String> row, int[] widths) {
    StringBuilder line = new StringBuilder("|");
    for (int column = 0; column < row.size(); column++) {
      String text = row.get(column);
      String padding = " ".repeat(Math.max(0, widths[column] - widthOf.applyAsInt(text)));
      boolean isNumber = printout.fields().get(column).type().kind().isNumeric();
      line.append(' ').append(isNumber ? padding + text : text + padding).append(" |");
    }
    lines.accept(line.toString());
  }
}
