package dev.cairn.search.rank;

import dev.cairn.search.rank.Ranking.Scored;
import jakarta.enterprise.context.ApplicationScoped;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Orders what the two legs found. */
@ApplicationScoped
public class Ranker {
    /** The dense leg's part of the fused score; it finds paraphrases, which are most questions. */
    private static final double DENSE_WEIGHT = 0.7;

    /** Reads a query, given who speaks in the conversations that it will search. */
    public QueryPlan plan(String query, Set<String> speakers, Instant now) {
        return QueryPlan.literal(query, now);
    }

    public Ranking rank(QueryPlan plan, Candidates candidates, CandidateTexts texts) {
        Map<Long, Match> matches = new HashMap<>();
        candidates.passages().forEach(passage -> matches.put(passage.entryId(), passage.match()));
        candidates.memories().forEach(memory -> matches.put(memory.entryId(), memory.match()));
        double bestBm25 =
                matches.values().stream().mapToDouble(Match::bm25).max().orElse(0);
        var cosines = matches.values().stream()
                .flatMapToDouble(match -> match.cosine().stream())
                .summaryStatistics();
        List<Scored> hits = matches.entrySet().stream()
                .filter(entry -> !entry.getValue().equals(Match.NONE))
                .map(entry -> {
                    Match match = entry.getValue();
                    double lexical = (1 - DENSE_WEIGHT) * scaled(match.bm25(), 0, bestBm25);
                    double dense = match.cosine().isEmpty()
                            ? 0
                            : DENSE_WEIGHT * scaled(match.cosine().getAsDouble(), cosines.getMin(), cosines.getMax());
                    return new Scored(entry.getKey(), lexical + dense, Map.of("lexical", lexical, "dense", dense));
                })
                .sorted(Comparator.comparingDouble(Scored::score).reversed().thenComparingLong(Scored::entryId))
                .toList();
        return new Ranking(hits, Channel.OFF);
    }

    private static double scaled(double value, double min, double max) {
        return max > min ? (value - min) / (max - min) : Math.signum(value);
    }
}
