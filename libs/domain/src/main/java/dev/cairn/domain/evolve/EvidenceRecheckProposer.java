package dev.cairn.domain.evolve;

import dev.cairn.core.archive.Span;
import dev.cairn.core.archive.Turn;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.review.ReviewReason;
import dev.cairn.core.text.Labelled;
import dev.cairn.core.text.Sentences;
import dev.cairn.domain.distillation.ClaimAccuracyCheck;
import dev.cairn.domain.memories.MemoryWriter;
import dev.cairn.store.archive.TurnRepository;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Compares the least recently verified memories with their evidence, and flags those that agents report as wrong. */
@Singleton
class EvidenceRecheckProposer implements Proposer {
    private static final int PER_RUN = 10;
    private static final int MAX_QUOTES = 5;
    private static final int SHOWN_CHARS = 1000;

    enum Verdict implements Labelled {
        SUPPORTED,
        UNSUPPORTED
    }

    record Note(long id, String content, List<String> quotes) {}

    private final EvolveMemoryRepository candidates;
    private final MemoryWriter memoryWriter;
    private final TurnRepository archive;
    private final EvolveSettings settings;

    EvidenceRecheckProposer(
            EvolveMemoryRepository candidates,
            MemoryWriter memoryWriter,
            TurnRepository archive,
            EvolveSettings settings) {
        this.candidates = candidates;
        this.memoryWriter = memoryWriter;
        this.archive = archive;
        this.settings = settings;
    }

    @Override
    public Batch find(EvolveRunContext run, long after) {
        List<ProposalPlan> plans = new ArrayList<>();
        List<Memory> reported = candidates.reportedWrong(run.scopeRef(), PER_RUN);
        reported.forEach(memory -> plans.add(
                flag(memory, "reported_wrong", "Agents that used it reported it as contradicted or failing.")));
        Map<Memory, Note> plausible = new LinkedHashMap<>();
        for (Memory memory : candidates.leastVerified(run.scopeRef(), settings.recheckAge(), PER_RUN)) {
            List<Span> spans = memoryWriter.spans(memory.scopeRef(), memory.current());
            Map<Long, Turn> turns = archive.turns(
                    run.space(),
                    archive.leading(spans.stream().map(Span::turnId).toList(), TurnRepository.PAGE_BYTES));
            List<String> quotes = spans.stream()
                    .flatMap(span -> Stream.ofNullable(turns.get(span.turnId())).map(turn -> span.of(turn.text())))
                    .filter(quote -> !quote.isBlank())
                    .toList();
            String cited = turns.values().stream().map(Turn::text).collect(Collectors.joining("\n"));
            if (quotes.isEmpty() || reported.contains(memory)) {
                continue;
            }
            if (quotes.stream().allMatch(quote -> ClaimAccuracyCheck.contradicts(memory.content(), quote, cited))) {
                plans.add(flag(memory, "unsupported", "Its evidence gives another figure, or says the opposite."));
            } else {
                plausible.put(memory, note(memory, quotes));
            }
        }
        Map<Long, Verdict> verdicts = run.verdicts(
                EvolveRunContext.Task.RECHECK_MEANING, "notes", List.copyOf(plausible.values()), Verdict.class);
        plausible.forEach((memory, note) -> {
            Verdict verdict = verdicts.get(note.id());
            if (verdict == Verdict.UNSUPPORTED) {
                plans.add(flag(memory, "unsupported", "The LLM found that its evidence does not bear it out."));
            } else if (verdict == Verdict.SUPPORTED) {
                plans.add(verified(memory, "The LLM found that its evidence still bears it out."));
            } else if (!run.hasLlm()) {
                plans.add(verified(memory, "Its figures and polarity agree with its evidence. No LLM read it."));
            }
        });
        return Batch.last(plans.stream().map(ProposalDraft::of).toList());
    }

    private static Note note(Memory memory, List<String> quotes) {
        return new Note(
                memory.id().value(),
                Sentences.head(memory.content(), SHOWN_CHARS),
                quotes.stream()
                        .limit(MAX_QUOTES)
                        .map(quote -> Sentences.head(quote, SHOWN_CHARS))
                        .toList());
    }

    private static ProposalPlan verified(Memory memory, String cause) {
        return ProposalPlan.of(
                ProposalKind.RECHECK, cause, List.of(ProposalMemory.of(ProposalMemory.Part.VERIFIED, memory)));
    }

    private static ProposalPlan flag(Memory memory, String code, String reason) {
        return ProposalPlan.flag(
                ReviewReason.of(code, reason), List.of(ProposalMemory.of(ProposalMemory.Part.QUESTIONED, memory)));
    }
}
