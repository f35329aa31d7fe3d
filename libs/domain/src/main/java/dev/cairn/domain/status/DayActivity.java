package dev.cairn.domain.status;

import java.time.LocalDate;

/**
 * One day in a chart of up to two series. The methods of {@link ActivityRepository} say what {@code first} and {@code
 * second} count.
 */
public record DayActivity(LocalDate date, long first, long second) {}
