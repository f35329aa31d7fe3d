package dev.cairn.gateway.console.conversations;

import dev.cairn.core.scope.Scope;
import dev.cairn.gateway.console.frame.ConsolePage;
import dev.cairn.gateway.console.frame.Form;
import dev.cairn.gateway.console.frame.Reply;
import dev.cairn.gateway.console.frame.Route;
import dev.cairn.gateway.console.frame.Section;
import dev.cairn.gateway.console.frame.Visit;
import dev.cairn.gateway.console.frame.Waits;
import dev.cairn.gateway.console.memories.Selection;
import dev.cairn.gateway.erasure.ErasureRequest;
import dev.cairn.gateway.erasure.Erasures;
import dev.cairn.gateway.erasure.Receipts;
import dev.cairn.gateway.http.Fields;
import dev.cairn.gateway.jobs.JobDesk;
import dev.cairn.memory.erase.Receipt;
import dev.cairn.store.jobs.Job;
import dev.cairn.store.space.Shelves;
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

    private final Erasures erasures;
    private final Receipts receipts;
    private final JobDesk jobs;
    private final Shelves shelves;
    private final Selection selection;
    private final Waits waits;

    ErasurePage(Erasures erasures, Receipts receipts, JobDesk jobs, Shelves shelves, Selection selection, Waits waits) {
        this.erasures = erasures;
        this.receipts = receipts;
        this.jobs = jobs;
        this.shelves = shelves;
        this.selection = selection;
        this.waits = waits;
    }

    record Blank(List<Scope> scopes) {}

    /** {@code fields} are those of the form that was previewed, to be sent again. */
    record Preview(Receipt receipt, List<Map.Entry<String, Integer>> counts, List<Map.Entry<String, String>> fields) {}

    /** A slow preview is polled by posting its fields again, since words to erase must not reach an address. */
    record Waiting(Job job, List<Map.Entry<String, String>> fields) {}

    /** The receipt is null until the job has succeeded. */
    record Done(Job job, @Nullable Receipt receipt, List<Map.Entry<String, Integer>> counts) {}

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

    private Reply blank(Visit visit) {
        visit.caller().writable(visit.spaceName());
        return Reply.page("conversations/erase", new Blank(shelves.scopes(visit.visibility())));
    }

    private Reply preview(Visit visit) {
        List<Map.Entry<String, String>> fields = Stream.of("scope", "everywhere", "phrases", "memory", "session")
                .flatMap(name -> visit.form().all(name).stream().map(value -> Map.entry(name, value)))
                .toList();
        String awaited = visit.form().text("job");
        Job job = awaited == null ? accept(visit) : jobs.find(visit.caller(), awaited);
        return waits.after(
                visit,
                job,
                POLL,
                done -> {
                    Receipt receipt = receipts.of(visit.caller(), done).orElseThrow();
                    return Reply.page(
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
                Reply.page("conversations/erase-waiting", new Waiting(job, fields)));
    }

    private Reply erase(Visit visit) {
        if (visit.form().has("memory")) {
            selection.requireUnchanged(visit);
        }
        return Reply.redirect(PATH + "/"
                + erasures.confirm(
                                visit.caller(),
                                visit.form().required("preview"),
                                visit.form().all("candidate"))
                        .id());
    }

    private Reply receipt(Visit visit) {
        Job job = jobs.find(visit.caller(), visit.form().required("id"));
        Receipt receipt = receipts.of(visit.caller(), job).orElse(null);
        return Reply.page(
                "conversations/receipt", new Done(job, receipt, receipt == null ? List.of() : counts(receipt)));
    }

    private Job accept(Visit visit) {
        Form form = visit.form();
        return erasures.accept(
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

    private static List<Map.Entry<String, Integer>> counts(Receipt receipt) {
        return receipt.counts().entrySet().stream()
                .filter(count -> count.getValue() > 0)
                .sorted(Map.Entry.comparingByKey())
                .toList();
    }
}
