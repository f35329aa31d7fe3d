package dev.cairn.search.rank;

import org.jspecify.annotations.Nullable;

/**
 * What a query is after, apart from its subject.
 *
 * @param listed the trait of the passages that it asks for as a group, as "What is still open?" does; null if none
 * @param sureness how sure that is, from 0 to 1
 * @param aboutWork whether it reads like a question about a project, and not about the world or a person's life
 */
public record QueryKind(@Nullable PassageTrait listed, double sureness, boolean aboutWork) {
    public static final QueryKind UNKNOWN = new QueryKind(null, 0, false);

    static final QueryKind OPEN_ITEMS = new QueryKind(PassageTrait.OPEN, 1, true);

    /** How much the query wants this passage for its trait alone, from 0 to 1. */
    double wants(PassageCandidate passage) {
        return listed != null && passage.has(listed) ? sureness : 0;
    }
}
