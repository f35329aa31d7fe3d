package dev.cairn.gateway.console.memories;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.scope.Scope;
import dev.cairn.domain.jobs.JobService;
import dev.cairn.domain.transfer.ImportService;
import dev.cairn.formats.export.ImportReport;
import dev.cairn.gateway.console.ConsolePage;
import dev.cairn.gateway.security.Roles;
import dev.cairn.store.jobs.Job;
import dev.cairn.store.jobs.JobStatus;
import io.quarkus.qute.CheckedTemplate;
import io.quarkus.qute.TemplateInstance;
import io.smallrye.common.annotation.Blocking;
import io.smallrye.mutiny.Uni;
import jakarta.annotation.security.RolesAllowed;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotBlank;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jboss.resteasy.reactive.RestForm;
import org.jspecify.annotations.Nullable;

/** Takes Markdown notes, pasted or read from files, and imports each file by itself. */
@Path("/memories/import")
@RolesAllowed(Roles.PERSON)
public class ImportPage extends ConsolePage {
    /** When several files are chosen, the page's script puts this marker line before the text of each. */
    private static final Pattern FILE = Pattern.compile("<!-- file: (.{1,255}) -->(?:\n|$)");

    private static final Pattern BEFORE_FILE = Pattern.compile("(?m)^(?=" + FILE + ")");
    private static final int MAX_FILES = 100;

    private final ImportService imports;
    private final JobService jobs;

    ImportPage(ImportService imports, JobService jobs) {
        this.imports = imports;
        this.jobs = jobs;
    }

    @CheckedTemplate(basePath = "memories", defaultName = CheckedTemplate.HYPHENATED_ELEMENT_NAME)
    static class Templates {
        static native TemplateInstance importNotes(List<Result> results);
    }

    public record Result(String name, ImportReport report, long added, long changed, long known) {}

    public record Upload(
            @RestForm @Nullable String scope,
            @RestForm @NotBlank String markdown,
            @RestForm @Nullable String name,
            @RestForm boolean preview) {}

    @GET
    public TemplateInstance blank() {
        call.caller().writable(call.spaceName());
        return Templates.importNotes(List.of());
    }

    @POST
    @Blocking
    public Uni<Response> take(@Valid @BeanParam Upload form) {
        Scope target = Scope.parse(form.scope());
        String[] parts = BEFORE_FILE.split(form.markdown(), MAX_FILES + 1);
        if (parts.length > MAX_FILES) {
            throw CairnException.tooLarge("too_many_elements", "Import at most " + MAX_FILES + " files at a time.");
        }
        Map<UUID, String> fileOfJob = new LinkedHashMap<>();
        Job last = null;
        for (String part : parts) {
            Matcher start = FILE.matcher(part);
            boolean marked = start.lookingAt();
            String file = marked ? start.group(1) : form.name();
            ImportService.Notes notes =
                    new ImportService.Notes(target, marked ? part.substring(start.end()) : part, null, file, last);
            last = imports.acceptNotes(call.caller(), call.spaceName(), notes, form.preview());
            fileOfJob.put(last.id(), Objects.requireNonNullElse(file, ""));
        }
        // A space's imports run in order, so waiting for the last one waits for all.
        return jobWaiter.after(Objects.requireNonNull(last), done -> {
            List<Result> results = fileOfJob.entrySet().stream()
                    .map(file -> result(file.getValue(), file.getKey()))
                    .toList();
            return Response.ok(Templates.importNotes(results)).build();
        });
    }

    private Result result(String name, UUID jobId) {
        Job job = jobs.find(call.caller(), jobId.toString());
        if (job.status() != JobStatus.SUCCEEDED && job.error() != null) {
            throw CairnException.conflict(job.error().code(), job.error().detail());
        }
        ImportReport report = job.result(ImportReport.class).orElseThrow();
        return new Result(
                name,
                report,
                report.added().getOrDefault("memory", 0L),
                report.updated().getOrDefault("memory", 0L),
                report.unchanged().getOrDefault("memory", 0L));
    }
}
