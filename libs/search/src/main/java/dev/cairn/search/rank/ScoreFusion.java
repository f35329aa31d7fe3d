package dev.cairn.search.rank;

import java.util.List;
import java.util.stream.DoubleStream;

/**
 * Combines a candidate's keyword score and vector score into one. Each is first scaled so that the best candidate gets
 * 1 and the weakest about 0, and then the two are added with weights. Unlike combining by rank, this keeps the size of
 * the best match's lead.
 */
public final class ScoreFusion {
    /**
     * Keyword search and vector search each return this many passages. With only a hundred, long replies can crowd out
     * the user's own words.
     */
    public static final int DEPTH = 200;

    /** The weight of the vector score. It is the larger share, because most questions paraphrase what they look for. */
    private static final double DENSE = 0.65;

    /**
     * Replaces {@link #DENSE} when the query is a user's prompt to the agent. Vectors count for less there, because all
     * requests are similar in meaning.
     */
    private static final double DENSE_FOR_PROMPT = 0.45;

    private static final double COVERAGE_FOR_PROMPT = 0.6;

    /**
     * The weight of the share of the query's words that an entry has. BM25 alone can favour one rare word that is
     * repeated.
     */
    private static final double COVERAGE = 0.3;

    /**
     * The bonus for containing a rare identifier from the query. It is added this early so that nearby turns, such as
     * the reply to a stack trace, get their share of it in {@link PassageSignals}.
     */
    private static final double IDENTIFIER = 1;

    /**
     * The smallest range over which cosines are scaled. Among few candidates the worst may be nearly as good as the
     * best, and must not drop to zero.
     */
    private static final double LEAST_COSINE_SPREAD = 0.25;

    private record Scale(double low, double high) {
        double of(double value) {
            return high > low ? Math.max(0, (value - low) / (high - low)) : Math.signum(Math.max(0, value));
        }
    }

    private final Scale cosines;
    private final Scale bm25s;
    private final double denseWeight;
    private final double coverage;
    private final boolean denseComplete;

    ScoreFusion(List<MatchScores> matches, boolean denseComplete, boolean forPrompt) {
        this.denseComplete = denseComplete;
        this.coverage = forPrompt ? COVERAGE_FOR_PROMPT : COVERAGE;
        double[] dense = sorted(matches.stream().flatMapToDouble(match -> match.cosine().stream()));
        double[] lexical =
                sorted(matches.stream().mapToDouble(MatchScores::bm25).filter(bm25 -> bm25 > 0));
        this.cosines = scale(dense, dense.length == 0 ? 0 : Math.min(dense[0], best(dense) - LEAST_COSINE_SPREAD));
        this.bm25s = scale(lexical, 0);
        this.denseWeight = dense.length == 0 ? 0 : forPrompt ? DENSE_FOR_PROMPT : DENSE;
    }

    Score score(long entryId, MatchScores match) {
        return score(entryId, match, !denseComplete);
    }

    Score score(PassageCandidate passage) {
        return score(passage.entryId(), passage.match(), !denseComplete || passage.isWordsOnly());
    }

    private Score score(long entryId, MatchScores match, boolean mayLackVector) {
        // If the entry may have no vector, its keyword match stands in for the missing cosine. Otherwise it would lose
        // to every entry that has a vector.
        double unknown = !mayLackVector ? 0 : bm25s.of(match.bm25()) * match.termShare();
        double dense = match.cosine().isPresent() ? cosines.of(match.cosine().getAsDouble()) : unknown;
        return new Score(entryId)
                .add(Signal.DENSE, denseWeight * dense)
                .add(Signal.LEXICAL, (1 - denseWeight) * bm25s.of(match.bm25()) + coverage * match.termShare())
                .add(Signal.IDENTIFIER, match.exactIdentifier() ? IDENTIFIER : 0);
    }

    private static Scale scale(double[] ascending, double lowIfFew) {
        return new Scale(ascending.length < DEPTH ? lowIfFew : ascending[ascending.length - DEPTH], best(ascending));
    }

    private static double best(double[] ascending) {
        return ascending.length == 0 ? 0 : ascending[ascending.length - 1];
    }

    private static double[] sorted(DoubleStream values) {
        return values.sorted().toArray();
    }
}
