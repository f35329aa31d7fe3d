package dev.cairn.search.rank;

import java.util.OptionalDouble;

/**
 * One candidate's scores from keyword search and vector search.
 *
 * @param bm25 zero unless it is among the lexical leg's best
 * @param termShare the IDF-weighted share of the query's terms that it holds, from 0 to 1; zero if {@code bm25} is
 * @param exactIdentifier whether it contains a rare error code or identifier from the query
 * @param cosine empty unless it is among the dense leg's best
 */
public record MatchScores(double bm25, double termShare, boolean exactIdentifier, OptionalDouble cosine) {
    /** For a candidate that is here only as another's neighbour or evidence. */
    public static final MatchScores NONE = new MatchScores(0, 0, false, OptionalDouble.empty());
}
