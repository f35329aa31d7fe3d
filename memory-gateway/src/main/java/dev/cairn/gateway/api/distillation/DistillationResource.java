package dev.cairn.gateway.api.distillation;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.domain.distillation.AgentDistillationService;
import dev.cairn.domain.distillation.AgentDistillationService.Distilled;
import dev.cairn.domain.distillation.AgentDistillationService.Instructions;
import dev.cairn.domain.distillation.LlmSwitchService;
import dev.cairn.domain.distillation.LlmSwitchService.Since;
import dev.cairn.domain.distillation.LlmSwitchService.Started;
import dev.cairn.domain.jobs.JobView;
import dev.cairn.gateway.http.RestCall;
import io.smallrye.common.annotation.Blocking;
import io.smallrye.mutiny.Uni;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Response;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponseSchema;
import org.jspecify.annotations.Nullable;

@Blocking
@Path("/api/v1/distillations")
public class DistillationResource {
    private final RestCall call;
    private final LlmSwitchService llmSwitchService;
    private final AgentDistillationService agents;

    DistillationResource(RestCall call, LlmSwitchService llmSwitchService, AgentDistillationService agents) {
        this.call = call;
        this.llmSwitchService = llmSwitchService;
        this.agents = agents;
    }

    @POST
    @Operation(summary = "Estimate, and unless dry_run start, distilling the turns said since a time")
    @APIResponseSchema(Started.class)
    public JsonNode start(@Nullable Since body) {
        Since request = RestCall.body(body);
        return call.once(request, () -> llmSwitchService.distil(call.caller(), call.space(request.space()), request));
    }

    @GET
    @Path("prompt")
    @Operation(summary = "The instructions with which an agent distils for itself")
    public Instructions prompt(@QueryParam("scope") @Nullable String scope) {
        return agents.instructions(call.caller(), call.space(null), scope);
    }

    @POST
    @Path("memories")
    @Operation(summary = "Check and store the memories that an agent distilled from an archived session (job)")
    @APIResponseSchema(value = JobView.class, responseCode = "202")
    public Uni<Response> accept(@Nullable Distilled body) {
        Distilled request = RestCall.body(body);
        return call.job(request, () -> agents.accept(call.caller(), call.space(request.space()), request));
    }
}
