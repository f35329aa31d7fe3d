package dev.cairn.gateway.console.memories;

import dev.cairn.core.identity.Caller;
import dev.cairn.core.memory.MemoryStatus;
import dev.cairn.core.memory.Tier;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.text.Labelled;
import dev.cairn.domain.memories.MemoryRequest;
import dev.cairn.domain.memories.MemoryService;
import dev.cairn.domain.review.CorrectionService;
import dev.cairn.gateway.console.frame.ConsolePage;
import dev.cairn.gateway.console.frame.PageCall;
import dev.cairn.gateway.console.frame.PageReply;
import dev.cairn.gateway.console.frame.Route;
import dev.cairn.gateway.console.frame.Section;
import jakarta.inject.Singleton;
import jakarta.ws.rs.DELETE;
import java.util.List;
import java.util.function.Consumer;

/** Pins, moves, archives, deletes and restores one memory or many. */
@Singleton
class MemoryActions implements ConsolePage {
    private final MemorySelection memorySelection;
    private final MemoryService writes;
    private final CorrectionService correctionService;

    MemoryActions(MemorySelection memorySelection, MemoryService writes, CorrectionService correctionService) {
        this.memorySelection = memorySelection;
        this.writes = writes;
        this.correctionService = correctionService;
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

    private PageReply change(PageCall visit) {
        Action action = Labelled.parse(Action.class, "change", visit.form().required("change"));
        Caller caller = visit.caller();
        Consumer<MemorySelection.Picked> change = switch (action) {
            case PIN -> picked -> setTier(caller, picked, Tier.PINNED);
            case UNPIN ->
                picked -> setTier(
                        caller,
                        picked,
                        picked.memory().claim().tier() == Tier.REFERENCE ? Tier.REFERENCE : Tier.NORMAL);
            case MOVE -> {
                Scope scope = Scope.parse(visit.form().text("to"));
                yield picked -> correctionService.move(caller, picked.memory(), scope, picked.version());
            }
            case ARCHIVE ->
                picked -> writes.setStatus(caller, picked.memory(), MemoryStatus.ARCHIVED, picked.version());
            case DELETE -> picked -> writes.setStatus(caller, picked.memory(), MemoryStatus.DELETED, picked.version());
            case RESTORE -> picked -> writes.setStatus(caller, picked.memory(), MemoryStatus.ACTIVE, picked.version());
        };
        return memorySelection.apply(visit, change, visit.back(), "memories_did_" + action.label());
    }

    private void setTier(Caller caller, MemorySelection.Picked picked, Tier tier) {
        writes.edit(caller, picked.memory(), MemoryRequest.tiering(tier, picked.version()));
    }
}
