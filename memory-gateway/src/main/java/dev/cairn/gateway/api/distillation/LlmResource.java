package dev.cairn.gateway.api.distillation;

import dev.cairn.domain.distillation.LlmSwitchService;
import dev.cairn.domain.distillation.LlmSwitchService.LlmOverview;
import dev.cairn.gateway.http.Idempotent;
import dev.cairn.gateway.http.RestCall;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotNull;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jspecify.annotations.Nullable;

@Path("/api/v1/llm")
public class LlmResource {
    private final RestCall call;
    private final LlmSwitchService llmSwitchService;

    LlmResource(RestCall call, LlmSwitchService llmSwitchService) {
        this.call = call;
        this.llmSwitchService = llmSwitchService;
    }

    /** Whether the LLM may see a space's text. */
    public record LlmSwitch(
            @NotNull(message = "is required: true or false.")
            Boolean allowed,

            @Nullable String space) {}

    @GET
    @Operation(summary = "The LLM's state, today's tokens, and what waits for it")
    public LlmOverview readLlmStatus() {
        return llmSwitchService.overview(call.caller(), call.visibility());
    }

    @PUT
    @Operation(summary = "Keep a space from the LLM, or allow it again")
    @Idempotent
    public LlmOverview setLlmAllowed(@NotNull @Valid LlmSwitch request) {
        return llmSwitchService.allow(call.caller(), call.space(request.space()), request.allowed());
    }
}
