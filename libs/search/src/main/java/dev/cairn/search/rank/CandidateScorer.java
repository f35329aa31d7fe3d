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

    /**
     * Up to this many top matches can get a bonus for standing out. To get it, a match must beat the best of the
     * remaining matches by more than {@link #STANDOUT_MARGIN}.
     */
    private static final int STANDOUTS = 3;

    private static final double STANDOUT_MARGIN = 0.2;

    /**
     * The bonus for standing out is this many times the match's lead beyond {@link #STANDOUT_MARGIN}. It keeps a clear
     * answer ahead of the turns around it, whatever its speaker or length.
     */
    private static final double STANDOUT = 2;

    /**
     * A passage that a memory cites as evidence scores at least this share of the memory's match score. The memory may
     * have matched on words that the passage lacks.
     */
    private static final double CITED = 0.9;

    /**
     * A session is "leading" if its best passage reaches this share of the best passage's score overall. In such a
     * session, weak vector matches are kept too.
     */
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
        // A query that only names a time ("What happened yesterday?") never counts as on topic, so similar words from
        // other days are not returned.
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
        // A user's prompt to the agent gets no identifier bonus here, since it names versions and files in passing.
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

    /**
     * Whether to keep an entry for a query that seems to name only a time. It is kept if it dates from that time
     * ({@code named}). If the query may have a subject after all, a strong keyword match from any day is kept too.
     */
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
