package dev.cairn.gateway.console.memories;

import dev.cairn.core.identity.Caller;
import dev.cairn.core.memory.MemoryStatus;
import dev.cairn.core.memory.Tier;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.text.Labelled;
import dev.cairn.gateway.console.frame.ConsolePage;
import dev.cairn.gateway.console.frame.Reply;
import dev.cairn.gateway.console.frame.Route;
import dev.cairn.gateway.console.frame.Section;
import dev.cairn.gateway.console.frame.Visit;
import dev.cairn.gateway.memories.Corrections;
import dev.cairn.gateway.memories.MemoryRequest;
import dev.cairn.gateway.memories.MemoryWrites;
import jakarta.inject.Singleton;
import jakarta.ws.rs.DELETE;
import java.util.List;
import java.util.function.Consumer;

/** Pins, moves, archives, deletes and restores one memory or many. */
@Singleton
class MemoryActions implements ConsolePage {
    private final Selection selection;
    private final MemoryWrites writes;
    private final Corrections corrections;

    MemoryActions(Selection selection, MemoryWrites writes, Corrections corrections) {
        this.selection = selection;
        this.writes = writes;
        this.corrections = corrections;
    }

    enum Action implements Labelled {
        PIN,
        UNPIN,
        MOVE,
        ARCHIVE,
        DELETE,
        RESTORE
    }

    @Override
    public Section section() {
        return Section.MEMORIES;
    }

    @Override
    public List<Route> routes() {
        return List.of(Route.post("/memories/change", this::change));
    }

    private Reply change(Visit visit) {
        Action action = Labelled.parse(Action.class, "change", visit.form().required("change"));
        Caller caller = visit.caller();
        Consumer<Selection.Picked> change = switch (action) {
            case PIN -> picked -> setTier(caller, picked, Tier.PINNED);
            case UNPIN ->
                picked -> setTier(
                        caller,
                        picked,
                        picked.memory().claim().tier() == Tier.REFERENCE ? Tier.REFERENCE : Tier.NORMAL);
            case MOVE -> {
                Scope scope = Scope.parse(visit.form().text("to"));
                yield picked -> corrections.move(caller, picked.memory(), scope, picked.version());
            }
            case ARCHIVE ->
                picked -> writes.setStatus(caller, picked.memory(), MemoryStatus.ARCHIVED, picked.version());
            case DELETE -> picked -> writes.setStatus(caller, picked.memory(), MemoryStatus.DELETED, picked.version());
            case RESTORE -> picked -> writes.setStatus(caller, picked.memory(), MemoryStatus.ACTIVE, picked.version());
        };
        return selection.apply(visit, change, visit.back(), "memories_did_" + action.label());
    }

    private void setTier(Caller caller, Selection.Picked picked, Tier tier) {
        writes.edit(caller, picked.memory(), MemoryRequest.tiering(tier, picked.version()));
    }
}
