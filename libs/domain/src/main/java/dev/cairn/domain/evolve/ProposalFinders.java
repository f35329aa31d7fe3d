package dev.cairn.domain.evolve;

import jakarta.inject.Singleton;
import java.util.List;

/** Lists the finders of a run in order. Summaries come last, because the other finders change their sources. */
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
