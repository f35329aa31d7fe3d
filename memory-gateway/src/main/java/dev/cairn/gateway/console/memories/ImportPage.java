package dev.cairn.gateway.console.memories;

import dev.cairn.core.scope.Scope;
import dev.cairn.core.transfer.ImportReport;
import dev.cairn.gateway.console.frame.ConsolePage;
import dev.cairn.gateway.console.frame.Form;
import dev.cairn.gateway.console.frame.Reply;
import dev.cairn.gateway.console.frame.Route;
import dev.cairn.gateway.console.frame.Section;
import dev.cairn.gateway.console.frame.Visit;
import dev.cairn.gateway.console.frame.Waits;
import dev.cairn.gateway.transfer.Imports;
import dev.cairn.store.jobs.Job;
import dev.cairn.store.space.Shelves;
import jakarta.inject.Singleton;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes Markdown notes, pasted or read from files, and makes a memory of each paragraph and list entry. */
@Singleton
class ImportPage implements ConsolePage {
    private final Imports imports;
    private final Shelves shelves;
    private final Waits waits;

    ImportPage(Imports imports, Shelves shelves, Waits waits) {
        this.imports = imports;
        this.shelves = shelves;
        this.waits = waits;
    }

    record Notes(List<Scope> scopes, @Nullable ImportReport report, long added, long known) {}

    @Override
    public Section section() {
        return Section.MEMORIES;
    }

    @Override
    public List<Route> routes() {
        return List.of(Route.get("/memories/import", this::blank), Route.post("/memories/import", this::take));
    }

    private Reply blank(Visit visit) {
        visit.caller().writable(visit.spaceName());
        return Reply.page("memories/import", new Notes(shelves.scopes(visit.visibility()), null, 0, 0));
    }

    private Reply take(Visit visit) {
        Form form = visit.form();
        Job accepted = imports.acceptNotes(
                visit.caller(),
                visit.spaceName(),
                Scope.parse(form.text("scope")),
                form.required("markdown"),
                form.has("preview"));
        return waits.after(visit, accepted, job -> {
            ImportReport report = job.result(ImportReport.class).orElseThrow();
            return Reply.page(
                    "memories/import",
                    new Notes(
                            shelves.scopes(visit.visibility()),
                            report,
                            report.added().getOrDefault("memory", 0L),
                            report.unchanged().getOrDefault("memory", 0L)));
        });
    }
}
