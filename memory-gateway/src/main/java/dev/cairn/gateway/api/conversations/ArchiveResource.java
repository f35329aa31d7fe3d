package dev.cairn.gateway.api.conversations;

import dev.cairn.domain.conversations.ArchiveSearch;
import dev.cairn.domain.conversations.ArchiveSearch.ArchiveHits;
import dev.cairn.domain.conversations.ArchiveSearch.ArchiveQuery;
import dev.cairn.domain.conversations.DialogueReader;
import dev.cairn.domain.conversations.DialogueReader.Dialogue;
import dev.cairn.domain.conversations.DialogueReader.DialogueRange;
import dev.cairn.domain.conversations.LineReader;
import dev.cairn.domain.conversations.LineReader.LineRange;
import dev.cairn.domain.conversations.LineReader.Lines;
import dev.cairn.domain.requests.Fields;
import dev.cairn.gateway.http.RestCall;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.util.Objects;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jspecify.annotations.Nullable;

/** All three are POST, which keeps queries and session names out of access logs. */
@Path("/api/v1/archive")
public class ArchiveResource {
    private final RestCall call;
    private final ArchiveSearch search;
    private final LineReader lines;
    private final DialogueReader dialogues;

    ArchiveResource(RestCall call, ArchiveSearch search, LineReader lines, DialogueReader dialogues) {
        this.call = call;
        this.search = search;
        this.lines = lines;
        this.dialogues = dialogues;
    }

    @POST
    @Path("/search")
    @Operation(summary = "Find what was said, without the memories")
    public ArchiveHits searchArchive(@Nullable ArchiveQuery body) {
        ArchiveQuery query = RestCall.body(body);
        return search.search(call.caller(), call.space(query.space()), query);
    }

    @POST
    @Path("/lines")
    @Operation(summary = "Read a session's numbered turns")
    public Lines readLines(@Nullable LineRange body) {
        LineRange range = RestCall.body(body);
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
    public Dialogue readDialogue(@Nullable DialogueRange body) {
        DialogueRange range = RestCall.body(body);
        Fields.required("archive_id", Objects.toString(range.archiveId(), null));
        return dialogues.read(call.visibility(), range);
    }
}
