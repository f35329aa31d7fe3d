package dev.cairn.core.task;

import java.util.List;

/** What a checkpoint says about the work. A text that was never given is empty. */
public record Progress(
        String objective,
        String currentStep,
        String nextAction,
        List<String> acceptedDecisions,
        List<String> completedSteps,
        List<String> blockers) {

    public static final Progress NONE = new Progress("", "", "", List.of(), List.of(), List.of());

    public Progress withoutBlockers() {
        return new Progress(objective, currentStep, nextAction, acceptedDecisions, completedSteps, List.of());
    }
}
