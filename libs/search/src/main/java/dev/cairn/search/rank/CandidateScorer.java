package dev.cairn.search.rank;

import dev.cairn.models.embedding.RelevanceFloor;
import dev.cairn.search.rank.QueryPlan.WordingCue;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Scores one search's candidates, and leaves out those that are unrelated to the query. */
final class CandidateScorer {
    /** Orders by score. In a tie the entry that was stored later comes first, as it may correct the other. */
    static final Comparator<Score> BEST_FIRST = Comparator.comparingDouble(Score::total)
            .thenComparingLong(Score::entryId)
            .reversed();

    /**
     * The bonus for an exact error code or identifier. It exceeds all other signals together, so that such a match is
     * always at the top.
     */
    private static final double IDENTIFIER = 10;

    /** A match gets a bonus if it beats, by {@link #STANDOUT_MARGIN}, the best match outside the top this many. */
    private static final int STANDOUTS = 3;

    private static final double STANDOUT_MARGIN = 0.2;

    /**
     * The factor on the amount by which a match stands out. The bonus keeps a clear answer ahead of its neighbours,
     * whatever its speaker or length.
     */
    private static final double STANDOUT = 2;

    /**
     * Passages that a memory cites get this share of its score, since the memory may have matched on words they lack.
     */
    private static final double CITED = 0.9;

    /** Weak matches are kept too in a session whose best match reaches this share of the overall best. */
    private static final double LEADING_SESSION = 0.6;

    private final QueryPlan plan;
    private final Candidates candidates;
    private final ScoreFusion fusion;
    private final RelevanceFilter relevance;

    CandidateScorer(QueryPlan plan, Candidates candidates, Optional<RelevanceFloor> floor) {
        List<MatchScores> matches = Stream.concat(
                        candidates.passages().stream().map(PassageCandidate::match),
                        candidates.memories().stream().map(MemoryCandidate::match))
                .toList();
        this.plan = plan;
        this.candidates = candidates;
        this.fusion = new ScoreFusion(matches, candidates.denseComplete(), plan.hasCue(WordingCue.PROMPT));
        this.relevance = new RelevanceFilter(plan, floor, matches);
    }

    List<Score> bestFirst() {
        List<MatchScores> timely = candidates.passages().stream()
                .filter(passage -> plan.namesTimeOf(passage.at()))
                .map(PassageCandidate::match)
                .toList();
        // A question about a time alone has no topic, so similar words on other days are irrelevant.
        boolean forPrompt = plan.hasCue(WordingCue.PROMPT);
        boolean onTopic = !plan.hasCue(WordingCue.TIME_ONLY)
                && (forPrompt ? relevance.isRelevantToPrompt(candidates) : relevance.isOnTopic(candidates, timely));
        List<Score> scores = new ArrayList<>();
        Map<Long, Double> cited = new HashMap<>();
        Map<Long, Double> matches = new HashMap<>();
        for (MemoryCandidate memory : candidates.memories()) {
            boolean related = forPrompt
                    ? relevance.isRelevantToPrompt(memory.match(), onTopic, candidates.searchedMemories())
                    : onTopic && relevance.keepsMemory(memory.match());
            if (related || wantedForItsTime(plan.namesStartOf(memory), memory.match())) {
                Score score = fusion.score(memory.entryId(), memory.match());
                memory.evidence().forEach(passage -> cited.merge(passage, CITED * score.total(), Math::max));
                matches.put(memory.entryId(), score.total());
                MemorySignals.apply(score, memory, plan);
                scores.add(score);
            }
        }
        Map<Long, Score> matched = new HashMap<>();
        Set<Long> leading = forPrompt ? Set.of() : leadingSessions();
        for (PassageCandidate passage : candidates.passages()) {
            boolean inLeadingSession = leading.contains(passage.sessionId())
                    && passage.match().cosine().orElse(0) > 0;
            if ((onTopic && (inLeadingSession || relevance.keepsPassage(passage.match())))
                    || cited.containsKey(passage.entryId())
                    || plan.kind().wants(passage) > 0
                    || wantedForItsTime(plan.namesTimeOf(passage.at()), passage.match())) {
                Score score = fusion.score(passage);
                double lent = cited.getOrDefault(passage.entryId(), 0.0) - score.total();
                matched.put(passage.entryId(), score.add(Signal.MEMORY, Math.max(0, lent)));
                matches.put(passage.entryId(), score.total());
            }
        }
        scores.addAll(new PassageSignals(plan, candidates.passages(), matched).scores());
        liftStandouts(scores, matches);
        // A prompt names versions and files in passing, and is not looking them up.
        Set<Long> exact = forPrompt ? Set.of() : exactMatches();
        scores.forEach(score -> score.add(Signal.IDENTIFIER, exact.contains(score.entryId()) ? IDENTIFIER : 0));
        scores.sort(BEST_FIRST);
        return scores;
    }

    private Set<Long> leadingSessions() {
        Map<Long, Double> best = new HashMap<>();
        candidates.passages().stream()
                .filter(passage -> relevance.keepsPassage(passage.match()))
                .forEach(passage ->
                        best.merge(passage.sessionId(), fusion.score(passage).total(), Math::max));
        double least = LEADING_SESSION * best.values().stream().reduce(0.0, Math::max);
        best.values().removeIf(match -> match < least);
        return best.keySet();
    }

    private static void liftStandouts(List<Score> scores, Map<Long, Double> matches) {
        double rest = matches.values().stream()
                .sorted(Comparator.reverseOrder())
                .skip(STANDOUTS)
                .findFirst()
                .orElse(0.0);
        for (Score score : scores) {
            double lead = matches.getOrDefault(score.entryId(), 0.0) - rest - STANDOUT_MARGIN;
            score.add(Signal.STANDOUT, STANDOUT * Math.max(0, lead));
        }
    }

    /** Whether to keep an entry for a query about a time. "Termin am 15. März" also matches mentions on other days. */
    private boolean wantedForItsTime(boolean named, MatchScores match) {
        return (plan.hasCue(WordingCue.TIME_ONLY) && named)
                || (plan.hasCue(WordingCue.MAY_HAVE_SUBJECT) && RelevanceFilter.byWordsAlone(match));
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
