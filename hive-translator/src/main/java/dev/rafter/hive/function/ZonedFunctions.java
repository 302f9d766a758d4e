package dev.rafter.hive.function;

import static java.util.Objects.requireNonNullElse;

import dev.rafter.planner.plan.Expressions;
import dev.rafter.planner.plan.Meaning;
import dev.rafter.sdk.RafterException;
import dev.rafter.sdk.Settings;
import dev.rafter.sdk.type.Bytes;
import dev.rafter.sdk.type.Int128;
import dev.rafter.sdk.type.Values;
import dev.rafter.transforms.operator.Problems;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Locale;
import java.util.Optional;
import org.apache.calcite.rex.RexNode;
import org.jspecify.annotations.Nullable;

/** Functions that format and parse times in the session's zone. */
public record ZonedFunctions(ZoneId zone) implements Meaning.PureReceiver {
  static final String USUAL_PATTERN = "yyyy-MM-dd HH:mm:ss";

  private static final CompiledTexts<Optional<DateTimeFormatter>> FORMATS =
      new CompiledTexts<>(ZonedFunctions::compile);

  static ZonedFunctions of(Settings settings) {
    if (!settings.text("hive.datetime.formatter", "DATETIME").equalsIgnoreCase("DATETIME")
        || !settings
            .text("hive.datetime.formatter.resolver.style", "SMART")
            .equalsIgnoreCase("SMART")) {
      throw RafterException.unsupported("changing hive.datetime.formatter without the bridge");
    }
    return new ZonedFunctions(zoneOf(settings));
  }

  static ZoneId zoneOf(Settings settings) {
    String zone = settings.text("hive.local.time.zone", "LOCAL");
    try {
      return zone.equalsIgnoreCase("LOCAL") ? ZoneId.systemDefault() : ZoneId.of(zone);
    } catch (DateTimeException e) {
      throw new RafterException("hive.local.time.zone '" + zone + "' is not a time zone", e);
    }
  }

  private static Optional<DateTimeFormatter> compile(Bytes pattern) {
    try {
      return Optional.of(
          new DateTimeFormatterBuilder()
              .parseCaseInsensitive()
              .appendPattern(pattern.toString())
              .toFormatter(Locale.US));
    } catch (IllegalArgumentException e) {
      return Optional.empty();
    }
  }

  private static DateTimeFormatter formatter(Bytes pattern) {
    return FORMATS
        .get(pattern)
        .orElseThrow(() -> new DateTimeException("it is not a time pattern"));
  }

  public long epochSecond(LocalDateTime time) {
    return time.atZone(zone).toEpochSecond();
  }

  /** The zone that a function's argument names. */
  static ZonedFunctions named(RexNode name) {
    if (!Expressions.isConstant(name) || !(Expressions.valueOf(name) instanceof Bytes text)) {
      throw RafterException.unsupported("a time zone that is not a constant");
    }
    try {
      return new ZonedFunctions(ZoneId.of(text.toString(), ZoneId.SHORT_IDS));
    } catch (DateTimeException e) {
      throw new RafterException(Problems.quote(text) + " is not a time zone", e);
    }
  }

  public LocalDateTime toLocal(Int128 instant) {
    return LocalDateTime.ofInstant(Instant.ofEpochSecond(instant.high(), instant.low()), zone);
  }

  public Int128 toInstant(LocalDateTime time) {
    return new Int128(epochSecond(time), time.getLong(ChronoField.NANO_OF_SECOND));
  }

  /** With no pattern, the text must have a time of day. */
  public @Nullable Long parseUsual(Bytes text) {
    Int128 time = text.indexOf(Bytes.of(":"), 0) < 0 ? null : TimeText.plain(text);
    return time == null ? null : epochSecond(Values.timestamp(time));
  }

  public @Nullable Long parse(String text, Bytes pattern) {
    try {
      TemporalAccessor parsed = formatter(pattern).parse(text);
      LocalTime time =
          requireNonNullElse(parsed.query(TemporalQueries.localTime()), LocalTime.MIDNIGHT);
      return LocalDate.from(parsed)
          .atTime(time)
          .atZone(requireNonNullElse(parsed.query(TemporalQueries.zone()), zone))
          .toEpochSecond();
    } catch (DateTimeException e) {
      return null;
    }
  }

  public String formatEpoch(long epochSecond, Bytes pattern) {
    try {
      return formatter(pattern).format(Instant.ofEpochSecond(epochSecond).atZone(zone));
    } catch (DateTimeException e) {
      throw RafterException.cannot("format " + epochSecond + " as " + Problems.quote(pattern), e);
    }
  }

  public @Nullable String format(LocalDateTime time, Bytes pattern) {
    try {
      return formatter(pattern).format(time.atZone(zone));
    } catch (DateTimeException e) {
      return null;
    }
  }
}
