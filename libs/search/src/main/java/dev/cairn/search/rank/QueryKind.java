package dev.cairn.search.rank;

import org.jspecify.annotations.Nullable;

/**
 * The kind of question that a query asks, apart from its subject.
 *
 * @param listed the trait of the passages that the query wants listed, such as open items for "What is still open?";
 *     null if it wants no list
 * @param confidence the confidence in {@code listed}, from 0 to 1
 * @param aboutWork whether the query reads like a question about a project, and not about the world or a person's life
 */
public record QueryKind(@Nullable PassageTrait listed, double confidence, boolean aboutWork) {
    public static final QueryKind UNKNOWN = new QueryKind(null, 0, false);

    static final QueryKind OPEN_ITEMS = new QueryKind(PassageTrait.OPEN, 1, true);

    /** Returns the confidence that the query wants this passage listed because of its trait, from 0 to 1. */
    double wants(PassageCandidate passage) {
        return listed != null && passage.has(listed) ? confidence : 0;
    }
}
