package dev.cairn.gateway.hooks;

import dev.cairn.core.text.Page;
import dev.cairn.gateway.hooks.HookRequests.CapturedTurns;
import dev.cairn.gateway.hooks.HookRequests.Compaction;
import dev.cairn.gateway.hooks.HookRequests.HookCall;
import dev.cairn.gateway.http.RestCall;
import dev.cairn.store.hooks.AgentHosts;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jboss.resteasy.reactive.ResponseStatus;
import org.jspecify.annotations.Nullable;

@Path("/api/v1/hooks")
public class HookResource {
    private final RestCall call;
    private final Injections injections;
    private final Capturing capturing;
    private final AgentHosts hosts;

    HookResource(RestCall call, Injections injections, Capturing capturing, AgentHosts hosts) {
        this.call = call;
        this.injections = injections;
        this.capturing = capturing;
        this.hosts = hosts;
    }

    @POST
    @Path("/start")
    @Operation(summary = "What to inject at the start of a conversation")
    public Injections.Injection startHook(@Nullable HookCall body) {
        return injections.atStart(call.caller(), call.space(null), RestCall.body(body));
    }

    @POST
    @Path("/prompt")
    @Operation(summary = "What to inject beside a prompt, if anything")
    public Injections.Injection promptHook(@Nullable HookCall body, RoutingContext context) {
        return injections.atPrompt(call.caller(), call.space(null), RestCall.body(body), context.response()::closed);
    }

    @POST
    @Path("/stop")
    @ResponseStatus(202)
    @Operation(summary = "Archive a conversation's new turns; turns with known ids are skipped")
    public Capturing.Captured stopHook(@Nullable CapturedTurns body) {
        return capturing.accept(call.caller(), call.space(null), RestCall.body(body));
    }

    @POST
    @Path("/compaction")
    @Operation(summary = "Save an episode card of the captured turns that have none")
    public Capturing.Carded compactionHook(@Nullable Compaction body) {
        return capturing.pack(call.caller(), RestCall.body(body));
    }

    @GET
    @Path("/agents")
    @Operation(summary = "The caller's connected agents, and when each last captured")
    public Page<AgentHosts.Connected> connectedAgents() {
        return new Page<>(hosts.of(call.caller().userId()), null);
    }
}
