package dev.cairn.domain.evolve;

import jakarta.inject.Singleton;
import java.util.List;

/**
 * Lists the {@link Proposer}s in the order in which an evolve run uses them. The two for summaries come last,
 * because the others change the memories that a summary is written from.
 */
@Singleton
class ProposerList {
    private final List<Proposer> all;
    private final List<Proposer> summaries;

    ProposerList(
            DuplicateAndConflictProposer duplicates,
            UnusedMemoryArchiveProposer ageing,
            EvidenceRecheckProposer rechecks,
            PatternProposer inductions,
            SessionSummaryProposer sessions,
            ProjectSummaryProposer projects) {
        all = List.of(duplicates, ageing, rechecks, inductions, sessions, projects);
        summaries = List.of(sessions, projects);
    }

    public List<Proposer> summaries() {
        return summaries;
    }

    public List<Proposer> of(EvolveRequest request) {
        return request.threshold() == null ? all : all.subList(0, 1);
    }

    public List<EvolveRunContext.Task> llmTasksOf(EvolveRequest request) {
        return request.threshold() == null
                ? List.of(EvolveRunContext.Task.values())
                : List.of(EvolveRunContext.Task.COMPARE_WORDINGS);
    }
}
