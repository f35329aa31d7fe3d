package dev.cairn.gateway.api.workingmemory;

import static jakarta.ws.rs.core.MediaType.APPLICATION_JSON;

import dev.cairn.core.error.CairnException;
import dev.cairn.domain.requests.FieldChecks;
import dev.cairn.domain.workingmemory.EpisodeService;
import dev.cairn.domain.workingmemory.SessionEndService;
import dev.cairn.domain.workingmemory.WorkingMemoryRefresher;
import dev.cairn.domain.workingmemory.WorkingMemoryRequests.ClearWorkingMemory;
import dev.cairn.domain.workingmemory.WorkingMemoryRequests.EndSession;
import dev.cairn.domain.workingmemory.WorkingMemoryRequests.PackEpisode;
import dev.cairn.domain.workingmemory.WorkingMemoryRequests.ReadWorkingMemory;
import dev.cairn.domain.workingmemory.WorkingMemoryRequests.RefreshWorkingMemory;
import dev.cairn.domain.workingmemory.WorkingMemoryRequests.WriteWorkingMemory;
import dev.cairn.domain.workingmemory.WorkingMemoryService;
import dev.cairn.gateway.http.ApiRequest;
import dev.cairn.gateway.http.Idempotent;
import dev.cairn.store.jobs.Job;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotNull;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import java.util.function.Supplier;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponseSchema;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path("/api/v1/working-memory")
public class WorkingMemoryResource {
    private final ApiRequest call;
    private final WorkingMemoryService workingMemoryService;
    private final WorkingMemoryRefresher workingMemoryRefresher;
    private final SessionEndService sessionEnds;
    private final EpisodeService episodes;

    WorkingMemoryResource(
            ApiRequest call,
            WorkingMemoryService workingMemoryService,
            WorkingMemoryRefresher workingMemoryRefresher,
            SessionEndService sessionEnds,
            EpisodeService episodes) {
        this.call = call;
        this.workingMemoryService = workingMemoryService;
        this.workingMemoryRefresher = workingMemoryRefresher;
        this.sessionEnds = sessionEnds;
        this.episodes = episodes;
    }

    @GET
    @Operation(summary = "Where the caller's work in a scope stands")
    public WorkingMemoryService.WorkingMemoryReply readWork(
            @RestQuery @Nullable String scope,
            @RestQuery("session_id") @Nullable String sessionId,
            @RestQuery("current_turn") @Nullable String currentTurn) {
        if (currentTurn != null && !currentTurn.matches("\\d{1,9}")) {
            throw CairnException.invalid("invalid_current_turn", "current_turn must be a whole number, 0 or more.");
        }
        Integer turn = currentTurn == null ? null : Integer.valueOf(currentTurn);
        return workingMemoryService.read(
                call.caller(),
                call.space(null),
                new ReadWorkingMemory(FieldChecks.required("scope", scope), turn, sessionId, null));
    }

    @PUT
    @Operation(summary = "Record where the work stands")
    @Idempotent
    public WorkingMemoryService.WorkingMemoryWritten writeWork(@NotNull @Valid WriteWorkingMemory request) {
        return workingMemoryService.write(call.caller(), call.space(request.space()), request);
    }

    @DELETE
    @Operation(summary = "Empty the working memory")
    @Idempotent
    public WorkingMemoryService.WorkingMemoryCleared clearWork(
            @RestQuery @Nullable String scope, @RestQuery("session_id") @Nullable String sessionId) {
        ClearWorkingMemory request =
                new ClearWorkingMemory(FieldChecks.required("scope", scope), sessionId, call.space(null));
        return workingMemoryService.clear(call.caller(), request.space(), request);
    }

    @POST
    @Path("/refresh")
    @Operation(summary = "Have the LLM fold recent turns into the working memory")
    @APIResponse(
            responseCode = "200",
            description = "OK",
            content =
                    @Content(
                            mediaType = APPLICATION_JSON,
                            schema =
                                    @Schema(
                                            anyOf = {
                                                WorkingMemoryRefresher.Refreshed.class,
                                                WorkingMemoryRefresher.Skipped.class
                                            })))
    public Object refreshWork(@NotNull @Valid RefreshWorkingMemory request) {
        return call.once(request, workingMemoryRefresher.prepare(call.caller(), call.space(request.space()), request));
    }

    @POST
    @Path("/episodes")
    @Operation(summary = "Save a conversation's exact details before it is compacted")
    @Produces(APPLICATION_JSON)
    @APIResponseSchema(EpisodeService.PackedEpisode.class)
    public Object packEpisode(@NotNull @Valid PackEpisode request) {
        return call.once(request, episodes.prepare(call.caller(), call.space(request.space()), request));
    }

    @POST
    @Path("/session-end")
    @Operation(
            summary = "Archive and distil a session and clear its finished todos, as a job; 409 while todos are open")
    public Job endSession(@NotNull @Valid EndSession request) {
        String space = call.space(request.space());
        Supplier<Job> archiving = sessionEnds.prepareArchiving(call.caller(), space, request);
        return call.accept(request, () -> {
            sessionEnds.veto(call.caller(), space, request).ifPresent(veto -> {
                throw CairnException.conflict("open_todos", veto.message());
            });
            return sessionEnds.end(call.caller(), space, request, archiving);
        });
    }
}
