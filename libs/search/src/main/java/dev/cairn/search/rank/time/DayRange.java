package dev.cairn.search.rank.time;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.time.temporal.TemporalAdjusters;

/**
 * A range of days in the reader's calendar.
 *
 * @param end the first day after the range
 * @param anyYear whether the query gave no year, as in "in March"; the range is then the most recent March, and March
 *     of any other year matches too
 */
public record DayRange(LocalDate start, LocalDate end, boolean anyYear) {
    private static final int MONTHS_IN_SEASON = 3;

    /** Returns the calendar day, week (from Monday), month or year that contains the date. */
    static DayRange containing(LocalDate date, ChronoUnit unit) {
        LocalDate start = date;
        if (unit == ChronoUnit.WEEKS) {
            start = date.with(TemporalAdjusters.previousOrSame(DayOfWeek.MONDAY));
        } else if (unit == ChronoUnit.MONTHS) {
            start = date.withDayOfMonth(1);
        } else if (unit == ChronoUnit.YEARS) {
            start = date.withDayOfYear(1);
        }
        return new DayRange(start, start.plus(1, unit), false);
    }

    static DayRange ago(LocalDate today, int count, ChronoUnit unit) {
        return containing(today.minus(count, unit), unit);
    }

    static DayRange past(LocalDate today, int count, ChronoUnit unit) {
        return new DayRange(today.minus(count, unit), today.plusDays(1), false);
    }

    static DayRange latest(LocalDate today, DayOfWeek day) {
        return containing(today.with(TemporalAdjusters.previous(day)), ChronoUnit.DAYS);
    }

    static DayRange lastWeekend(LocalDate today) {
        LocalDate sunday = today.with(TemporalAdjusters.previous(DayOfWeek.SUNDAY));
        return new DayRange(sunday.minusDays(1), sunday.plusDays(1), false);
    }

    /** Returns a day, or a whole month if {@code day} is 0. A {@code year} of 0 means that none was given. */
    static DayRange ofDate(int year, int month, int day, LocalDate today) {
        LocalDate date = LocalDate.of(year == 0 ? today.getYear() : year, month, Math.max(day, 1));
        DayRange days = containing(date, day == 0 ? ChronoUnit.MONTHS : ChronoUnit.DAYS);
        return year == 0 ? days.ofAnyYear(today) : days;
    }

    /** Returns a season or a quarter, given its first month. */
    static DayRange threeMonths(int year, int firstMonth, LocalDate today) {
        DayRange first = ofDate(year, firstMonth, 0, today);
        return new DayRange(first.start, first.start.plusMonths(MONTHS_IN_SEASON), first.anyYear);
    }

    /** Extends this range to the end of a later one. In "from March to May 2024" the year applies to both months. */
    DayRange through(DayRange last) {
        LocalDate first = anyYear ? start.withYear(last.start.getYear()) : start;
        return new DayRange(first.isAfter(last.start) ? first.minusYears(1) : first, last.end, anyYear && last.anyYear);
    }

    DayRange untilToday(LocalDate today) {
        return new DayRange(start, today.plusDays(1), false);
    }

    public DayRange widened(int daysBefore, int daysAfter) {
        return new DayRange(start.minusDays(daysBefore), end.plusDays(daysAfter), anyYear);
    }

    public boolean covers(LocalDate date) {
        if (!anyYear) {
            return contains(date);
        }
        return contains(date.withYear(start.getYear())) || contains(date.withYear(end.getYear()));
    }

    private boolean contains(LocalDate date) {
        return !date.isBefore(start) && date.isBefore(end);
    }

    private DayRange ofAnyYear(LocalDate today) {
        int back = start.isAfter(today) ? 1 : 0;
        return new DayRange(start.minusYears(back), end.minusYears(back), true);
    }
}
