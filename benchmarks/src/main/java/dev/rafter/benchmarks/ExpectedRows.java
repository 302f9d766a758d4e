package dev.rafter.benchmarks;

import com.google.common.base.Joiner;
import com.google.common.base.Splitter;
import com.google.common.primitives.Doubles;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;

/** Tab-separated rows, to be matched in any order by Hive's or Pig's output. */
record ExpectedRows(List<String> rows, double tolerance) implements Engine.Check {
  /** A sum of doubles depends on the order of its terms. */
  private static final double TOLERANCE = 1e-9;

  ExpectedRows(List<String> rows) {
    this(rows, TOLERANCE);
  }

  static String row(Object... values) {
    return Joiner.on('\t').join(values);
  }

  @Override
  public void verify(Engine.Run run) throws IOException {
    verify(run.lines());
  }

  void verify(List<String> given) {
    List<String> expected = rows.stream().map(ExpectedRows::withTabs).sorted().toList();
    List<String> actual = given.stream().map(ExpectedRows::withTabs).sorted().toList();
    if (expected.size() != actual.size()) {
      throw new Failure("expected " + expected.size() + " rows, not " + actual.size());
    }
    for (int i = 0; i < expected.size(); i++) {
      if (!matches(expected.get(i), actual.get(i))) {
        throw new Failure(
            "expected the row [" + expected.get(i) + "], not [" + actual.get(i) + "]");
      }
    }
  }

  private static String withTabs(String line) {
    return (line.startsWith("(") ? line.substring(1, line.length() - 1) : line).replace(',', '\t');
  }

  private boolean matches(String expected, String actual) {
    List<String> wanted = Splitter.on('\t').splitToList(expected);
    List<String> given = Splitter.on('\t').splitToList(actual);
    return wanted.size() == given.size()
        && IntStream.range(0, wanted.size())
            .allMatch(
                i ->
                    wanted.get(i).equals(given.get(i))
                        || closeFractions(wanted.get(i), given.get(i)));
  }

  private boolean closeFractions(String expected, String actual) {
    Double wanted = Doubles.tryParse(expected);
    Double given = Doubles.tryParse(actual);
    return expected.contains(".")
        && wanted != null
        && given != null
        && Math.abs(wanted - given) <= tolerance * Math.abs(wanted);
  }
}
