package dev.rafter.transforms.format.text;

import com.google.common.base.Strings;
import com.google.common.primitives.Longs;
import dev.rafter.sdk.type.Bytes;
import dev.rafter.sdk.type.DataType;
import dev.rafter.sdk.type.Int128;
import dev.rafter.sdk.type.Kind;
import dev.rafter.sdk.type.Values;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a value that is not nested from text, as Hive's text tables do. Null means unreadable. */
public final class HiveScalars {
  private static final Pattern INTEGER =
      Pattern.compile("(?!\\.$)([+-]?)(?=[\\d.])0*(\\d{0,19})(?:\\.\\d*)?");
  private static final Pattern DATE =
      Pattern.compile("(\\d{1,4})-(\\d{1,2})-(\\d{1,2})(?:\\D.*)?", Pattern.DOTALL);
  private static final Pattern TIMESTAMP =
      Pattern.compile(
          "(\\d{1,4})-(\\d{1,2})-(\\d{1,2})(?:[ T](\\d{1,2}):(\\d{1,2}):(\\d{1,2})(?:\\.(\\d{1,9}))?)?");

  /** Hive takes shorter text for something other than a timestamp. */
  private static final int SHORTEST_STORED_TIMESTAMP = "2024-1-1 0:0:0".length();

  /** Longer text is no number that fits, and would be slow to find that out from. */
  private static final int LONGEST_DECIMAL = 1000;

  private HiveScalars() {}

  public static @Nullable Object parse(Bytes text, DataType type) {
    return switch (type.kind()) {
      case BOOLEAN -> bool(text.toString());
      case TINYINT, SMALLINT, INT, BIGINT -> integer(text, type.kind());
      case FLOAT, DOUBLE -> floating(text, type.kind());
      case DECIMAL -> decimal(text, type);
      case STRING, VARCHAR, CHAR -> Values.fitText(text, type);
      case BINARY -> text;
      case DATE -> date(text);
      case TIMESTAMP -> text.length() < SHORTEST_STORED_TIMESTAMP ? null : timestamp(text);
      default -> null;
    };
  }

  private static @Nullable Long bool(String text) {
    return text.equalsIgnoreCase("true")
        ? Long.valueOf(1)
        : text.equalsIgnoreCase("false") ? Long.valueOf(0) : null;
  }

  /** A fraction is dropped; spaces are not allowed. */
  public static @Nullable Long integer(Bytes text, Kind kind) {
    long plain = PlainNumbers.integer(text.array(), text.start(), text.end(), kind);
    if (plain != PlainNumbers.OTHER) {
      return plain;
    }
    Matcher parts = INTEGER.matcher(text.toString());
    Long value =
        parts.matches()
            ? Longs.tryParse((parts.group(1).equals("-") ? "-0" : "0") + parts.group(2))
            : null;
    return value != null && kind.wrap(value) == value ? value : null;
  }

  public static @Nullable Double floating(Bytes text, Kind kind) {
    double plain = PlainNumbers.floating(text.array(), text.start(), text.end(), kind);
    if (!Double.isNaN(plain)) {
      return plain;
    }
    try {
      return kind == Kind.FLOAT
          ? Float.parseFloat(text.toString())
          : Double.parseDouble(text.toString());
    } catch (NumberFormatException e) {
      return null;
    }
  }

  private static @Nullable Object decimal(Bytes text, DataType type) {
    try {
      return text.length() > LONGEST_DECIMAL
          ? null
          : Values.ofDecimal(new BigDecimal(text.toString().trim()), type);
    } catch (NumberFormatException e) {
      return null;
    }
  }

  /** The epoch day. Whatever follows the date is ignored. */
  public static @Nullable Long date(Bytes text) {
    boolean hasTime = text.length() > 10 && text.at(10) == ' ';
    long plain =
        PlainNumbers.date(text.array(), text.start(), hasTime ? text.start() + 10 : text.end());
    if (plain != PlainNumbers.OTHER) {
      return plain;
    }
    Matcher parts = DATE.matcher(text.toString().trim());
    try {
      return parts.matches() ? day(parts).toEpochDay() : null;
    } catch (DateTimeException e) {
      return null;
    }
  }

  public static @Nullable Int128 timestamp(Bytes text) {
    long dayAlone = PlainNumbers.date(text.array(), text.start(), text.end());
    if (dayAlone != PlainNumbers.OTHER) {
      return new Int128(TimeUnit.DAYS.toSeconds(dayAlone), 0);
    }
    if (text.length() == 19 && text.at(10) == ' ' && text.at(13) == ':' && text.at(16) == ':') {
      long day = PlainNumbers.date(text.array(), text.start(), text.start() + 10);
      int hour = PlainNumbers.twoDigits(text.array(), text.start() + 11);
      int minute = PlainNumbers.twoDigits(text.array(), text.start() + 14);
      int second = PlainNumbers.twoDigits(text.array(), text.start() + 17);
      if (day != PlainNumbers.OTHER
          && (hour | minute | second) >= 0
          && hour < 24
          && minute < 60
          && second < 60) {
        return new Int128(((day * 24 + hour) * 60 + minute) * 60 + second, 0);
      }
    }
    Matcher parts = TIMESTAMP.matcher(text.toString().trim());
    try {
      if (!parts.matches()) {
        return null;
      }
      int nanos = Integer.parseInt(Strings.padEnd(Strings.nullToEmpty(parts.group(7)), 9, '0'));
      return Values.ofTimestamp(
          day(parts).atTime(number(parts, 4), number(parts, 5), number(parts, 6), nanos));
    } catch (DateTimeException e) {
      return null;
    }
  }

  private static LocalDate day(Matcher parts) {
    return LocalDate.of(number(parts, 1), number(parts, 2), number(parts, 3));
  }

  private static int number(Matcher parts, int group) {
    return parts.group(group) == null ? 0 : Integer.parseInt(parts.group(group));
  }
}
