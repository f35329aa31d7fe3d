package dev.cairn.gateway.api.conversations;

import dev.cairn.core.scope.Scope;
import dev.cairn.domain.conversations.ArchiveSearchService;
import dev.cairn.domain.conversations.ArchiveSearchService.ArchiveHits;
import dev.cairn.domain.conversations.ArchiveSearchService.ArchiveQuery;
import dev.cairn.domain.conversations.ArchivedTurnReader;
import dev.cairn.domain.conversations.ArchivedTurnReader.LineRange;
import dev.cairn.domain.conversations.ArchivedTurnReader.Lines;
import dev.cairn.domain.conversations.DialogueReader;
import dev.cairn.domain.conversations.DialogueReader.Dialogue;
import dev.cairn.domain.conversations.DialogueReader.DialogueRange;
import dev.cairn.domain.conversations.RetentionService;
import dev.cairn.domain.conversations.RetentionService.ArchiveState;
import dev.cairn.domain.requests.FieldChecks;
import dev.cairn.gateway.http.ApiRequest;
import dev.cairn.gateway.http.Idempotent;
import dev.cairn.gateway.security.Roles;
import dev.cairn.store.jobs.Job;
import jakarta.annotation.security.RolesAllowed;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.NotNull;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jspecify.annotations.Nullable;

/**
 * REST routes that read the archive of conversations and manage its retention. Searches and reads of turns are POSTs,
 * which keeps queries and session names out of access logs.
 */
@Path("/api/v1/archive")
public class ArchiveResource {
    public record RetentionRequest(
            @Nullable Integer days, @Nullable String space) {}

    public record SweepRequest(@Nullable String space) {}

    public record PurgeRequest(
            @NotBlank String scope, @Nullable String space) {}

    private final ApiRequest call;
    private final ArchiveSearchService search;
    private final ArchivedTurnReader lines;
    private final DialogueReader dialogues;
    private final RetentionService retention;

    ArchiveResource(
            ApiRequest call,
            ArchiveSearchService search,
            ArchivedTurnReader lines,
            DialogueReader dialogues,
            RetentionService retention) {
        this.call = call;
        this.search = search;
        this.lines = lines;
        this.dialogues = dialogues;
        this.retention = retention;
    }

    @POST
    @Path("/search")
    @Operation(summary = "Find what was said, without the memories")
    public ArchiveHits searchArchive(@NotNull @Valid ArchiveQuery query) {
        return search.search(call.caller(), call.space(query.space()), query);
    }

    @POST
    @Path("/lines")
    @Operation(summary = "Read a session's numbered turns")
    public Lines readLines(@NotNull @Valid LineRange range) {
        return lines.read(
                        call.caller(),
                        call.space(range.space()),
                        range,
                        call.caller().isPerson())
                .orElseThrow(() -> FieldChecks.notFound("session"));
    }

    @POST
    @Path("/dialogue")
    @Operation(summary = "Read a session as plain dialogue, a page at a time")
    public Dialogue readDialogue(@NotNull @Valid DialogueRange range) {

        return dialogues.read(call.visibility(), range);
    }

    @GET
    @Operation(summary = "Whether the archive is sealed, and each space's turns and retention")
    public ArchiveState readArchiveState() {
        return retention.state(call.visibility());
    }

    @POST
    @Path("/seal")
    @Operation(summary = "Seal what was stored before CAIRN_ARCHIVE_KEY was set (admin)")
    @RolesAllowed(Roles.ADMIN)
    @Idempotent
    public Job sealArchive() {
        return retention.sealAll(call.caller());
    }

    @PUT
    @Path("/retention")
    @Operation(summary = "Set how many days a space keeps its turns")
    @Idempotent
    public ArchiveState setRetention(@NotNull @Valid RetentionRequest request) {
        return retention.keep(call.caller(), call.space(request.space()), request.days());
    }

    @POST
    @Path("/sweeps")
    @Operation(summary = "Purge now the turns that have outlived a space's retention")
    @Idempotent
    public Job sweepArchive(@Nullable SweepRequest request) {
        return retention.sweep(call.caller(), call.space(request == null ? null : request.space()));
    }

    @POST
    @Path("/purges")
    @Operation(summary = "Purge all the turns of one scope, and keep its memories")
    @Idempotent
    public Job purgeScope(@NotNull @Valid PurgeRequest request) {
        Scope scope = Scope.parse(request.scope());
        return retention.purge(call.caller(), call.space(request.space()), scope);
    }
}
