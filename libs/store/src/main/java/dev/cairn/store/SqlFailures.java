package dev.cairn.store;

import dev.cairn.core.error.ExceptionLogFormatter;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.postgresql.util.PSQLException;
import org.postgresql.util.ServerErrorMessage;

/** Describes a database failure for the log. PostgreSQL's messages are left out, because they quote values. */
public final class SqlFailures {
    private SqlFailures() {}

    /** Returns the SQL state, constraint, table and column where they are known, followed by {@link ExceptionLogFormatter#trace}. */
    public static String trace(Throwable failure) {
        return names(failure) + ExceptionLogFormatter.trace(failure);
    }

    private static String names(Throwable failure) {
        return causes(failure)
                .flatMap(cause -> cause instanceof PSQLException sql ? Stream.of(names(sql)) : Stream.empty())
                .distinct()
                .collect(Collectors.joining());
    }

    private static String names(PSQLException failure) {
        ServerErrorMessage error = failure.getServerErrorMessage();
        String place = error == null
                ? ""
                : named("constraint", error.getConstraint())
                        + named("table", error.getTable())
                        + named("column", error.getColumn());
        return "SQL state " + failure.getSQLState() + place + ": ";
    }

    private static String named(String kind, @Nullable String name) {
        return name == null ? "" : ", " + kind + " " + name;
    }

    /**
     * Streams a failure's causes. Suppressed exceptions are included, because a failed commit reports its reason as
     * one.
     */
    static Stream<Throwable> causes(Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                .flatMap(cause -> Stream.concat(
                        Stream.of(cause), Arrays.stream(cause.getSuppressed()).flatMap(SqlFailures::causes)));
    }
}
