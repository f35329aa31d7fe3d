package dev.cairn.gateway.api.distillation;

import dev.cairn.domain.distillation.AgentDistillationService;
import dev.cairn.domain.distillation.AgentDistillationService.Distilled;
import dev.cairn.domain.distillation.AgentDistillationService.Instructions;
import dev.cairn.domain.distillation.HistoryDistillationService;
import dev.cairn.domain.distillation.HistoryDistillationService.DistilHistoryRequest;
import dev.cairn.domain.distillation.HistoryDistillationService.DistilHistoryResult;
import dev.cairn.domain.distillation.LlmSwitchService;
import dev.cairn.domain.distillation.LlmSwitchService.LlmOverview;
import dev.cairn.gateway.http.ApiRequest;
import dev.cairn.gateway.http.Idempotent;
import dev.cairn.store.jobs.Job;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotNull;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path("/api/v1")
public class DistillationResource {
    /** Whether the LLM may see a space's text. */
    public record LlmSwitch(
            @NotNull(message = "is required: true or false.")
            Boolean allowed,

            @Nullable String space) {}

    private final ApiRequest call;
    private final LlmSwitchService llmSwitchService;
    private final AgentDistillationService agents;
    private final HistoryDistillationService history;

    DistillationResource(
            ApiRequest call,
            LlmSwitchService llmSwitchService,
            AgentDistillationService agents,
            HistoryDistillationService history) {
        this.call = call;
        this.llmSwitchService = llmSwitchService;
        this.agents = agents;
        this.history = history;
    }

    @POST
    @Path("/distillations")
    @Operation(summary = "Estimate, and unless dry_run start, distilling the turns said since a time")
    @Idempotent
    public DistilHistoryResult startDistillation(@NotNull @Valid DistilHistoryRequest request) {
        return history.distil(call.caller(), call.space(request.space()), request);
    }

    @GET
    @Path("/distillations/prompt")
    @Operation(summary = "The instructions with which an agent distils for itself")
    public Instructions readDistillationPrompt(@RestQuery @Nullable String scope) {
        return agents.instructions(call.caller(), call.space(null), scope);
    }

    @POST
    @Path("/distillations/memories")
    @Operation(summary = "Check and store the memories that an agent distilled from an archived session (job)")
    @Idempotent
    public Job addDistilledMemories(@NotNull @Valid Distilled request) {
        return agents.accept(call.caller(), call.space(request.space()), request);
    }

    @GET
    @Path("/llm")
    @Operation(summary = "The LLM's state, today's tokens, and what waits for it")
    public LlmOverview readLlmStatus() {
        return llmSwitchService.overview(call.caller(), call.visibility());
    }

    @PUT
    @Path("/llm")
    @Operation(summary = "Keep a space from the LLM, or allow it again")
    @Idempotent
    public LlmOverview setLlmAllowed(@NotNull @Valid LlmSwitch request) {
        return llmSwitchService.allow(call.caller(), call.space(request.space()), request.allowed());
    }
}
