package dev.cairn.search.rank;

import java.util.OptionalDouble;

/**
 * What the two legs made of one candidate.
 *
 * @param bm25 zero unless it is among the lexical leg's best
 * @param termShare the IDF-weighted share of the query's terms that it holds, from 0 to 1; zero as for {@code bm25}
 * @param exactIdentifier whether it holds, whole, an error code or identifier of the query that few others hold
 * @param cosine empty unless it is among the dense leg's best
 */
public record LegScores(double bm25, double termShare, boolean exactIdentifier, OptionalDouble cosine) {
    /** For a candidate that is here only as another's neighbour or evidence. */
    public static final LegScores NONE = new LegScores(0, 0, false, OptionalDouble.empty());
}
