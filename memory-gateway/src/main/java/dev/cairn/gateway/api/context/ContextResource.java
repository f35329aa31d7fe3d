package dev.cairn.gateway.api.context;

import dev.cairn.domain.context.ContextService;
import dev.cairn.domain.context.ContextService.ContextReply;
import dev.cairn.domain.context.ContextService.ContextRequest;
import dev.cairn.domain.context.MemoryDetailService;
import dev.cairn.domain.context.ProjectRecallService;
import dev.cairn.gateway.http.ApiRequest;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotNull;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path("/api/v1/context")
public class ContextResource {
    private final ApiRequest call;
    private final ContextService contexts;
    private final MemoryDetailService memoryDetailLevels;
    private final ProjectRecallService projects;

    ContextResource(
            ApiRequest call,
            ContextService contexts,
            MemoryDetailService memoryDetailLevels,
            ProjectRecallService projects) {
        this.call = call;
        this.contexts = contexts;
        this.memoryDetailLevels = memoryDetailLevels;
        this.projects = projects;
    }

    @POST
    @Operation(summary = "The profile, working memory and recall, as one block to inject")
    public ContextReply readContext(@NotNull @Valid ContextRequest request) {
        return contexts.ofScope(call.caller(), call.caller().visibility(call.space(request.space())), request);
    }

    @POST
    @Path("/session-start")
    @Operation(summary = "The context for a new session in a project")
    public ContextService.SessionOpening startSession(@NotNull @Valid ContextService.SessionStart body) {
        return contexts.ofSessionStart(call.caller(), call.visibility(), body);
    }

    @POST
    @Path("/search")
    @Operation(summary = "Find memories as short summaries")
    public MemoryDetailService.Summaries searchSummaries(@NotNull @Valid MemoryDetailService.SummaryQuery body) {
        return memoryDetailLevels.search(call.caller(), call.space(null), body);
    }

    @GET
    @Path("/memories/{id}")
    @Operation(summary = "Read a memory at the depth ?layer= summary, detail or full")
    public MemoryDetailService.Layer readLayer(String id, @RestQuery @Nullable String layer) {
        return memoryDetailLevels.read(
                call.caller(), call.space(null), new MemoryDetailService.LayerRequest(id, layer));
    }

    @POST
    @Path("/projects")
    @Operation(summary = "The history of the projects that a text names")
    public ProjectRecallService.ProjectHistory recallProjects(@NotNull @Valid ProjectRecallService.Mention body) {
        return projects.ofMentioned(call.caller(), call.space(null), body);
    }

    @POST
    @Path("/knowledge")
    @Operation(summary = "What was said and learnt in a project")
    public ProjectRecallService.Known recallKnowledge(@NotNull @Valid ProjectRecallService.KnowledgeQuery body) {
        return projects.ofProject(call.caller(), call.space(null), body);
    }
}
