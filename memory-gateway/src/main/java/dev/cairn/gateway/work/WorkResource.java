package dev.cairn.gateway.work;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.error.CairnException;
import dev.cairn.gateway.http.Fields;
import dev.cairn.gateway.http.RestCall;
import dev.cairn.gateway.work.WorkRequests.ClearWork;
import dev.cairn.gateway.work.WorkRequests.EndSession;
import dev.cairn.gateway.work.WorkRequests.PackEpisode;
import dev.cairn.gateway.work.WorkRequests.ReadWork;
import dev.cairn.gateway.work.WorkRequests.RefreshWork;
import dev.cairn.gateway.work.WorkRequests.WriteWork;
import dev.cairn.store.jobs.Job;
import io.smallrye.common.annotation.Blocking;
import io.smallrye.mutiny.Uni;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.util.function.Supplier;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path("/api/v1/working-memory")
public class WorkResource {
    private final RestCall call;
    private final WorkDesk desk;
    private final Refreshing refreshing;
    private final SessionEnding ending;
    private final EpisodePacking packing;

    WorkResource(RestCall call, WorkDesk desk, Refreshing refreshing, SessionEnding ending, EpisodePacking packing) {
        this.call = call;
        this.desk = desk;
        this.refreshing = refreshing;
        this.ending = ending;
        this.packing = packing;
    }

    @GET
    @Operation(summary = "Where the caller's work in a scope stands")
    public WorkDesk.WorkReply readWork(
            @RestQuery @Nullable String scope,
            @RestQuery("session_id") @Nullable String sessionId,
            @RestQuery("current_turn") @Nullable String currentTurn) {
        if (currentTurn != null && !currentTurn.matches("\\d{1,9}")) {
            throw CairnException.invalid("invalid_current_turn", "current_turn must be a whole number, 0 or more.");
        }
        Integer turn = currentTurn == null ? null : Integer.valueOf(currentTurn);
        return desk.read(
                call.caller(), call.space(null), new ReadWork(Fields.required("scope", scope), turn, sessionId, null));
    }

    @PUT
    @Operation(summary = "Record where the work stands")
    public JsonNode writeWork(@Nullable WriteWork body) {
        WriteWork request = RestCall.body(body);
        return call.once(request, () -> desk.write(call.caller(), call.space(request.space()), request));
    }

    @DELETE
    @Operation(summary = "Empty the working memory")
    public JsonNode clearWork(@RestQuery @Nullable String scope, @RestQuery("session_id") @Nullable String sessionId) {
        ClearWork request = new ClearWork(Fields.required("scope", scope), sessionId, call.space(null));
        return call.once(request, () -> desk.clear(call.caller(), request.space(), request));
    }

    @POST
    @Path("/refresh")
    @Operation(summary = "Have the LLM fold recent turns into the working memory")
    public JsonNode refreshWork(@Nullable RefreshWork body) {
        RefreshWork request = RestCall.body(body);
        return call.once(request, refreshing.prepare(call.caller(), call.space(request.space()), request));
    }

    @POST
    @Path("/episodes")
    @Operation(summary = "Save a conversation's exact details before it is compacted")
    public JsonNode packEpisode(@Nullable PackEpisode body) {
        PackEpisode request = RestCall.body(body);
        return call.once(request, packing.prepare(call.caller(), call.space(request.space()), request));
    }

    @POST
    @Path("/session-end")
    @Blocking
    @Operation(
            summary = "Archive and distil a session and clear its finished todos, as a job; 409 while todos are open")
    public Uni<Response> endSession(@Nullable EndSession body) {
        EndSession request = RestCall.body(body);
        String space = call.space(request.space());
        Supplier<Job> archiving = ending.archiving(call.caller(), space, request);
        return call.job(request, () -> {
            ending.veto(call.caller(), space, request).ifPresent(veto -> {
                throw CairnException.conflict("open_todos", veto.message());
            });
            return ending.end(call.caller(), space, request, archiving);
        });
    }
}
