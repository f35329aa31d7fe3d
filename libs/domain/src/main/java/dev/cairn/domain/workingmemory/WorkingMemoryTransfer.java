package dev.cairn.domain.workingmemory;

import static dev.cairn.domain.spi.ImportChecks.name;
import static dev.cairn.domain.spi.ImportChecks.require;

import dev.cairn.core.json.Json;
import dev.cairn.core.scope.ScopeRef;
import dev.cairn.core.work.WorkState;
import dev.cairn.core.work.WorkingMemory;
import dev.cairn.domain.spi.ExportRequest;
import dev.cairn.domain.spi.ImportStepContext;
import dev.cairn.domain.spi.ItemTransfer;
import dev.cairn.formats.export.ExportItem;
import dev.cairn.formats.export.WorkingMemoryItem;
import dev.cairn.store.Database;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Exports and imports working memories. An imported working memory belongs to the importing user. It is skipped if that
 * user already has a newer one for the same scope and session.
 */
@Singleton
class WorkingMemoryTransfer implements ItemTransfer<WorkingMemoryItem> {
    private final WorkingMemoryRepository memories;
    private final Database database;
    private final WorkingMemorySanitizer notes;

    WorkingMemoryTransfer(WorkingMemoryRepository memories, Database database, WorkingMemorySanitizer notes) {
        this.notes = notes;
        this.database = database;
        this.memories = memories;
    }

    @Override
    public Outcome apply(WorkingMemoryItem item, ImportStepContext step) {
        ScopeRef scopeRef = step.scopeRef(item.scope());
        String session = Objects.requireNonNullElse(item.sessionId(), WorkingMemory.NO_SESSION);
        WorkState state = Json.read(item.state(), WorkState.class);
        String[] name = {
            "working memory", item.scope().name(), session, item.updatedAt().toString(), Json.write(state)
        };
        memories.lock(scopeRef, step.userId());
        Optional<WorkingMemory> held = memories.findOwnOrLatest(step.space(), step.userId(), item.scope(), session)
                .filter(memory -> memory.session().equals(session));
        return step.replace(
                held.map(WorkingMemory::updatedAt),
                item.updatedAt(),
                () -> {
                    memories.write(scopeRef, step.userId(), session, state, item.turnWatermark());
                    setTime(scopeRef, step.userId(), session, item.updatedAt());
                },
                name);
    }

    /** Exports only the requesting user's working memories, because they are private. */
    @Override
    public void export(ExportRequest request, Consumer<ExportItem> out) {
        database.list(WorkingMemoryItem.class, """
                        select w.*, h.scope, nullif(session, '') as session_id
                                from working_memories w join shelves h on h.id = w.shelf_id
                        where %s and w.user_id = ? and w.state is not null order by w.updated_at
                        """.formatted(request.rows("w")), request.owner(), request.userId())
                .forEach(out);
    }

    private void setTime(ScopeRef scopeRef, long userId, String session, Instant at) {
        database.update(
                "update working_memories set updated_at = least(?, now()) where shelf_id = ? and user_id = ? and session = ?",
                at,
                scopeRef,
                userId,
                session);
    }

    @Override
    public WorkingMemoryItem clean(WorkingMemoryItem work) {
        require(
                work.state().isObject() && work.turnWatermark() >= 0,
                "state must be an object, and turn_watermark at least 0.");
        return new WorkingMemoryItem(
                work.scope(),
                work.sessionId() == null ? null : name("session_id", work.sessionId()),
                Json.tree(notes.parseState(work.state())),
                work.turnWatermark(),
                work.updatedAt());
    }
}
