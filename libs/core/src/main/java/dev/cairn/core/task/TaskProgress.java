package dev.cairn.core.task;

import java.util.List;

/** The progress of a task, as saved in a checkpoint. A text that was never given is empty. */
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
