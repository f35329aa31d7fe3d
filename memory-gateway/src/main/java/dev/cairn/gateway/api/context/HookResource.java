package dev.cairn.gateway.api.context;

import dev.cairn.core.text.Page;
import dev.cairn.domain.context.AgentHostRepository;
import dev.cairn.domain.context.CaptureService;
import dev.cairn.domain.context.ConversationCompactionService;
import dev.cairn.domain.context.HookRequests.CapturedTurns;
import dev.cairn.domain.context.HookRequests.Compaction;
import dev.cairn.domain.context.HookRequests.HookCall;
import dev.cairn.domain.context.HookTextService;
import dev.cairn.domain.context.ToolCallHookService;
import dev.cairn.gateway.http.ApiRequest;
import io.vertx.ext.web.RoutingContext;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotNull;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jboss.resteasy.reactive.ResponseStatus;

@Path("/api/v1/hooks")
public class HookResource {
    private final ApiRequest call;
    private final HookTextService injectionService;
    private final CaptureService captureService;
    private final ToolCallHookService actionService;
    private final ConversationCompactionService compactions;

    HookResource(
            ApiRequest call,
            HookTextService injectionService,
            CaptureService captureService,
            ToolCallHookService actionService,
            ConversationCompactionService compactions) {
        this.actionService = actionService;
        this.call = call;
        this.injectionService = injectionService;
        this.captureService = captureService;
        this.compactions = compactions;
    }

    @POST
    @Path("/start")
    @Operation(summary = "What to inject at the start of a conversation")
    public HookTextService.Injection startHook(@NotNull @Valid HookCall body) {
        return injectionService.atStart(call.caller(), call.space(null), body);
    }

    @POST
    @Path("/prompt")
    @Operation(summary = "What to inject beside a prompt, if anything")
    public HookTextService.Injection promptHook(@NotNull @Valid HookCall body, RoutingContext context) {
        return injectionService.atPrompt(call.caller(), call.space(null), body, context.response()::closed);
    }

    @POST
    @Path("/action")
    @Operation(summary = "What to add to a command, an edit or an error, if anything")
    public ToolCallHookService.ActionReply actionHook(
            @NotNull @Valid ToolCallHookService.ActionCall body, RoutingContext context) {
        return actionService.at(call.caller(), call.space(null), body, context.response()::closed);
    }

    @POST
    @Path("/stop")
    @ResponseStatus(202)
    @Operation(summary = "Archive a conversation's new turns; turns with known ids are skipped")
    public CaptureService.Captured stopHook(@NotNull @Valid CapturedTurns body) {
        return captureService.accept(call.caller(), call.space(null), body);
    }

    @POST
    @Path("/compaction")
    @Operation(summary = "Save an episode card of the captured turns that have none")
    public ConversationCompactionService.Carded compactionHook(@NotNull @Valid Compaction body) {
        return compactions.pack(call.caller(), body);
    }

    @GET
    @Path("/agents")
    @Operation(summary = "The caller's connected agents, and when each last captured")
    public Page<AgentHostRepository.Connected> listConnectedAgents() {
        return new Page<>(captureService.agents(call.caller()), null);
    }
}
