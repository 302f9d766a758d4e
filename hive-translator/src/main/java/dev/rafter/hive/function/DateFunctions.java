package dev.rafter.hive.function;

import dev.rafter.planner.function.SqlName;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoField;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalAdjusters;
import org.jspecify.annotations.Nullable;

/** Functions of dates and timestamps, which have no zone. */
public final class DateFunctions {
  private static final int SECONDS_PER_DAY = 86_400;

  private DateFunctions() {}

  @SqlName("year")
  public static int year(LocalDate date) {
    return date.getYear();
  }

  @SqlName("quarter")
  public static int quarter(LocalDate date) {
    return (date.getMonthValue() + 2) / 3;
  }

  @SqlName("month")
  public static int month(LocalDate date) {
    return date.getMonthValue();
  }

  @SqlName({"day", "dayofmonth"})
  public static int day(LocalDate date) {
    return date.getDayOfMonth();
  }

  /** Sunday is 1. */
  @SqlName("dayofweek")
  public static int dayOfWeek(LocalDate date) {
    return date.getDayOfWeek().getValue() % 7 + 1;
  }

  @SqlName("weekofyear")
  public static int week(LocalDate date) {
    return date.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR);
  }

  @SqlName("hour")
  public static int hour(LocalDateTime time) {
    return time.getHour();
  }

  @SqlName("minute")
  public static int minute(LocalDateTime time) {
    return time.getMinute();
  }

  @SqlName("second")
  public static int second(LocalDateTime time) {
    return time.getSecond();
  }

  @SqlName("to_date")
  public static LocalDate toDate(LocalDate date) {
    return date;
  }

  @SqlName("date_add")
  public static LocalDate dateAdd(LocalDate date, int days) {
    return date.plusDays(days);
  }

  @SqlName("date_sub")
  public static LocalDate dateSub(LocalDate date, int days) {
    return date.minusDays(days);
  }

  @SqlName("datediff")
  public static int dateDiff(LocalDate end, LocalDate start) {
    return (int) (end.toEpochDay() - start.toEpochDay());
  }

  @SqlName("trunc")
  public static @Nullable String truncate(LocalDate date, String unit) {
    return switch (unit) {
      case "MONTH", "MON", "MM" -> date.withDayOfMonth(1).toString();
      case "QUARTER", "Q" -> date.with(IsoFields.DAY_OF_QUARTER, 1).toString();
      case "YEAR", "YYYY", "YY" -> date.withDayOfYear(1).toString();
      default -> null;
    };
  }

  /** Parts of a month count as of 31 days, unless the days are the same or both the last. */
  public static double monthsBetween(LocalDateTime end, LocalDateTime start) {
    double months =
        (double)
            (end.getLong(ChronoField.PROLEPTIC_MONTH) - start.getLong(ChronoField.PROLEPTIC_MONTH));
    int days = end.getDayOfMonth() - start.getDayOfMonth();
    if (days == 0
        || (end.plusDays(1).getDayOfMonth() == 1 && start.plusDays(1).getDayOfMonth() == 1)) {
      return months;
    }
    int seconds =
        days * SECONDS_PER_DAY
            + end.toLocalTime().toSecondOfDay()
            - start.toLocalTime().toSecondOfDay();
    return MathFunctions.round(months + seconds / (31.0 * SECONDS_PER_DAY), 8);
  }

  @SqlName("last_day")
  public static String lastDay(LocalDate date) {
    return date.with(TemporalAdjusters.lastDayOfMonth()).toString();
  }

  /** {@code day} is an English name, or its first two or three letters. */
  @SqlName("next_day")
  public static @Nullable String nextDay(LocalDate date, String day) {
    for (DayOfWeek each : DayOfWeek.values()) {
      String name = each.name();
      if ((day.length() == 2 || day.length() == 3 || day.length() == name.length())
          && name.regionMatches(/* ignoreCase= */ true, 0, day, 0, day.length())) {
        return date.with(TemporalAdjusters.next(each)).toString();
      }
    }
    return null;
  }

  /** The last day of a month stays the last day. */
  @SqlName("add_months")
  public static String addMonths(LocalDate date, int months) {
    return date.getDayOfMonth() == date.lengthOfMonth()
        ? lastDay(date.plusMonths(months))
        : date.plusMonths(months).toString();
  }
}
