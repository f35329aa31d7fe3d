package dev.cairn.domain.erasure;

import dev.cairn.core.archive.Turn;
import dev.cairn.core.erasure.PhraseMatcher;
import dev.cairn.core.text.RemovedRanges;
import dev.cairn.domain.erasure.ErasurePlan.Rewrite;
import dev.cairn.domain.erasure.TurnSpanRepository.Citation;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Works out what an erasure cuts from each turn: its phrases, its quotes, and the sentences cited by the memories that
 * it names.
 */
final class TurnRewriter {
    private final PhraseMatcher phrases;
    private final List<Long> wholeSessions;
    private final Map<Long, List<Citation>> cited;
    private final Map<Long, List<ErasureTarget.Quote>> quoted;

    TurnRewriter(ErasureTarget target, PhraseMatcher phrases, List<Citation> citations) {
        this.phrases = phrases;
        wholeSessions = target.sessions();
        cited = citations.stream()
                .collect(Collectors.groupingBy(citation -> citation.span().turnId()));
        quoted = target.quotes().stream().collect(Collectors.groupingBy(ErasureTarget.Quote::turnId));
    }

    /** Lists the ids of the turns that are cited or quoted. */
    List<Long> pointedAt() {
        return Stream.concat(cited.keySet().stream(), quoted.keySet().stream()).toList();
    }

    /** Plans the turns' rewrites. It skips unchanged turns, and the turns of sessions that are erased whole. */
    List<Rewrite> of(List<Turn> turns) {
        return turns.stream()
                .filter(turn -> !wholeSessions.contains(turn.sessionId()))
                .map(turn ->
                        new Rewrite(turn, cuts(turn), turn.speaker() == null ? null : phrases.mask(turn.speaker())))
                .filter(Rewrite::changes)
                .toList();
    }

    private RemovedRanges cuts(Turn turn) {
        return Stream.concat(
                        cited.getOrDefault(turn.id(), List.of()).stream()
                                .map(citation -> MemoryEvidenceSelector.sentences(
                                        citation.content(), citation.span(), turn.text())),
                        quoted.getOrDefault(turn.id(), List.of()).stream().map(quote -> quote.in(turn.text())))
                .reduce(phrases.find(turn.text()), RemovedRanges::and);
    }
}
