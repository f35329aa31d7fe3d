package dev.cairn.gateway.api.transfer;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.Space;
import dev.cairn.core.json.Json;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.text.Labelled;
import dev.cairn.core.text.Times;
import dev.cairn.domain.transfer.ExportService;
import dev.cairn.formats.export.ExportHeader;
import dev.cairn.formats.export.MarkdownExport;
import dev.cairn.gateway.http.RestCall;
import io.smallrye.common.annotation.Blocking;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.QueryParam;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.StreamingOutput;
import jakarta.ws.rs.core.UriInfo;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jspecify.annotations.Nullable;

@Blocking
@Path("/api/v1/export")
public class ExportResource {
    private static final String LINES = "application/x-ndjson";

    /** What an export is written as. */
    enum Format implements Labelled {
        JSONL,
        MARKDOWN
    }

    private final RestCall call;
    private final ExportService export;

    ExportResource(RestCall call, ExportService export) {
        this.call = call;
        this.export = export;
    }

    @GET
    @Produces({LINES, "text/markdown", "*/*"})
    @Operation(
            summary = "Export all that a space or one scope holds, as JSON Lines or, with format=markdown, for reading")
    public Response exportData(
            @QueryParam("format") @Nullable String format,
            @QueryParam("scope") @Nullable String scope,
            @Context UriInfo address) {
        boolean readable = format != null && Labelled.parse(Format.class, "format", format) == Format.MARKDOWN;
        Caller caller = call.caller();
        Scope only = Scope.parseFilter(scope);
        // An application whose variable was empty must not hand one user the data of all.
        if (address.getQueryParameters().containsKey("scope") && (scope == null || scope.isBlank())) {
            throw CairnException.invalid(
                    "invalid_scope", "scope is empty. Name one, or leave it out to export the whole space.");
        }
        Space space = only == null ? caller.readable(call.space(null)) : caller.readable(call.space(null), only);
        ExportHeader header = export.begin(caller, space);
        StreamingOutput body = bytes -> {
            Writer writer = new BufferedWriter(new OutputStreamWriter(bytes, StandardCharsets.UTF_8));
            if (readable) {
                export.items(
                        space.id(),
                        only,
                        caller,
                        true,
                        new MarkdownExport(space.name(), Times.now(), text -> write(writer, text)));
            } else {
                write(writer, Json.write(header) + "\n");
                export.items(space.id(), only, caller, false, item -> write(writer, Json.write(item) + "\n"));
                write(writer, ExportHeader.END + "\n");
            }
            writer.flush();
        };
        return Response.ok(body, readable ? "text/markdown; charset=utf-8" : LINES)
                .header("Content-Disposition", "attachment; filename=cairn-export." + (readable ? "md" : "jsonl"))
                .build();
    }

    private static void write(Writer writer, String text) {
        try {
            writer.write(text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
