package dev.cairn.search.rank;

import dev.cairn.models.embedding.EmbedderRegistry;
import dev.cairn.models.embedding.RelevanceFloor;
import dev.cairn.models.reranking.RerankerProvider;
import dev.cairn.search.rank.QueryPlan.WordingCue;
import jakarta.enterprise.context.ApplicationScoped;
import java.util.List;
import java.util.Optional;

/** Ranks the candidates that keyword search and vector search found. */
@ApplicationScoped
public class Ranker {
    private final EmbedderRegistry embedders;
    private final RerankStep reranking;

    public Ranker(EmbedderRegistry embedders, RerankerProvider rerankers) {
        this.embedders = embedders;
        this.reranking = new RerankStep(rerankers);
    }

    public Ranking rank(QueryPlan plan, Candidates candidates, CandidateTexts texts, LaterEntryLinker.Finder later) {
        List<Score> scores = new CandidateScorer(plan, candidates, floorFor(plan, candidates)).bestFirst();
        LegUse reranker = reranking.apply(plan.original(), scores, candidates, texts);
        boolean forPrompt = plan.hasCue(WordingCue.PROMPT);
        RelatedEntryBooster companions = new RelatedEntryBooster(scores, candidates.passages(), forPrompt);
        companions.raise(later);
        return new Ranking(
                scores.stream()
                        .filter(score -> !forPrompt || companions.isWorthInjecting(score))
                        .sorted(CandidateScorer.BEST_FIRST)
                        .map(Score::finish)
                        .toList(),
                reranker);
    }

    /**
     * Returns the similarity below which candidates count as unrelated, if the model has one. While vectors are
     * missing, a search gets no threshold, since the right answer may have no vector yet. A user's prompt still gets
     * it, because giving the agent nothing is safer than giving it noise.
     */
    private Optional<RelevanceFloor> floorFor(QueryPlan plan, Candidates candidates) {
        return Optional.ofNullable(candidates.embeddingModel())
                .filter(model -> candidates.denseComplete() || plan.hasCue(WordingCue.PROMPT))
                .flatMap(embedders::floorOf);
    }
}
