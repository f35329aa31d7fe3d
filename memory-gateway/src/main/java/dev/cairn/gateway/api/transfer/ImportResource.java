package dev.cairn.gateway.api.transfer;

import static jakarta.ws.rs.core.MediaType.APPLICATION_JSON;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.text.Page;
import dev.cairn.domain.jobs.JobService;
import dev.cairn.domain.transfer.ImportService;
import dev.cairn.formats.export.SkippedItem;
import dev.cairn.formats.text.TextDecoder;
import dev.cairn.gateway.http.ApiRequest;
import dev.cairn.gateway.http.BodyMemoryLimiter;
import dev.cairn.store.DiskSpace;
import dev.cairn.store.RequestLimits;
import dev.cairn.store.jobs.Job;
import io.vertx.ext.web.RoutingContext;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Context;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.util.Locale;
import java.util.function.LongConsumer;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.parameters.Parameter;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path(ImportBodyLimit.PATH)
public class ImportResource {
    private final ApiRequest call;
    private final ImportService importService;
    private final JobService jobService;
    private final RequestLimits limits;
    private final BodyMemoryLimiter bodies;
    private final DiskSpace disk;

    ImportResource(
            ApiRequest call,
            ImportService importService,
            JobService jobService,
            RequestLimits limits,
            BodyMemoryLimiter bodies,
            DiskSpace disk) {
        this.call = call;
        this.importService = importService;
        this.jobService = jobService;
        this.limits = limits;
        this.bodies = bodies;
        this.disk = disk;
    }

    @POST
    @Consumes({"application/x-ndjson", "text/markdown", "*/*"})
    @Operation(summary = "Import an export in JSON Lines, or notes in Markdown into one scope (job)")
    @Produces(APPLICATION_JSON)
    public Job importData(
            @RestQuery("dry_run") @Nullable String dryRun,
            @RestQuery @Nullable String scope,
            @RestQuery @Nullable String file,
            @RestQuery @Nullable String after,
            @RestQuery("defer_vectors")
                    @Parameter(
                            description =
                                    "With true, the job of a large export ends once its words can be found, and search by meaning follows.")
                    @Nullable
                    String deferVectors,
            @Context RoutingContext context,
            InputStream body) {
        // An invalid ?wait= is refused before the upload is read.
        call.waitTime();
        boolean dry = flag("dry_run", dryRun);
        boolean defer = flag("defer_vectors", deferVectors);
        LongConsumer reserve = bytes -> {
            // The importer skips any line longer than bodyBytes, so no more than that needs reserving.
            long held = Math.min(bytes, limits.bodyBytes());
            bodies.grow(context, held);
            disk.requireRoom(held);
        };
        try {
            if (String.valueOf(context.request().getHeader("Content-Type"))
                    .toLowerCase(Locale.ROOT)
                    .startsWith("text/markdown")) {
                String path = file == null || file.isBlank() ? null : file;
                ImportService.Notes notes = new ImportService.Notes(
                        Scope.orGlobal(scope),
                        text(new ImportBody(body, limits.bodyBytes(), "CAIRN_LIMITS_BODY_BYTES", false, reserve)),
                        path,
                        path == null ? null : path.substring(path.lastIndexOf('/') + 1),
                        after == null ? null : jobService.find(call.caller(), after));
                return importService.notes(call.caller(), call.space(null), notes, dry, call::accept);
            }
            // Refuse ?scope=, unless the token is limited to scopes. For such a token the server may have filled in the
            // parameter itself, and the import is refused later with a clearer error.
            if (scope != null && call.caller().limits().scopes().isEmpty()) {
                throw CairnException.invalid(
                        "invalid_scope", "scope is for notes; the items of an export name their own.");
            }
            if (file != null || after != null) {
                throw CairnException.invalid(
                        "invalid_field", "file and after are for notes, which are sent as text/markdown.");
            }
            return importService.lines(
                    call.caller(),
                    call.space(null),
                    new ImportBody(body, limits.importBytes(), ImportBodyLimit.SETTING, true, reserve),
                    dry,
                    defer,
                    call::accept);
        } catch (IOException e) {
            throw ImportService.brokenOff();
        }
    }

    @GET
    @Path("/{job}/skipped")
    @Operation(summary = "List all that an import has left out, and why")
    public Page<SkippedItem> skipped(String job) {
        return importService.skipped(call.caller(), job, call.page());
    }

    private static boolean flag(String name, @Nullable String given) {
        // Refuse anything but true or false, so that a misspelt dry_run value does not start a real import.
        if (given != null && !given.matches("(?i)true|false")) {
            throw CairnException.invalid("invalid_" + name, name + " must be true or false.");
        }
        return Boolean.parseBoolean(given);
    }

    private static String text(InputStream body) throws IOException {
        byte[] bytes = body.readAllBytes();
        try {
            String text = TextDecoder.text(bytes);
            if (text.indexOf(0) >= 0) {
                throw new CharacterCodingException();
            }
            return text;
        } catch (CharacterCodingException e) {
            throw CairnException.invalid("invalid_encoding", "Cannot read the notes: " + TextDecoder.cause(e));
        }
    }
}
