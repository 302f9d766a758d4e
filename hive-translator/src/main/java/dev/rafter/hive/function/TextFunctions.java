package dev.rafter.hive.function;

import com.google.common.base.Ascii;
import com.google.common.base.CharMatcher;
import dev.rafter.planner.function.SqlName;
import dev.rafter.planner.plan.SeesNulls;
import dev.rafter.sdk.RafterException;
import dev.rafter.sdk.type.Bytes;
import dev.rafter.transforms.format.text.TextBuffer;
import dev.rafter.transforms.operator.Problems;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** String functions. Positions count code points from 1. */
public final class TextFunctions {
  /** Bytes that stand for themselves in a regular expression. */
  private static final CharMatcher PLAIN =
      CharMatcher.ascii().and(CharMatcher.noneOf(".$|()[{^?*+\\")).precomputed();

  private TextFunctions() {}

  @SqlName({"length", "char_length", "character_length"})
  public static int length(Bytes text) {
    return text.characters();
  }

  @SqlName("octet_length")
  public static int octets(Bytes text) {
    return text.length();
  }

  public static Bytes upper(Bytes text) {
    return withCase(text, true);
  }

  public static Bytes lower(Bytes text) {
    return withCase(text, false);
  }

  private static Bytes withCase(Bytes text, boolean upper) {
    byte[] changed = text.copy();
    for (int i = 0; i < changed.length; i++) {
      if (changed[i] < 0) {
        return Bytes.of(
            upper
                ? text.toString().toUpperCase(Locale.ROOT)
                : text.toString().toLowerCase(Locale.ROOT));
      }
      changed[i] =
          (byte)
              (upper ? Ascii.toUpperCase((char) changed[i]) : Ascii.toLowerCase((char) changed[i]));
    }
    return Bytes.of(changed);
  }

  @SqlName("ascii")
  public static int ascii(Bytes text) {
    return text.length() == 0 ? 0 : text.at(0);
  }

  @SqlName("space")
  public static String space(int length) {
    return repeat(" ", length);
  }

  /** A character of {@code from} with no counterpart is dropped. */
  @SqlName("translate")
  public static Bytes translate(Bytes text, Bytes from, Bytes to) {
    TextBuffer out = new TextBuffer();
    for (int at = 0, end; at < text.length(); at = end) {
      end = text.skipCharacters(at, 1);
      int found = from.indexOf(text.slice(at, end), 0);
      out.append(
          found < 0 ? text.slice(at, end) : substr(to, from.slice(0, found).characters() + 1, 1));
    }
    return out.from(0);
  }

  @SqlName("initcap")
  public static String initcap(String text) {
    return org.apache.commons.text.WordUtils.capitalizeFully(text);
  }

  @SqlName("trim")
  public static Bytes trim(Bytes text) {
    return ltrim(text.withoutTrailingSpaces());
  }

  @SqlName("rtrim")
  public static Bytes rtrim(Bytes text) {
    return text.withoutTrailingSpaces();
  }

  @SqlName("ltrim")
  public static Bytes ltrim(Bytes text) {
    int start = 0;
    while (start < text.length() && text.at(start) == ' ') {
      start++;
    }
    return text.slice(start, text.length());
  }

  @SqlName({"substr", "substring"})
  public static Bytes rest(Bytes text, int position) {
    return substr(text, position, Integer.MAX_VALUE);
  }

  @SqlName({"substr", "substring"})
  public static Bytes substr(Bytes text, int position, int length) {
    long skipped = position < 0 ? (long) text.characters() + position : Math.max(0, position - 1);
    int start = text.skipCharacters(0, skipped);
    return skipped < 0 ? Bytes.EMPTY : text.slice(start, text.skipCharacters(start, length));
  }

  public static Bytes concat(Object... parts) {
    TextBuffer joined = new TextBuffer();
    for (Object part : parts) {
      joined.append((Bytes) part);
    }
    return joined.from(0);
  }

  /**
   * Each part is text or an array of text. A null part is left out, but a null element is spelt.
   */
  @SeesNulls
  public static @Nullable Bytes concatWithSeparator(
      @Nullable Bytes separator, @Nullable Object... parts) {
    if (separator == null) {
      return null;
    }
    TextBuffer joined = new TextBuffer();
    for (Object part : parts) {
      if (part != null) {
        joined.append(separator);
        List<?> elements = part instanceof List<?> list ? list : List.of(part);
        for (int i = 0; i < elements.size(); i++) {
          joined.append(i == 0 ? Bytes.EMPTY : separator);
          joined.append(elements.get(i) instanceof Bytes text ? text : Bytes.of("null"));
        }
      }
    }
    return joined.from(Math.min(joined.length(), separator.length()));
  }

  /** The delimiters are regular expressions. A key that repeats takes its last value. */
  public static List<Object> toMap(String text, Pattern betweenPairs, Pattern withinPair) {
    return NestedFunctions.toMap(
        Arrays.stream(betweenPairs.split(text))
            .map(pair -> withinPair.split(pair, 2))
            .flatMap(
                parts ->
                    Stream.of(Bytes.of(parts[0]), parts.length > 1 ? Bytes.of(parts[1]) : null))
            .toArray());
  }

