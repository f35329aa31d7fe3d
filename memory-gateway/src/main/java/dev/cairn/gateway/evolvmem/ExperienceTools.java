package dev.cairn.gateway.evolvmem;

import dev.cairn.domain.context.ExperienceRecallService;
import dev.cairn.domain.experience.ExperienceRequests;
import dev.cairn.domain.experience.ExperienceService;
import dev.cairn.domain.experience.OutcomeService;
import dev.cairn.gateway.mcp.Tool;
import dev.cairn.gateway.mcp.ToolProvider;
import dev.cairn.gateway.mcp.ToolSet;
import jakarta.inject.Singleton;
import java.util.List;

@Singleton
class ExperienceTools implements ToolProvider {

    private final ExperienceService experienceService;
    private final ExperienceRecallService recall;
    private final OutcomeService outcomeService;

    ExperienceTools(
            ExperienceService experienceService, ExperienceRecallService recall, OutcomeService outcomeService) {
        this.experienceService = experienceService;
        this.recall = recall;
        this.outcomeService = outcomeService;
    }

    @Override
    public List<Tool<?>> tools() {
        return List.of(
                Tool.writing(
                        "experience_record",
                        "Save a method that solved a problem. It is recalled only once a quote from an archived tool result or user turn proves it.",
                        ExperienceRequests.RecordExperience.class,
                        (caller, recording) -> experienceService.add(caller, recording.space(), recording)),
                Tool.reading(
                                "experience_recall",
                                "Call before you debug: verified methods that fit the problem, with their proof.",
                                ExperienceRequests.RecallRequest.class,
                                (caller, request) -> recall.recall(caller, request.space(), request))
                        .in(ToolSet.CORE),
                Tool.writing(
                        "context_record_outcome",
                        "Report how using an experience or a memory turned out.",
                        ExperienceRequests.OutcomeRequest.class,
                        (caller, request) -> outcomeService.record(caller, request.space(), request)));
    }
}
