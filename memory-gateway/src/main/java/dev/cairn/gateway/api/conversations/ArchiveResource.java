package dev.cairn.gateway.api.conversations;

import dev.cairn.domain.conversations.ArchiveSearchService;
import dev.cairn.domain.conversations.ArchiveSearchService.ArchiveHits;
import dev.cairn.domain.conversations.ArchiveSearchService.ArchiveQuery;
import dev.cairn.domain.conversations.DialogueReader;
import dev.cairn.domain.conversations.DialogueReader.Dialogue;
import dev.cairn.domain.conversations.DialogueReader.DialogueRange;
import dev.cairn.domain.conversations.LineReader;
import dev.cairn.domain.conversations.LineReader.LineRange;
import dev.cairn.domain.conversations.LineReader.Lines;
import dev.cairn.domain.requests.Fields;
import dev.cairn.gateway.http.RestCall;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotNull;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import org.eclipse.microprofile.openapi.annotations.Operation;

/** Searches and reads the archive. Every route is a POST, which keeps queries and session names out of access logs. */
@Path("/api/v1/archive")
public class ArchiveResource {
    private final RestCall call;
    private final ArchiveSearchService search;
    private final LineReader lines;
    private final DialogueReader dialogues;

    ArchiveResource(RestCall call, ArchiveSearchService search, LineReader lines, DialogueReader dialogues) {
        this.call = call;
        this.search = search;
        this.lines = lines;
        this.dialogues = dialogues;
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
                .orElseThrow(() -> Fields.notFound("session"));
    }

    @POST
    @Path("/dialogue")
    @Operation(summary = "Read a session as plain dialogue, a page at a time")
    public Dialogue readDialogue(@NotNull @Valid DialogueRange range) {

        return dialogues.read(call.visibility(), range);
    }
}
