package dev.cairn.domain.status;

import java.time.LocalDate;

/** A day's two figures, which the method that returns it names. */
public record DayActivity(LocalDate date, long first, long second) {}
