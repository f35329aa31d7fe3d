package dev.cairn.search.rank;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What a query asks for, worked out before the legs run.
 *
 * @param original the query as it was asked
 * @param lexicalText what the lexical leg looks for
 * @param denseText what the dense leg embeds
 * @param period a time that the query names; the passages said then are searched as well, by themselves
 */
public record QueryPlan(
        String original,
        String lexicalText,
        String denseText,
        Instant now,
        @Nullable Period period) {
    /** From {@code from} until {@code to}, excluded. */
    public record Period(Instant from, Instant to) {}

    /** The query as it stands, for a search by one leg alone. */
    public static QueryPlan literal(String query, Instant now) {
        return new QueryPlan(query, query, query, now, null);
    }
}
