package dev.cairn.gateway.evolvmem;

import dev.cairn.core.identity.Caller;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.MemoryStatus;
import dev.cairn.core.review.Review;
import dev.cairn.core.review.ReviewAction;
import dev.cairn.domain.memories.MemoryLookup;
import dev.cairn.domain.memories.MemoryService;
import dev.cairn.domain.memories.MemoryViewService;
import dev.cairn.domain.memories.ValidityWindowService;
import dev.cairn.domain.requests.Arg;
import dev.cairn.domain.review.ReviewService;
import dev.cairn.domain.review.ReviewView;
import dev.cairn.gateway.mcp.Tool;
import dev.cairn.gateway.mcp.ToolProvider;
import dev.cairn.gateway.mcp.ToolSet;
import jakarta.inject.Singleton;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The MCP tools that change a memory, under the names that EvolvMem, another memory server, gives them. */
@Singleton
class EvolvMemEditTools implements ToolProvider {
    static final String WHICH = "The memory's id or key.";

    private final MemoryService writes;
    private final MemoryLookup lookup;
    private final MemoryViewService views;
    private final ReviewService reviewService;
    private final ValidityWindowService windows;

    EvolvMemEditTools(
            MemoryService writes,
            MemoryLookup lookup,
            MemoryViewService views,
            ReviewService reviewService,
            ValidityWindowService windows) {
        this.windows = windows;
        this.writes = writes;
        this.lookup = lookup;
        this.views = views;
        this.reviewService = reviewService;
    }

    record Replace(
            @Arg(WHICH) String key,
            @Arg("The new text.") String value,

            @Arg("The key's scope; needed only if it is new or in several.") @Nullable
            String scope,

            @Arg("A team space; yours by default.") @Nullable
            String space) {}

    record Remove(@Arg(WHICH) String id) {}

    record Removed(String status, long id, long memoryId, String note) {}

    record Confirm(@Arg("The candidate's id or key.") String id) {}

    record Confirmed(long id, String status, double confidence, long evidenceId) {}

    @Override
    public List<Tool<?>> tools() {
        return List.of(
                Tool.writing(
                                "memory_replace",
                                "Give a key a new value, keeping its kind, tags, tier and history. An unknown key is created.",
                                Replace.class,
                                (caller, replace) -> writes.replace(
                                        caller, replace.space(), replace.scope(), replace.key(), replace.value()))
                        .reporting((caller, replace, job) -> EvolvMemWriteReply.of(job, true)),
                Tool.destructive("memory_remove", "The same as memory_forget.", Remove.class, this::remove),
                Tool.writing(
                                "context_confirm",
                                "Make a candidate memory active, once the user has confirmed it.",
                                Confirm.class,
                                this::confirm)
                        .in(ToolSet.ALL),
                Tool.writing(
                                "context_decision_window",
                                "Read when a memory holds or, given a time, correct it. The earlier window stays in its history.",
                                ValidityWindowService.WindowRequest.class,
                                (caller, request) ->
                                        windows.apply(caller, lookup.resolve(caller, null, request.id()), request))
                        .in(ToolSet.ALL));
    }

    private Confirmed confirm(Caller caller, Confirm confirm) {
        Memory memory = lookup.resolve(caller, null, confirm.id());
        Review item = reviewService.pendingOn(memory);
        ReviewView after = reviewService.show(caller, reviewService.resolve(caller, item, ReviewAction.APPROVE, null));
        return new Confirmed(after.memoryId(), "active", after.confidence(), after.id());
    }

    private Removed remove(Caller caller, Remove remove) {
        Memory memory = writes.setStatus(caller, lookup.resolve(caller, null, remove.id()), MemoryStatus.DELETED, null);
        return new Removed("deleted", memory.id().value(), memory.id().value(), views.deletionNote(caller, memory));
    }
}