  @SqlName("instr")
  public static int instr(Bytes text, Bytes part) {
    return text.length() == 0 ? 0 : locateFrom(part, text, 1);
  }

  @SqlName("locate")
  public static int locate(Bytes part, Bytes text) {
    return locateFrom(part, text, 1);
  }

  @SqlName("locate")
  public static int locateFrom(Bytes part, Bytes text, int position) {
    if (part.length() == 0) {
      return position >= 1 && position - 1 <= text.length() ? 1 : 0;
    }
    int found = position < 1 ? -1 : text.indexOf(part, text.skipCharacters(0, position - 1L));
    return found < 0 ? 0 : text.slice(0, found).characters() + 1;
  }

  @SqlName("replace")
  public static String replace(String text, String part, String replacement) {
    return text.replace(part, replacement);
  }

  @SqlName("reverse")
  public static String reverse(String text) {
    return new StringBuilder(text).reverse().toString();
  }

  @SqlName("repeat")
  public static String repeat(String text, int times) {
    return text.repeat(Math.max(0, times));
  }

  @SqlName("lpad")
  public static @Nullable Bytes lpad(Bytes text, int length, Bytes pad) {
    return pad.length() == 0 || length < 0
        ? null
        : substr(concat(padding(text, length, pad), text), 1, length);
  }

  @SqlName("rpad")
  public static @Nullable Bytes rpad(Bytes text, int length, Bytes pad) {
    return pad.length() == 0 || length < 0
        ? null
        : substr(concat(text, padding(text, length, pad)), 1, length);
  }

  private static Bytes padding(Bytes text, int length, Bytes pad) {
    int missing = length - text.characters();
    return substr(Bytes.of(repeat(pad.toString(), missing / pad.characters() + 1)), 1, missing);
  }

  @SqlName("split")
  public static List<Bytes> split(Bytes text, Pattern separator) {
    String regex = separator.pattern();
    if (regex.length() != 1 || !PLAIN.matches(regex.charAt(0))) {
      return Arrays.stream(separator.split(text.toString(), -1)).map(Bytes::of).toList();
    }
    List<Bytes> parts = new ArrayList<>();
    for (int start = 0, end; start <= text.length(); start = end + 1) {
      end = text.find((byte) regex.charAt(0), start);
      parts.add(text.slice(start, end));
    }
    return parts;
  }

  @SqlName({"rlike", "regexp"})
  public static boolean rlike(String text, Pattern pattern) {
    return !pattern.pattern().isEmpty() && pattern.matcher(text).find();
  }

  @SqlName("regexp_replace")
  public static String regexpReplace(String text, Pattern pattern, String replacement) {
    return pattern.matcher(text).replaceAll(replacement);
  }

  @SqlName("regexp_extract")
  public static @Nullable String regexpExtractFirst(String text, Pattern pattern) {
    return regexpExtract(text, pattern, 1);
  }

  @SqlName("regexp_extract")
  public static @Nullable String regexpExtract(String text, Pattern pattern, int group) {
    Matcher matcher = pattern.matcher(text);
    if (!matcher.find()) {
      return "";
    }
    if (group < 0 || group > matcher.groupCount()) {
      throw new RafterException(
          "regexp_extract: " + Problems.quote(pattern) + " has no group " + group);
    }
    return matcher.group(group);
  }

  /**
   * On a mismatch it goes back only to the last percent sign, so it takes no more than n times m.
   */
  @SqlName("like")
  public static boolean like(Bytes text, Bytes pattern) {
    int at = 0;
    int next = 0;
    int retryAt = -1;
    int retryNext = 0;
    while (at < text.length()) {
      int symbol = next < pattern.length() ? pattern.at(next) : Integer.MIN_VALUE;
      boolean escaped =
          symbol == '\\'
              && next + 1 < pattern.length()
              && (pattern.at(next + 1) == '%' || pattern.at(next + 1) == '_');
      if (symbol == '%') {
        if (next == pattern.length() - 1) {
          return true;
        }
        retryNext = ++next;
        retryAt = at;
      } else if (symbol == '_') {
        at = text.skipCharacters(at, 1);
        next++;
      } else if ((escaped ? pattern.at(next + 1) : symbol) == text.at(at)) {
        at++;
        next += escaped ? 2 : 1;
      } else if (retryAt >= 0) {
        retryAt = nextTry(text, text.skipCharacters(retryAt, 1), pattern, retryNext);
        at = retryAt;
        next = retryNext;
      } else {
        return false;
      }
    }
    while (next < pattern.length() && pattern.at(next) == '%') {
      next++;
    }
    return next == pattern.length();
  }

  /** Skips text that cannot match the pattern's letter at {@code next}. */
  private static int nextTry(Bytes text, int from, Bytes pattern, int next) {
    byte symbol = pattern.at(next);
    return symbol == '_' || symbol == '\\' ? from : text.find(symbol, from);
  }
}
