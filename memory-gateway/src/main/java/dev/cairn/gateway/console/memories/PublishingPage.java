package dev.cairn.gateway.console.memories;

import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.Space;
import dev.cairn.core.identity.SpaceRole;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.core.text.Page;
import dev.cairn.domain.memories.MemoryEditor;
import dev.cairn.domain.sharing.PublicationService;
import dev.cairn.domain.sharing.PublicationViews;
import dev.cairn.gateway.console.frame.ConsolePage;
import dev.cairn.gateway.console.frame.Form;
import dev.cairn.gateway.console.frame.PageCall;
import dev.cairn.gateway.console.frame.PageReply;
import dev.cairn.gateway.console.frame.Route;
import dev.cairn.gateway.console.frame.Section;
import dev.cairn.gateway.console.frame.Shortened;
import dev.cairn.store.Database;
import dev.cairn.store.memory.PublicationRepository;
import jakarta.inject.Singleton;
import java.util.List;

/** Publishes memories to a team or to everyone, in words that the person has seen and may change. */
@Singleton
class PublishingPage implements ConsolePage {
    private static final int TITLE_CHARS = 60;

    private final MemorySelection memorySelection;
    private final PublicationService publicationService;
    private final PublicationRepository publications;
    private final PublicationViews views;
    private final MemoryEditor editor;
    private final Database database;

    PublishingPage(
            MemorySelection memorySelection,
            PublicationService publicationService,
            PublicationRepository publications,
            PublicationViews views,
            MemoryEditor editor,
            Database database) {
        this.memorySelection = memorySelection;
        this.publicationService = publicationService;
        this.publications = publications;
        this.views = views;
        this.editor = editor;
        this.database = database;
    }

    record Wording(MemorySelection.Picked picked, String title) {}

    record Proposed(List<Wording> wordings, List<Space> teams) {}

    record Published(PublicationViews.PublicationView view, boolean removable) {}

    record Listing(Page<Published> page) {}

    @Override
    public Section section() {
        return Section.MEMORIES;
    }

    @Override
    public List<Route> routes() {
        return List.of(
                Route.post("/memories/publishing", this::propose),
                Route.get("/memories/publications", this::list),
                Route.post("/memories/publications", this::publish),
                Route.post("/memories/publications/:id/removal", this::unpublish));
    }

    private PageReply propose(PageCall visit) {
        visit.caller().writable(visit.spaceName());
        return PageReply.page(
                "memories/publish",
                new Proposed(
                        memorySelection.of(visit).stream()
                                .map(picked -> new Wording(picked, title(picked.memory())))
                                .toList(),
                        visit.caller().spaces().stream()
                                .filter(space -> space.role().includes(SpaceRole.WRITER))
                                .filter(space -> space.id() != visit.space().id()
                                        && !space.name().equals(Space.PERSONAL))
                                .toList()));
    }

    private PageReply publish(PageCall visit) {
        Form form = visit.form();
        return memorySelection.apply(
                visit,
                picked -> database.inTransaction(() -> {
                    MemoryId id = editor.open(picked.memory(), picked.version()).id();
                    return publicationService.publish(
                            visit.caller(),
                            new PublicationService.PublishRequest(
                                    id.toString(),
                                    form.required("title-" + id),
                                    form.required("summary-" + id),
                                    null,
                                    form.required("to")));
                }),
                PageReply.redirect("/memories/publications").outsideSpace(),
                "memories_did_publish");
    }

    private PageReply list(PageCall visit) {
        Caller caller = visit.caller();
        Page<Published> page = publications
                .list(caller.searching(null), visit.page())
                .map(found -> found.stream()
                        .map(one -> new Published(
                                views.of(caller, List.of(one)).get(0), publicationService.mayMaintain(caller, one)))
                        .toList());
        return PageReply.page("memories/publications", new Listing(page));
    }

    private PageReply unpublish(PageCall visit) {
        database.inTransaction(
                () -> publicationService.unpublish(visit.caller(), visit.form().required("id")));
        return visit.back().outsideSpace().saying("memories_unpublished");
    }

    private static String title(Memory memory) {
        return memory.keyGiven()
                ? memory.key()
                : Shortened.to(TITLE_CHARS, memory.claim().content().replaceAll("\\s+", " "));
    }
}
