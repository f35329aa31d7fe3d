package dev.cairn.gateway.console.memories;

import dev.cairn.core.memory.MemoryId;
import dev.cairn.core.memory.MemoryStatus;
import dev.cairn.core.memory.Tier;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.text.Labelled;
import dev.cairn.domain.memories.MemoryRequest;
import dev.cairn.domain.memories.MemoryService;
import dev.cairn.domain.review.CorrectionService;
import dev.cairn.gateway.console.ConsolePage;
import dev.cairn.gateway.security.Roles;
import jakarta.annotation.security.RolesAllowed;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotNull;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.util.List;
import java.util.function.Consumer;
import org.jboss.resteasy.reactive.RestForm;
import org.jspecify.annotations.Nullable;

/** Pins, moves, archives, deletes and restores one memory or many. */
@Path("/memories/change")
@RolesAllowed(Roles.PERSON)
public class MemoryBulkForms extends ConsolePage {
    private final MemoryCopyLinks offers;
    private final MemorySelection selection;
    private final MemoryService memories;
    private final CorrectionService corrections;

    MemoryBulkForms(
            MemoryCopyLinks offers, MemorySelection selection, MemoryService memories, CorrectionService corrections) {
        this.offers = offers;
        this.selection = selection;
        this.memories = memories;
        this.corrections = corrections;
    }

    public enum Action implements Labelled {
        PIN,
        UNPIN,
        MOVE,
        ARCHIVE,
        DELETE,
        RESTORE
    }

    public record Bulk(
            @RestForm("change") @NotNull Action change,
            @RestForm List<String> memory,
            @RestForm @Nullable String to) {}

    @POST
    public Response change(@Valid @BeanParam Bulk form) {
        Action action = form.change();
        Consumer<MemorySelection.Picked> each = switch (action) {
            case PIN -> picked -> setTier(picked, Tier.PINNED);
            case UNPIN ->
                picked -> setTier(
                        picked, picked.memory().claim().tier() == Tier.REFERENCE ? Tier.REFERENCE : Tier.NORMAL);
            case MOVE -> {
                Scope scope = Scope.parse(form.to());
                yield picked -> corrections.move(call.caller(), picked.memory(), scope, picked.version());
            }
            case ARCHIVE -> picked -> setStatus(picked, MemoryStatus.ARCHIVED);
            case DELETE -> picked -> setStatus(picked, MemoryStatus.DELETED);
            case RESTORE -> picked -> setStatus(picked, MemoryStatus.ACTIVE);
        };
        boolean ending = action == Action.ARCHIVE || action == Action.DELETE;
        List<MemoryId> ended = ending
                ? selection.of(form.memory()).stream()
                        .map(picked -> picked.memory().id())
                        .toList()
                : List.of();
        return selection.apply(
                form.memory(), each, count -> offers.back(ended, "memories_did_" + action.label(), count));
    }

    private void setTier(MemorySelection.Picked picked, Tier tier) {
        memories.edit(call.caller(), picked.memory(), MemoryRequest.tiering(tier, picked.version()));
    }

    private void setStatus(MemorySelection.Picked picked, MemoryStatus status) {
        memories.setStatus(call.caller(), picked.memory(), status, picked.version());
    }
}
