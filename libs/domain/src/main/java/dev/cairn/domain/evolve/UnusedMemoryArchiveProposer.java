package dev.cairn.domain.evolve;

import dev.cairn.core.memory.Confidence;
import dev.cairn.core.memory.Memory;
import jakarta.inject.Singleton;
import java.util.List;

/** Proposes to lower the confidence of old memories that were never used, and later to archive them. */
@Singleton
class UnusedMemoryArchiveProposer implements Proposer {
    private static final int BATCH = 200;

    private final EvolveMemoryRepository candidates;
    private final EvolveSettings settings;

    UnusedMemoryArchiveProposer(EvolveMemoryRepository candidates, EvolveSettings settings) {
        this.candidates = candidates;
        this.settings = settings;
    }

    @Override
    public Batch find(EvolveRunContext run, long after) {
        List<Memory> unused = candidates.unused(run.scopeRef(), settings.staleAge(), settings.grace(), after, BATCH);
        return new Batch(
                () -> unused.stream().map(this::plan).map(ProposalDraft::of).toList(),
                Batch.after(unused.stream().map(memory -> memory.id().value()).toList(), BATCH));
    }

    private ProposalPlan plan(Memory memory) {
        String cause = "It is over " + settings.staleAge().toDays() + " days old, and has never been found or injected";
        return memory.confidence() > Confidence.LOW.value()
                ? ProposalPlan.of(
                        ProposalKind.LOWER,
                        cause + ".",
                        List.of(ProposalMemory.of(ProposalMemory.Part.LOWERED, memory)))
                : ProposalPlan.of(
                        ProposalKind.ARCHIVE,
                        cause + ". Its confidence is low already.",
                        List.of(ProposalMemory.of(ProposalMemory.Part.RETIRED, memory)));
    }
}
