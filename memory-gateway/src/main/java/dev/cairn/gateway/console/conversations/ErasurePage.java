package dev.cairn.gateway.console.conversations;

import dev.cairn.core.scope.Scope;
import dev.cairn.domain.erasure.ErasureReceipt;
import dev.cairn.domain.erasure.ErasureRequest;
import dev.cairn.domain.erasure.ErasureService;
import dev.cairn.domain.erasure.ReceiptViews;
import dev.cairn.domain.jobs.JobService;
import dev.cairn.domain.requests.Fields;
import dev.cairn.gateway.console.frame.ConsolePage;
import dev.cairn.gateway.console.frame.Form;
import dev.cairn.gateway.console.frame.JobWaits;
import dev.cairn.gateway.console.frame.PageCall;
import dev.cairn.gateway.console.frame.PageReply;
import dev.cairn.gateway.console.frame.Route;
import dev.cairn.gateway.console.frame.Section;
import dev.cairn.gateway.console.memories.MemorySelection;
import dev.cairn.store.jobs.Job;
import dev.cairn.store.space.ScopeRepository;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Erases memories, conversations and words: first a preview, then the deed, then its receipt. */
@Singleton
class ErasurePage implements ConsolePage {
    private static final String PATH = "/conversations/erasures";
    private static final Duration POLL = Duration.ofSeconds(2);

    private final ErasureService erasureService;
    private final ReceiptViews receiptViews;
    private final JobService jobs;
    private final ScopeRepository scopeRepository;
    private final MemorySelection memorySelection;
    private final JobWaits jobWaits;

    ErasurePage(
            ErasureService erasureService,
            ReceiptViews receiptViews,
            JobService jobs,
            ScopeRepository scopeRepository,
            MemorySelection memorySelection,
            JobWaits jobWaits) {
        this.erasureService = erasureService;
        this.receiptViews = receiptViews;
        this.jobs = jobs;
        this.scopeRepository = scopeRepository;
        this.memorySelection = memorySelection;
        this.jobWaits = jobWaits;
    }

    record Blank(List<Scope> scopes) {}

    /** {@code fields} are those of the form that was previewed, to be sent again. */
    record Preview(
            ErasureReceipt receipt, List<Map.Entry<String, Integer>> counts, List<Map.Entry<String, String>> fields) {}

    /** A slow preview is polled by posting its fields again, since words to erase must not reach an address. */
    record Waiting(Job job, List<Map.Entry<String, String>> fields) {}

    /** The receipt is null until the job has succeeded. */
    record Done(Job job, @Nullable ErasureReceipt receipt, List<Map.Entry<String, Integer>> counts) {}

    @Override
    public Section section() {
        return Section.CONVERSATIONS;
    }

    @Override
    public List<Route> routes() {
        return List.of(
                Route.get(PATH, this::blank),
                Route.post(PATH + "/preview", this::preview),
                Route.post(PATH, this::erase),
                Route.get(PATH + "/:id", this::receipt));
    }

    private PageReply blank(PageCall visit) {
        visit.caller().writable(visit.spaceName());
        return PageReply.page("conversations/erase", new Blank(scopeRepository.scopes(visit.visibility())));
    }

    private PageReply preview(PageCall visit) {
        List<Map.Entry<String, String>> fields = Stream.of("scope", "everywhere", "phrases", "memory", "session")
                .flatMap(name -> visit.form().all(name).stream().map(value -> Map.entry(name, value)))
                .toList();
        String awaited = visit.form().text("job");
        Job job = awaited == null ? accept(visit) : jobs.find(visit.caller(), awaited);
        return jobWaits.after(
                visit,
                job,
                POLL,
                done -> {
                    ErasureReceipt receipt =
                            receiptViews.of(visit.caller(), done).orElseThrow();
                    return PageReply.page(
                            "conversations/erase-preview",
                            new Preview(
                                    receipt,
                                    counts(receipt),
                                    Stream.concat(
                                                    fields.stream(),
                                                    Stream.of(Map.entry(
                                                            "preview", done.id().toString())))
                                            .toList()));
                },
                PageReply.page("conversations/erase-waiting", new Waiting(job, fields)));
    }

    private PageReply erase(PageCall visit) {
        if (visit.form().has("memory")) {
            memorySelection.requireUnchanged(visit);
        }
        return PageReply.redirect(PATH + "/"
                + erasureService
                        .confirm(
                                visit.caller(),
                                visit.form().required("preview"),
                                visit.form().all("candidate"))
                        .id());
    }

    private PageReply receipt(PageCall visit) {
        Job job = jobs.find(visit.caller(), visit.form().required("id"));
        ErasureReceipt receipt = receiptViews.of(visit.caller(), job).orElse(null);
        return PageReply.page(
                "conversations/receipt", new Done(job, receipt, receipt == null ? List.of() : counts(receipt)));
    }

    private Job accept(PageCall visit) {
        Form form = visit.form();
        return erasureService.accept(
                visit.caller(),
                new ErasureRequest(
                        form.text("scope"),
                        form.has("everywhere") ? null : visit.spaceName(),
                        new ArrayList<>(form.all("phrases").stream()
                                .flatMap(String::lines)
                                .filter(line -> !line.isBlank())
                                .map(String::strip)
                                .toList()),
                        new ArrayList<>(form.all("memory").stream()
                                .map(picked -> picked.replaceFirst(":.*", ""))
                                .toList()),
                        null,
                        null,
                        null,
                        form.text("description"),
                        true),
                form.all("session").stream().map(id -> Fields.id("session", id)).toList(),
                false);
    }

    private static List<Map.Entry<String, Integer>> counts(ErasureReceipt receipt) {
        return receipt.counts().entrySet().stream()
                .filter(count -> count.getValue() > 0)
                .sorted(Map.Entry.comparingByKey())
                .toList();
    }
}
