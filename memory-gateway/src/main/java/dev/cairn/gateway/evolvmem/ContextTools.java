package dev.cairn.gateway.evolvmem;

import dev.cairn.domain.context.ContextReplies;
import dev.cairn.domain.context.MemoryDetailLevels;
import dev.cairn.domain.context.ProjectRecall;
import dev.cairn.domain.conversations.DialogueReader;
import dev.cairn.domain.conversations.DialogueReader.DialogueRange;
import dev.cairn.domain.requests.Arg;
import dev.cairn.domain.status.IndexHealth;
import dev.cairn.gateway.mcp.Tool;
import dev.cairn.gateway.mcp.ToolProvider;
import dev.cairn.gateway.mcp.ToolSet;
import jakarta.inject.Singleton;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Singleton
class ContextTools implements ToolProvider {
    private final ContextReplies contexts;
    private final MemoryDetailLevels memoryDetailLevels;
    private final ProjectRecall projects;
    private final DialogueReader dialogues;
    private final IndexHealth health;

    ContextTools(
            ContextReplies contexts,
            MemoryDetailLevels memoryDetailLevels,
            ProjectRecall projects,
            DialogueReader dialogues,
            IndexHealth health) {
        this.health = health;
        this.dialogues = dialogues;
        this.contexts = contexts;
        this.memoryDetailLevels = memoryDetailLevels;
        this.projects = projects;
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
                                ContextReplies.SessionStart.class,
                                (caller, start) -> contexts.ofSessionStart(caller, caller.visibility(), start))
                        .in(ToolSet.ALL),
                Tool.reading(
                                "context_search",
                                "Find memories as short summaries; context_read gives more of one.",
                                MemoryDetailLevels.SummaryQuery.class,
                                (caller, query) -> memoryDetailLevels.search(caller, null, query))
                        .in(ToolSet.ALL),
                Tool.reading(
                                "context_read",
                                "Read one memory at the depth you need.",
                                MemoryDetailLevels.LayerRequest.class,
                                (caller, request) -> memoryDetailLevels.read(caller, null, request))
                        .in(ToolSet.ALL),
                Tool.reading(
                                "context_project_recall",
                                "The history of the other projects that a message names.",
                                ProjectRecall.Mention.class,
                                (caller, mention) -> projects.ofMentioned(caller, null, mention))
                        .in(ToolSet.ALL),
                Tool.reading(
                                "knowledge_recall",
                                "What was said and learnt in a project; conversation_read opens a session that it lists.",
                                ProjectRecall.KnowledgeQuery.class,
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
                                (caller, where) -> health.of(caller.visibility(where.space())))
                        .in(ToolSet.ALL));
    }
}
