package dev.cairn.domain.evolve;

import jakarta.inject.Singleton;
import java.util.List;

/**
 * Lists the {@link ProposalFinder}s in the order in which an evolve run uses them. The summary finders come last,
 * because the others change the memories that a summary is written from.
 */
@Singleton
class ProposalFinders {
    private final List<ProposalFinder> all;
    private final List<ProposalFinder> summaries;

    ProposalFinders(
            DuplicateFinder duplicates,
            UnusedMemoryFinder ageing,
            RecheckFinder rechecks,
            PatternFinder inductions,
            SessionSummaryFinder sessions,
            ProjectSummaryFinder projects) {
        all = List.of(duplicates, ageing, rechecks, inductions, sessions, projects);
        summaries = List.of(sessions, projects);
    }

    public List<ProposalFinder> summaries() {
        return summaries;
    }

    public List<ProposalFinder> of(EvolveRequest request) {
        return request.threshold() == null ? all : all.subList(0, 1);
    }

    public List<EvolveRunContext.Task> llmTasksOf(EvolveRequest request) {
        return request.threshold() == null
                ? List.of(EvolveRunContext.Task.values())
                : List.of(EvolveRunContext.Task.COMPARE_WORDINGS);
    }
}
