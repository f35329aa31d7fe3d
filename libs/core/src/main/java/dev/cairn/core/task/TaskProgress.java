package dev.cairn.core.task;

import java.util.List;

/** What a checkpoint says about the work. A text that was never given is empty. */
public record TaskProgress(
        String objective,
        String currentStep,
        String nextAction,
        List<String> acceptedDecisions,
        List<String> completedSteps,
        List<String> blockers) {

    public static final TaskProgress NONE = new TaskProgress("", "", "", List.of(), List.of(), List.of());

    public TaskProgress withoutBlockers() {
        return new TaskProgress(objective, currentStep, nextAction, acceptedDecisions, completedSteps, List.of());
    }
}
