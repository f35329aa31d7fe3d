package dev.cairn.gateway.api.memories;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.cairn.core.json.Json;
import dev.cairn.core.memory.Kind;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.MemoryStatus;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.text.Labelled;
import dev.cairn.core.text.Page;
import dev.cairn.domain.memories.MemoryLookup;
import dev.cairn.domain.memories.MemoryRequest;
import dev.cairn.domain.memories.MemoryService;
import dev.cairn.domain.memories.MemoryView;
import dev.cairn.domain.memories.MemoryViewService;
import dev.cairn.domain.memories.ValidityWindowService;
import dev.cairn.domain.memories.WriteResult;
import dev.cairn.domain.review.CorrectionService;
import dev.cairn.gateway.agentmemory.FeedbackReply;
import dev.cairn.gateway.http.ApiRequest;
import dev.cairn.gateway.http.Idempotent;
import dev.cairn.store.jobs.Job;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotNull;
import jakarta.validation.constraints.Pattern;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.PATCH;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path("/api/v1/memories")
public class MemoryResource {
    private final ApiRequest call;
    private final MemoryService writes;
    private final MemoryLookup lookup;
    private final MemoryViewService views;
    private final ValidityWindowService windows;
    private final CorrectionService correctionService;

    MemoryResource(
            ApiRequest call,
            MemoryService writes,
            MemoryLookup lookup,
            MemoryViewService views,
            ValidityWindowService windows,
            CorrectionService correctionService) {
        this.call = call;
        this.writes = writes;
        this.lookup = lookup;
        this.views = views;
        this.windows = windows;
        this.correctionService = correctionService;
    }

    public record EditedMemory(
            @JsonUnwrapped MemoryView memory,
            WriteResult.Outcome outcome,
            @Nullable Long reviewId) {}

    public record DeletedMemory(@JsonUnwrapped MemoryView memory, String note) {}

    public record VersionCheck(@Nullable Integer expectedVersion) {}

    public record FeedbackRequest(
            @NotNull(message = "is required: true or false.")
            Boolean helpful) {}

    public record MoveRequest(
            @Nullable String scope, @Nullable Integer expectedVersion) {}

    public record VerdictRequest(
            @NotNull(message = "is required: true or false.")
            Boolean correct,

            @Nullable Integer expectedVersion) {}

    @POST
    @Operation(summary = "Write a memory; the same key makes a new version (job)")
    @Idempotent
    public Job writeMemory(@NotNull @Valid MemoryRequest request) {
        return writes.accept(call.caller(), call.space(request.space()), request);
    }

    @GET
    @Operation(summary = "List memories, newest first: active unless a status is named, and summaries only by kind")
    public Page<MemoryView> listMemories(
            @RestQuery @Nullable String scope,
            @RestQuery @Nullable String status,
            @RestQuery @Nullable String kind,
            @RestQuery @Nullable String filter) {
        return lookup.list(
                        call.visibility(),
                        Scope.parseFilter(scope),
                        status == null ? MemoryStatus.ACTIVE : Labelled.parse(MemoryStatus.class, "status", status),
                        kind == null ? null : Kind.parse("kind", kind),
                        call.filter(filter),
                        call.page())
                .map(page -> views.of(call.caller(), page));
    }

    @GET
    @Path("/{id}")
    @Operation(summary = "Read a memory by id or key")
    public MemoryView readMemory(String id) {
        return views.of(call.caller(), lookup.toRead(call.caller(), call.space(null), id));
    }

    @GET
    @Path("/{id}/versions")
    @Operation(summary = "A memory's history, oldest first")
    public Page<MemoryViewService.VersionView> listMemoryVersions(String id) {
        return new Page<>(views.history(call.caller(), named(id)), null);
    }

    @PATCH
    @Path("/{id}")
    @Operation(summary = "Edit a memory as a new version, or change its status")
    @Idempotent
    public EditedMemory editMemory(String id, @NotNull @Valid MemoryRequest request) {
        MemoryService.Edited edited = writes.edit(call.caller(), named(id), request);
        return new EditedMemory(
                views.of(call.caller(), edited.memory()),
                edited.result().outcome(),
                edited.result().reviewId());
    }

    @DELETE
    @Path("/{id}")
    @Operation(summary = "Delete a memory softly; the passages that it cites leave search")
    @Idempotent
    public DeletedMemory deleteMemory(
            String id,
            @RestQuery("expected_version") @Pattern(regexp = "\\d{1,9}", message = "must be a whole number.") @Nullable
                    String expectedVersion,
            @Nullable String body) {
        Integer expected = expectedVersion == null ? versionIn(body) : Integer.valueOf(expectedVersion);
        Memory deleted = writes.setStatus(call.caller(), named(id), MemoryStatus.DELETED, expected);
        return new DeletedMemory(views.of(call.caller(), deleted), views.deletionNote(call.caller(), deleted));
    }

    @POST
    @Path("/{id}/end")
    @Operation(summary = "Archive a memory that no longer holds")
    @Idempotent
    public MemoryView endMemory(String id) {
        return views.of(call.caller(), writes.setStatus(call.caller(), named(id), MemoryStatus.ARCHIVED, null));
    }

    @POST
    @Path("/{id}/restore")
    @Operation(summary = "Make a deleted or archived memory active again")
    @Idempotent
    public MemoryView restoreMemory(String id) {
        return views.of(call.caller(), writes.setStatus(call.caller(), named(id), MemoryStatus.ACTIVE, null));
    }

    @POST
    @Path("/{id}/feedback")
    @Operation(summary = "Move a memory's confidence one step; from the bottom it goes to review")
    @Idempotent
    public FeedbackReply rateMemory(String id, @NotNull @Valid FeedbackRequest body) {
        boolean helpful = body.helpful();
        return FeedbackReply.of(writes.rate(call.caller(), named(id), helpful), helpful, null);
    }

    @PUT
    @Path("/{id}/window")
    @Operation(summary = "Correct when a memory's present text holds")
    @Idempotent
    public ValidityWindowService.Window setMemoryWindow(
            String id, @NotNull @Valid ValidityWindowService.WindowRequest body) {
        return windows.apply(call.caller(), named(id), body);
    }

    @POST
    @Path("/{id}/move")
    @Operation(summary = "Move a memory to another scope of its space (a person's token)")
    @Idempotent
    public MemoryView moveMemory(String id, @NotNull @Valid MoveRequest request) {
        Memory memory = named(id);
        return views.of(
                call.caller(),
                correctionService.move(call.caller(), memory, Scope.parse(request.scope()), request.expectedVersion()));
    }

    @POST
    @Path("/{id}/verdict")
    @Operation(
            summary = "Mark a memory that no person has decided on right, or wrong, which undoes it (a person's token)")
    @Idempotent
    public MemoryView judgeMemory(String id, @NotNull @Valid VerdictRequest request) {
        Memory memory = named(id);

        return views.of(
                call.caller(),
                correctionService.judge(call.caller(), memory, request.correct(), request.expectedVersion()));
    }

    private Memory named(String id) {
        return lookup.resolve(call.caller(), call.space(null), id);
    }

    /**
     * Reads the expected version from a DELETE's optional JSON body. The route takes the body as a string, because with
     * a typed parameter a request with no body would fail for its missing Content-Type.
     */
    private static @Nullable Integer versionIn(@Nullable String body) {
        VersionCheck check = body == null || body.isBlank() ? null : Json.read(body, VersionCheck.class);
        return check == null ? null : check.expectedVersion();
    }
}
