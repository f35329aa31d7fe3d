package dev.cairn.evolve.run;

import dev.cairn.core.evolve.RunOrder;
import dev.cairn.evolve.find.Ageing;
import dev.cairn.evolve.find.Duplicates;
import dev.cairn.evolve.find.Finder;
import dev.cairn.evolve.find.Inductions;
import dev.cairn.evolve.find.ProjectSummaries;
import dev.cairn.evolve.find.Rechecks;
import dev.cairn.evolve.find.SessionSummaries;
import dev.cairn.evolve.find.Survey;
import jakarta.inject.Singleton;
import java.util.List;

/** What a run looks for, in order. Summaries come last, because the others change their sources. */
@Singleton
class Finders {
    private final List<Finder> all;

    Finders(
            Duplicates duplicates,
            Ageing ageing,
            Rechecks rechecks,
            Inductions inductions,
            SessionSummaries sessions,
            ProjectSummaries projects) {
        all = List.of(duplicates, ageing, rechecks, inductions, sessions, projects);
    }

    List<Finder> of(RunOrder order) {
        return order.threshold() == null ? all : all.subList(0, 1);
    }

    List<Survey.Task> llmTasksOf(RunOrder order) {
        return order.threshold() == null ? List.of(Survey.Task.values()) : List.of(Survey.Task.COMPARE_WORDINGS);
    }
}
