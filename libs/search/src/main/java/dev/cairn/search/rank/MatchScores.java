package dev.cairn.search.rank;

import java.util.OptionalDouble;

/**
 * One candidate's scores from keyword search and vector search.
 *
 * @param bm25 the keyword score; zero unless the candidate is among the best keyword matches
 * @param termShare the IDF-weighted share of the query's terms that the candidate contains; zero if {@code bm25} is
 *     zero
 * @param exactIdentifier whether the candidate contains a rare error code or identifier from the query
 * @param cosine the vector similarity; empty unless the candidate is among the best vector matches
 */
public record MatchScores(double bm25, double termShare, boolean exactIdentifier, OptionalDouble cosine) {
    /** The scores of a candidate that matched nothing, and was loaded only as the neighbour or evidence of a match. */
    public static final MatchScores NONE = new MatchScores(0, 0, false, OptionalDouble.empty());
}
