package dev.cairn.search.rank;

import dev.cairn.models.embedding.RelevanceFloor;
import dev.cairn.search.rank.QueryPlan.Intent;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** One search's candidates, from their matches to their scores. It leaves out those that are unrelated. */
final class Scoring {
    /** Of two equals the one stored later comes first, as it may correct the other. */
    static final Comparator<Score> BEST_FIRST = Comparator.comparingDouble(Score::total)
            .thenComparingLong(Score::entryId)
            .reversed();

    /** More than all other signals together, so that an exact error code or identifier is always at the top. */
    private static final double IDENTIFIER = 5;

    /** The part of a memory's match that the passages it cites get; its cues are words that they may lack. */
    private static final double CITED = 0.9;

    private final QueryPlan plan;
    private final Candidates candidates;
    private final Fusion fusion;
    private final Relevance relevance;

    Scoring(QueryPlan plan, Candidates candidates, Optional<RelevanceFloor> floor) {
        List<Match> matches = Stream.concat(
                        candidates.passages().stream().map(PassageCandidate::match),
                        candidates.memories().stream().map(MemoryCandidate::match))
                .toList();
        this.plan = plan;
        this.candidates = candidates;
        this.fusion = new Fusion(matches, candidates.denseComplete());
        this.relevance = new Relevance(plan, floor, matches);
    }

    List<Score> bestFirst() {
        boolean onTopic = relevance.isOnTopic(candidates.searched());
        List<Score> scores = new ArrayList<>();
        Map<Long, Double> cited = new HashMap<>();
        for (MemoryCandidate memory : candidates.memories()) {
            if ((onTopic && relevance.keepsMemory(memory.match())) || wantedForItsTime(memory.validFrom())) {
                Score score = fusion.score(memory.entryId(), memory.match());
                memory.evidence().forEach(passage -> cited.merge(passage, CITED * score.total(), Math::max));
                MemorySignals.apply(score, memory, plan);
                scores.add(score);
            }
        }
        Map<PassageCandidate, Score> matched = new HashMap<>();
        for (PassageCandidate passage : candidates.passages()) {
            if ((onTopic && relevance.keepsPassage(passage.match()))
                    || cited.containsKey(passage.entryId())
                    || wantedForItsTime(passage.at())) {
                Score score = fusion.score(passage.entryId(), passage.match());
                double lent = cited.getOrDefault(passage.entryId(), 0.0) - score.total();
                matched.put(passage, score.add(Signal.MEMORY, Math.max(0, lent)));
            }
        }
        scores.addAll(new PassageSignals(plan, matched).scoresOf(candidates.passages()));
        Set<Long> exact = exactMatches();
        scores.forEach(score -> score.add(Signal.IDENTIFIER, exact.contains(score.entryId()) ? IDENTIFIER : 0));
        scores.sort(BEST_FIRST);
        return scores;
    }

    private boolean wantedForItsTime(Instant time) {
        return plan.asksFor(Intent.ANYTHING_THEN) && plan.namesTimeOf(time);
    }

    private Set<Long> exactMatches() {
        Set<Long> exact = new HashSet<>();
        candidates.passages().stream()
                .filter(passage -> passage.match().exactIdentifier())
                .forEach(passage -> exact.add(passage.entryId()));
        candidates.memories().stream()
                .filter(memory -> memory.match().exactIdentifier())
                .forEach(memory -> exact.add(memory.entryId()));
        return exact;
    }
}
