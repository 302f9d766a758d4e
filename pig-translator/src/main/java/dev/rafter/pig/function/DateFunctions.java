package dev.rafter.pig.function;

import dev.rafter.pig.type.DateTimes;
import dev.rafter.planner.function.SqlName;
import dev.rafter.sdk.RafterException;
import dev.rafter.sdk.type.Int128;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.apache.pig.builtin.ToDate;
import org.joda.time.DateTimeZone;
import org.joda.time.Months;
import org.joda.time.Period;
import org.joda.time.Years;
import org.joda.time.format.DateTimeFormat;
import org.joda.time.format.DateTimeFormatter;

/**
 * Functions of datetimes. Each has the name of Pig's class for it, and like Pig uses Joda's
 * patterns and periods.
 */
public final class DateFunctions {
  private DateFunctions() {}

  @SqlName("ToDate")
  public static Int128 ofMillis(long millis) {
    return DateTimes.ofMillis(millis);
  }

  @SqlName("ToDateISO")
  public static Int128 parse(String text) {
    return DateTimes.of(checked("ToDate", () -> ToDate.extractDateTime(text)));
  }

  @SqlName("ToDate2ARGS")
  public static Int128 parse(String text, String pattern) {
    return DateTimes.of(checked("ToDate", () -> formatter(pattern).parseDateTime(text)));
  }

  @SqlName("ToDate3ARGS")
  public static Int128 parse(String text, String pattern, String zone) {
    return DateTimes.of(
        checked(
            "ToDate",
            () -> formatter(pattern).withZone(DateTimeZone.forID(zone)).parseDateTime(text)));
  }

  @SqlName("ToString")
  public static String format(Int128 time) {
    return DateTimes.toJoda(time).toString();
  }

  @SqlName("ToString")
  public static String format(Int128 time, String pattern) {
    return checked("ToString", () -> DateTimes.toJoda(time).toString(formatter(pattern)));
  }

  /**
   * Pig names months and days in the machine's language, which would make rows depend on the
   * worker.
   */
  private static DateTimeFormatter formatter(String pattern) {
    return DateTimeFormat.forPattern(pattern).withLocale(Locale.US);
  }

  @SqlName("ToMilliSeconds")
  public static long millis(Int128 time) {
    return DateTimes.millis(time);
  }

  @SqlName("ToUnixTime")
  public static long seconds(Int128 time) {
    return TimeUnit.MILLISECONDS.toSeconds(DateTimes.millis(time));
  }

  @SqlName("GetYear")
  public static int year(Int128 time) {
    return DateTimes.toJoda(time).getYear();
  }

  @SqlName("GetMonth")
  public static int month(Int128 time) {
    return DateTimes.toJoda(time).getMonthOfYear();
  }

  @SqlName("GetWeekYear")
  public static int weekYear(Int128 time) {
    return DateTimes.toJoda(time).getWeekyear();
  }

  @SqlName("GetWeek")
  public static int week(Int128 time) {
    return DateTimes.toJoda(time).getWeekOfWeekyear();
  }

  @SqlName("GetDay")
  public static int day(Int128 time) {
    return DateTimes.toJoda(time).getDayOfMonth();
  }

  @SqlName("GetHour")
  public static int hour(Int128 time) {
    return DateTimes.toJoda(time).getHourOfDay();
  }

  @SqlName("GetMinute")
  public static int minute(Int128 time) {
    return DateTimes.toJoda(time).getMinuteOfHour();
  }

  @SqlName("GetSecond")
  public static int second(Int128 time) {
    return DateTimes.toJoda(time).getSecondOfMinute();
  }

  @SqlName("GetMilliSecond")
  public static int millisecond(Int128 time) {
    return DateTimes.toJoda(time).getMillisOfSecond();
  }

  @SqlName("YearsBetween")
  public static long yearsBetween(Int128 later, Int128 earlier) {
    return Years.yearsBetween(DateTimes.toJoda(earlier), DateTimes.toJoda(later)).getYears();
  }

  @SqlName("MonthsBetween")
  public static long monthsBetween(Int128 later, Int128 earlier) {
    return Months.monthsBetween(DateTimes.toJoda(earlier), DateTimes.toJoda(later)).getMonths();
  }

  @SqlName("WeeksBetween")
  public static long weeksBetween(Int128 later, Int128 earlier) {
    return daysBetween(later, earlier) / 7;
  }

  @SqlName("DaysBetween")
  public static long daysBetween(Int128 later, Int128 earlier) {
    return TimeUnit.MILLISECONDS.toDays(millisBetween(later, earlier));
  }

  @SqlName("HoursBetween")
  public static long hoursBetween(Int128 later, Int128 earlier) {
    return TimeUnit.MILLISECONDS.toHours(millisBetween(later, earlier));
  }

  @SqlName("MinutesBetween")
  public static long minutesBetween(Int128 later, Int128 earlier) {
    return TimeUnit.MILLISECONDS.toMinutes(millisBetween(later, earlier));
  }

  @SqlName("SecondsBetween")
  public static long secondsBetween(Int128 later, Int128 earlier) {
    return TimeUnit.MILLISECONDS.toSeconds(millisBetween(later, earlier));
  }

  @SqlName("MilliSecondsBetween")
  public static long millisBetween(Int128 later, Int128 earlier) {
    return DateTimes.millis(later) - DateTimes.millis(earlier);
  }

  @SqlName("AddDuration")
  public static Int128 plus(Int128 time, String period) {
    return DateTimes.of(
        checked("AddDuration", () -> DateTimes.toJoda(time).plus(new Period(period))));
  }

  @SqlName("SubtractDuration")
  public static Int128 minus(Int128 time, String period) {
    return DateTimes.of(
        checked("SubtractDuration", () -> DateTimes.toJoda(time).minus(new Period(period))));
  }

  /** As in Pig, bad text ends the job. */
  private static <T> T checked(String function, Supplier<T> work) {
    try {
      return work.get();
    } catch (IllegalArgumentException | UnsupportedOperationException | ArithmeticException e) {
      throw new RafterException(function + " failed: " + e.getMessage(), e);
    }
  }
}
