package dev.rafter.transforms.operator;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import dev.rafter.sdk.RafterException;
import dev.rafter.sdk.type.Bytes;
import java.io.Serializable;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Counts input that was read as Pig or Hive would read it, but with a loss. */
public final class Problems implements Serializable {
  private static final long serialVersionUID = 1;
  private static final int LONGEST_QUOTE = 60;

  /** What went wrong. */
  public enum Cause {
    UNREADABLE_VALUE("value(s) could not be read and became NULL", "a value cannot be read"),
    TOO_FEW_FIELDS(
        "row(s) had too few fields and were padded with NULL", "a row has too few fields"),
    TOO_MANY_FIELDS("row(s) had too many fields and were cut", "a row has too many fields"),
    HEADER_ROW("header(s) seem to have been read as rows", "a header would be read as a row"),
    NOT_UTF8("value(s) were not UTF-8 text", "a value is not UTF-8 text"),
    LATE_ROW("row(s) came after their window had closed, and are not in its result", null),
    FUNCTION_WARNING("warning(s) came from a function or loader", null);

    private final String description;

    /** What a strict job says. Null if the input is not at fault. */
    private final @Nullable String refusal;

    Cause(String description, @Nullable String refusal) {
      this.description = description;
      this.refusal = refusal;
    }
  }

  private final long[] counts = new long[Cause.values().length];
  private final Map<Cause, String> firsts = new EnumMap<>(Cause.class);
  private transient @Nullable Witness witness;

  /** Hears of each problem. */
  public interface Witness {
    /**
     * {@code record} is the line that had the problem, or null for a problem with a single value.
     */
    void saw(Cause cause, String where, @Nullable Bytes record);
  }

  public void showTo(Witness given) {
    witness = given;
  }

  /** Counts one problem. {@code where} is asked for only if it is needed. */
  public void report(Cause cause, Supplier<String> where) {
    report(cause, where, null);
  }

  @SuppressWarnings("EnumOrdinal")
  public void report(Cause cause, Supplier<String> where, @Nullable Bytes record) {
    if (witness != null) {
      witness.saw(cause, where.get(), record);
    }
    if (counts[cause.ordinal()]++ == 0) {
      firsts.put(cause, where.get());
    }
  }

  @SuppressWarnings("EnumOrdinal")
  public long count(Cause cause) {
    return counts[cause.ordinal()];
  }

  public boolean isEmpty() {
    return firsts.isEmpty();
  }

  public void addAll(Problems later) {
    Arrays.setAll(counts, i -> counts[i] + later.counts[i]);
    later.firsts.forEach(firsts::putIfAbsent);
  }

  /** Fails if some input did not fit its declared format. */
  public void refuseBadInput() {
    firsts.forEach(
        (cause, where) -> {
          if (cause.refusal != null) {
            throw new RafterException("the job is strict, and " + cause.refusal + ": " + where);
          }
        });
  }

  public List<String> messages() {
    return firsts.entrySet().stream()
        .map(
            first ->
                count(first.getKey())
                    + " "
                    + first.getKey().description
                    + "; first: "
                    + first.getValue())
        .toList();
  }

  /** Input text as it may stand in a message: short, and with no control characters. */
  public static String quote(Object text) {
    String shortened = Ascii.truncate(text.toString(), LONGEST_QUOTE, "...");
    return "'"
        + CharMatcher.javaIsoControl()
            .replaceFrom(
                shortened.replace("\t", "\\t").replace("\n", "\\n").replace("\r", "\\r"), '?')
        + "'";
  }
}
