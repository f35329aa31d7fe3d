package dev.cairn.gateway.api.memories;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.MemoryStatus;
import dev.cairn.core.redact.Redactor;
import dev.cairn.core.scope.Scope;
import dev.cairn.domain.memories.MemoryLookup;
import dev.cairn.domain.memories.MemoryRequest;
import dev.cairn.domain.memories.MemoryService;
import dev.cairn.domain.memories.MemoryViews;
import dev.cairn.domain.memories.WriteResult;
import dev.cairn.domain.requests.Arg;
import dev.cairn.gateway.mcp.Tool;
import dev.cairn.gateway.mcp.ToolProvider;
import dev.cairn.gateway.mcp.ToolSet;
import dev.cairn.store.jobs.Job;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The tools that change a memory that is already there. */
@Singleton
class EditTools implements ToolProvider {
    static final String WHICH = "The memory's id or key.";

    private final MemoryService writes;
    private final MemoryLookup lookup;
    private final MemoryViews views;
    private final Redactor redactor;

    EditTools(MemoryService writes, MemoryLookup lookup, MemoryViews views, Redactor redactor) {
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

    record Replace(
            @Arg(WHICH) String key,
            @Arg("The new text.") String value,

            @Arg("The key's scope; needed only if it is new or in several.") @Nullable
            String scope,

            @Arg("A team space; yours by default.") @Nullable
            String space) {}

    record Forget(@Arg(WHICH) String memoryId) {}

    record Forgotten(String action, String id, long memoryId, String note) {}

    record Remove(@Arg(WHICH) String id) {}

    record Removed(String status, long id, long memoryId, String note) {}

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
                Tool.writing(
                                "memory_replace",
                                "Give a key a new value, keeping its kind, tags, tier and history. An unknown key is created.",
                                Replace.class,
                                this::replace)
                        .reporting((caller, replace, job) -> KeyedReply.of(job, true)),
                Tool.destructive(
                                "memory_forget",
                                "Delete a memory that is wrong or unwanted. It can be restored; the archive keeps what was said.",
                                Forget.class,
                                this::forget)
                        .in(ToolSet.CORE),
                Tool.destructive("memory_remove", "The same as memory_forget.", Remove.class, this::remove),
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

    private Job replace(Caller caller, Replace replace) {
        String key = replace.key().strip();
        boolean byId = key.matches("\\d+");
        Optional<Memory> known = byId
                ? Optional.of(lookup.resolve(caller, replace.space(), key))
                : replace.scope() != null ? Optional.empty() : lookup.find(caller.visibility(replace.space()), key);
        if (known.isEmpty()) {
            String scope = replace.scope() == null ? Scope.GLOBAL.name() : replace.scope();
            return writes.accept(caller, replace.space(), MemoryRequest.wording(scope, key, replace.value(), null));
        }
        Memory memory = known.get();
        if (byId && memory.status() != MemoryStatus.ACTIVE) {
            throw CairnException.conflict(
                    "memory_not_active", "This memory is " + memory.status().label() + "; restore it first.");
        }
        return writes.accept(
                caller,
                caller.writable(memory.scopeRef().spaceId()).name(),
                MemoryRequest.wording(memory.scopeRef().scope().name(), memory.key(), replace.value(), null));
    }

    private Forgotten forget(Caller caller, Forget forget) {
        Memory memory =
                writes.setStatus(caller, lookup.resolve(caller, null, forget.memoryId()), MemoryStatus.DELETED, null);
        return new Forgotten("deleted", memory.key(), memory.id().value(), views.deletionNote(caller, memory));
    }

    private Removed remove(Caller caller, Remove remove) {
        Forgotten forgotten = forget(caller, new Forget(remove.id()));
        return new Removed("deleted", forgotten.memoryId(), forgotten.memoryId(), forgotten.note());
    }
}
