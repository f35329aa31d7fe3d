package dev.cairn.gateway.api.context;

import dev.cairn.domain.context.ContextReplies;
import dev.cairn.domain.context.ContextReplies.ContextRequest;
import dev.cairn.domain.context.MemoryDepths;
import dev.cairn.domain.context.ProjectRecall;
import dev.cairn.gateway.mcp.Tool;
import dev.cairn.gateway.mcp.ToolProvider;
import dev.cairn.gateway.mcp.ToolSet;
import jakarta.inject.Singleton;
import java.util.List;

@Singleton
class ContextTools implements ToolProvider {
    private final ContextReplies contexts;
    private final MemoryDepths memoryDepths;
    private final ProjectRecall projects;

    ContextTools(ContextReplies contexts, MemoryDepths memoryDepths, ProjectRecall projects) {
        this.contexts = contexts;
        this.memoryDepths = memoryDepths;
        this.projects = projects;
    }

    @Override
    public List<Tool<?>> tools() {
        return List.of(
                Tool.reading(
                                "memory_context",
                                "Call when work starts: the user's profile, pinned memories, working memory, and what"
                                        + " bears on the query, as one block.",
                                ContextRequest.class,
                                (caller, request) ->
                                        contexts.ofScope(caller, caller.visibility(request.space()), request))
                        .in(ToolSet.CORE),
                Tool.reading(
                                "context_session_start",
                                "The context for a new session in a project, as one block.",
                                ContextReplies.SessionStart.class,
                                (caller, start) -> contexts.ofSessionStart(caller, caller.visibility(), start))
                        .in(ToolSet.ALL),
                Tool.reading(
                                "context_search",
                                "Find memories as short summaries; context_read gives more of one.",
                                MemoryDepths.SummaryQuery.class,
                                (caller, query) -> memoryDepths.search(caller, null, query))
                        .in(ToolSet.ALL),
                Tool.reading(
                                "context_read",
                                "Read one memory at the depth you need.",
                                MemoryDepths.LayerRequest.class,
                                (caller, request) -> memoryDepths.read(caller, null, request))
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
                        .in(ToolSet.ALL));
    }
}
