package dev.cairn.search.rank;

import dev.cairn.core.error.CairnException;
import dev.cairn.models.loading.ModelState;
import dev.cairn.models.reranking.Reranker;
import dev.cairn.models.reranking.RerankerProvider;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jboss.logging.Logger;

/** Adds the reranker model's scores to the top hits, if a reranker (a cross-encoder) is configured. */
final class RerankStep {
    private static final Logger LOG = Logger.getLogger(RerankStep.class);

    /**
     * The weight with which the reranker's score, scaled from 0 to 1, is added to a hit's score. It does not replace
     * that score, because the reranker sees neither dates nor the surrounding turns.
     */
    private static final double WEIGHT = 1;

    private final RerankerProvider rerankers;

    RerankStep(RerankerProvider rerankers) {
        this.rerankers = rerankers;
    }

    /** Reranks the top hits. The scores stay as they are if the model is missing, late or broken. */
    LegUse apply(String query, List<Score> bestFirst, Candidates candidates, CandidateTexts texts) {
        Optional<ModelState<Reranker>> state = rerankers.request();
        Optional<Reranker> reranker = state.flatMap(ModelState::model);
        if (reranker.isEmpty()) {
            return state.isEmpty() ? LegUse.OFF : LegUse.FAILED;
        }
        List<Score> leading = bestFirst.stream()
                .limit(Math.max(0, rerankers.settings().depth()))
                .toList();
        if (leading.size() < 2) {
            return LegUse.OK;
        }
        Map<Long, String> words =
                new HashMap<>(texts.of(leading.stream().map(Score::entryId).toList()));
        // The speaker's name is prefixed, because a question uses the name where the speaker said "I".
        candidates.passages().stream()
                .filter(passage -> passage.speaker() != null)
                .forEach(passage ->
                        words.computeIfPresent(passage.entryId(), (id, text) -> passage.speaker() + ": " + text));
        List<String> passages = leading.stream()
                .map(score -> words.getOrDefault(score.entryId(), ""))
                .toList();
        try {
            raise(
                    leading,
                    reranker.get().scores(query, passages, rerankers.settings().deadline()));
            return LegUse.OK;
        } catch (CairnException e) {
            LOG.warnf("A search kept its own order. %s", e.detail());
            return LegUse.FAILED;
        }
    }

    private static void raise(List<Score> leading, List<Double> verdicts) {
        var range = verdicts.stream().mapToDouble(Double::doubleValue).summaryStatistics();
        double spread = Math.max(range.getMax() - range.getMin(), Double.MIN_NORMAL);
        for (int i = 0; i < leading.size(); i++) {
            leading.get(i).add(Signal.RERANKER, WEIGHT * (verdicts.get(i) - range.getMin()) / spread);
        }
    }
}
