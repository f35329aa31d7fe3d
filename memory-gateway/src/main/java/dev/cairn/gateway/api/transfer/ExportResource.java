package dev.cairn.gateway.api.transfer;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.Space;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.text.Labelled;
import dev.cairn.domain.transfer.ExportService;
import dev.cairn.formats.export.ExportHeader;
import dev.cairn.gateway.http.ApiRequest;
import io.smallrye.common.annotation.Blocking;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.StreamingOutput;
import jakarta.ws.rs.core.UriInfo;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jboss.resteasy.reactive.RestQuery;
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

    private final ApiRequest call;
    private final ExportService export;

    ExportResource(ApiRequest call, ExportService export) {
        this.call = call;
        this.export = export;
    }

    @GET
    @Produces({LINES, "text/markdown", "*/*"})
    @Operation(
            summary = "Export all that a space or one scope holds, as JSON Lines or, with format=markdown, for reading")
    public Response exportData(@RestQuery @Nullable String format, @RestQuery @Nullable String scope, UriInfo address) {
        boolean readable = format != null && Labelled.parse(Format.class, "format", format) == Format.MARKDOWN;
        Caller caller = call.caller();
        Scope only = Scope.parseFilter(scope);
        // Refuse an empty ?scope=. It is probably a bug in the calling application, and treating it as "all scopes"
        // could hand one end user the data of all the others.
        if (address.getQueryParameters().containsKey("scope") && (scope == null || scope.isBlank())) {
            throw CairnException.invalid(
                    "invalid_scope", "scope is empty. Name one, or leave it out to export the whole space.");
        }
        Space space = only == null ? caller.readable(call.space(null)) : caller.readable(call.space(null), only);
        ExportHeader header = export.begin(caller, space);
        StreamingOutput body = bytes -> export.write(caller, space, only, header, readable, bytes);
        return Response.ok(body, readable ? "text/markdown; charset=utf-8" : LINES)
                .header("Content-Disposition", "attachment; filename=cairn-export." + (readable ? "md" : "jsonl"))
                .build();
    }
}
