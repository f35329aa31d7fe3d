package dev.cairn.gateway.evolvmem;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.cairn.core.identity.Caller;
import dev.cairn.domain.context.ContextService;
import dev.cairn.domain.context.MemoryDetailService;
import dev.cairn.domain.context.ProjectRecallService;
import dev.cairn.domain.conversations.DialogueReader;
import dev.cairn.domain.conversations.DialogueReader.DialogueRange;
import dev.cairn.domain.requests.Arg;
import dev.cairn.domain.status.IndexService;
import dev.cairn.domain.status.SpaceCounts;
import dev.cairn.domain.status.StatusService;
import dev.cairn.gateway.mcp.Tool;
import dev.cairn.gateway.mcp.ToolProvider;
import dev.cairn.gateway.mcp.ToolSet;
import jakarta.inject.Singleton;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Singleton
class ContextTools implements ToolProvider {
    /**
     * The reply of {@code memory_status}: the fields that clients of EvolvMem, another memory server, expect, followed
     * by Cairn's full status report.
     */
    record StatusReply(
            long activeMemories,
            long totalRecords,
            long vectorCount,
            boolean embeddingLoaded,
            int embeddingDim,
            @JsonUnwrapped StatusService.StatusReport report) {}

    private final ContextService contexts;
    private final MemoryDetailService memoryDetailLevels;
    private final ProjectRecallService projects;
    private final DialogueReader dialogues;
    private final IndexService index;
    private final StatusService statusService;

    ContextTools(
            ContextService contexts,
            MemoryDetailService memoryDetailLevels,
            ProjectRecallService projects,
            DialogueReader dialogues,
            IndexService index,
            StatusService statusService) {
        this.index = index;
        this.dialogues = dialogues;
        this.contexts = contexts;
        this.memoryDetailLevels = memoryDetailLevels;
        this.projects = projects;
        this.statusService = statusService;
    }

    record Where(
            @Arg("One space. Default: all of yours.") @Nullable
            String space) {}

    @Override
    public List<Tool<?>> tools() {
        return List.of(
                Tool.reading(
                                "context_session_start",
                                "The context for a new session in a project, as one block.",
                                ContextService.SessionStart.class,
                                (caller, start) -> contexts.ofSessionStart(caller, caller.visibility(), start))
                        .in(ToolSet.ALL),
                Tool.reading(
                                "context_search",
                                "Find memories as short summaries; context_read gives more of one.",
                                MemoryDetailService.SummaryQuery.class,
                                (caller, query) -> memoryDetailLevels.search(caller, null, query))
                        .in(ToolSet.ALL),
                Tool.reading(
                                "context_read",
                                "Read one memory at the depth you need.",
                                MemoryDetailService.LayerRequest.class,
                                (caller, request) -> memoryDetailLevels.read(caller, null, request))
                        .in(ToolSet.ALL),
                Tool.reading(
                                "context_project_recall",
                                "The history of the other projects that a message names.",
                                ProjectRecallService.Mention.class,
                                (caller, mention) -> projects.ofMentioned(caller, null, mention))
                        .in(ToolSet.ALL),
                Tool.reading(
                                "knowledge_recall",
                                "What was said and learnt in a project; conversation_read opens a session that it lists.",
                                ProjectRecallService.KnowledgeQuery.class,
                                (caller, query) -> projects.ofProject(caller, null, query))
                        .in(ToolSet.ALL),
                Tool.reading(
                                "conversation_read",
                                "Read an earlier conversation as plain dialogue, a page at a time.",
                                DialogueRange.class,
                                (caller, range) -> dialogues.read(caller.visibility(), range))
                        .in(ToolSet.ALL),
                Tool.reading(
                                "context_status",
                                "How many memories there are, and whether their vectors are up to date.",
                                Where.class,
                                (caller, where) -> index.contextStatus(caller.visibility(where.space())))
                        .in(ToolSet.ALL),
                Tool.reading(
                        "memory_status",
                        "How much is stored, what work waits, and whether search is fully working.",
                        Where.class,
                        this::status));
    }

    private StatusReply status(Caller caller, Where where) {
        StatusService.StatusReport report = statusService.of(caller, where.space());
        SpaceCounts counts = report.counts();
        return new StatusReply(
                counts.memories(),
                counts.memories() + counts.candidates() + counts.archived(),
                report.index().vectors(),
                report.index().model() != null && report.index().problem() == null,
                report.index().dimension(),
                report);
    }
}
