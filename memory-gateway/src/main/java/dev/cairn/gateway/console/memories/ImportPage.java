package dev.cairn.gateway.console.memories;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.scope.Scope;
import dev.cairn.domain.jobs.JobService;
import dev.cairn.domain.transfer.ImportService;
import dev.cairn.formats.export.ImportReport;
import dev.cairn.gateway.console.frame.ConsolePage;
import dev.cairn.gateway.console.frame.Form;
import dev.cairn.gateway.console.frame.JobWaits;
import dev.cairn.gateway.console.frame.PageCall;
import dev.cairn.gateway.console.frame.PageReply;
import dev.cairn.gateway.console.frame.Route;
import dev.cairn.gateway.console.frame.Section;
import dev.cairn.store.jobs.Job;
import dev.cairn.store.jobs.JobStatus;
import dev.cairn.store.space.ScopeRepository;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Takes Markdown notes, pasted or read from files, and imports each file by itself. */
@Singleton
class ImportPage implements ConsolePage {
    /** The page puts this line before each further file that it reads into the text. */
    private static final Pattern FILE = Pattern.compile("<!-- file: (.{1,255}) -->(?:\n|$)");

    private static final Pattern BEFORE_FILE = Pattern.compile("(?m)^(?=" + FILE + ")");
    private static final int MAX_FILES = 100;

    private final ImportService importService;
    private final JobService jobs;
    private final ScopeRepository scopeRepository;
    private final JobWaits jobWaits;

    ImportPage(ImportService importService, JobService jobs, ScopeRepository scopeRepository, JobWaits jobWaits) {
        this.importService = importService;
        this.jobs = jobs;
        this.scopeRepository = scopeRepository;
        this.jobWaits = jobWaits;
    }

    record Notes(List<Scope> scopes, List<Result> results) {}

    record Result(String name, ImportReport report, long added, long changed, long known) {}

    @Override
    public Section section() {
        return Section.MEMORIES;
    }

    @Override
    public List<Route> routes() {
        return List.of(Route.get("/memories/import", this::blank), Route.post("/memories/import", this::take));
    }

    private PageReply blank(PageCall visit) {
        visit.caller().writable(visit.spaceName());
        return page(visit, List.of());
    }

    private PageReply take(PageCall visit) {
        Form form = visit.form();
        Scope scope = Scope.parse(form.text("scope"));
        List<String> names = new ArrayList<>();
        List<Job> accepted = new ArrayList<>();
        Job last = null;
        String[] parts = BEFORE_FILE.split(form.required("markdown"), MAX_FILES + 1);
        if (parts.length > MAX_FILES) {
            throw CairnException.tooLarge("too_many_elements", "Import at most " + MAX_FILES + " files at a time.");
        }
        for (String part : parts) {
            Matcher start = FILE.matcher(part);
            boolean marked = start.lookingAt();
            String name = marked ? start.group(1) : form.text("name");
            ImportService.Notes notes =
                    new ImportService.Notes(scope, marked ? part.substring(start.end()) : part, null, name, last);
            last = importService.acceptNotes(visit.caller(), visit.spaceName(), notes, form.has("preview"));
            names.add(Objects.requireNonNullElse(name, ""));
            accepted.add(last);
        }
        // A space's imports run in turn, so the last one ends last.
        return jobWaits.after(
                visit,
                Objects.requireNonNull(last),
                any -> page(
                        visit,
                        IntStream.range(0, names.size())
                                .mapToObj(index -> result(
                                        names.get(index),
                                        jobs.find(
                                                visit.caller(),
                                                accepted.get(index).id().toString())))
                                .toList()));
    }

    private static Result result(String name, Job job) {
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

    private PageReply page(PageCall visit, List<Result> results) {
        return PageReply.page("memories/import", new Notes(scopeRepository.scopes(visit.visibility()), results));
    }
}
