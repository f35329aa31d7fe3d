package dev.cairn.gateway.agentmemory;

import dev.cairn.core.identity.Caller;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.MemoryStatus;
import dev.cairn.core.redact.Redactor;
import dev.cairn.domain.memories.MemoryLookup;
import dev.cairn.domain.memories.MemoryRequest;
import dev.cairn.domain.memories.MemoryService;
import dev.cairn.domain.memories.MemoryViewService;
import dev.cairn.domain.memories.WriteResult;
import dev.cairn.domain.requests.Arg;
import dev.cairn.gateway.mcp.Tool;
import dev.cairn.gateway.mcp.ToolProvider;
import dev.cairn.gateway.mcp.ToolSet;
import jakarta.inject.Singleton;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The tools that change a memory that is already there. */
@Singleton
class EditTools implements ToolProvider {
    static final String WHICH = "The memory's id or key.";

    private final MemoryService writes;
    private final MemoryLookup lookup;
    private final MemoryViewService views;
    private final Redactor redactor;

    EditTools(MemoryService writes, MemoryLookup lookup, MemoryViewService views, Redactor redactor) {
        this.writes = writes;
        this.lookup = lookup;
        this.views = views;
        this.redactor = redactor;
    }

    record Update(
            @Arg(WHICH) String memoryId,
            @Arg("The corrected text.") String newContent,

            @Arg("ISO date from which it holds; now by default.") @Nullable
            String validFrom) {}

    record Updated(
            String action,
            String id,
            long memoryId,
            int version,
            WriteResult.Outcome outcome,
            @Nullable Long reviewId) {}

    record Forget(@Arg(WHICH) String memoryId) {}

    record Forgotten(String action, String id, long memoryId, String note) {}

    record Rate(
            @Arg(WHICH) String memoryId,
            @Arg("Whether it was right and useful.") Boolean helpful,
            @Arg("Why.") @Nullable String note) {}

    @Override
    public List<Tool<?>> tools() {
        return List.of(
                Tool.writing(
                        "memory_update",
                        "Correct a memory. The old text stays in its history.",
                        Update.class,
                        this::update),
                Tool.destructive(
                                "memory_forget",
                                "Delete a memory that is wrong or unwanted. It can be restored; the archive keeps what was said.",
                                Forget.class,
                                this::forget)
                        .in(ToolSet.CORE),
                Tool.writing(
                        "memory_feedback",
                        "Say whether a recalled memory helped. This moves its confidence; from the lowest step it goes to review.",
                        Rate.class,
                        (caller, rate) -> FeedbackReply.of(
                                writes.rate(caller, lookup.resolve(caller, null, rate.memoryId()), rate.helpful()),
                                rate.helpful(),
                                rate.note() == null
                                        ? null
                                        : redactor.redact(rate.note()).text())));
    }

    private Updated update(Caller caller, Update update) {
        MemoryService.Edited edited = writes.edit(
                caller,
                lookup.resolve(caller, null, update.memoryId()),
                MemoryRequest.wording(null, null, update.newContent(), update.validFrom()));
        WriteResult.Outcome outcome = edited.result().outcome();
        return new Updated(
                outcome == WriteResult.Outcome.QUEUED_FOR_REVIEW ? outcome.label() : "updated",
                edited.memory().key(),
                edited.memory().id().value(),
                edited.memory().latestVersion(),
                outcome,
                edited.result().reviewId());
    }

    private Forgotten forget(Caller caller, Forget forget) {
        Memory memory =
                writes.setStatus(caller, lookup.resolve(caller, null, forget.memoryId()), MemoryStatus.DELETED, null);
        return new Forgotten("deleted", memory.key(), memory.id().value(), views.deletionNote(caller, memory));
    }
}
