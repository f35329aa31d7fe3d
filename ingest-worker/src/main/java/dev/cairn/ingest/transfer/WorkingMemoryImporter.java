package dev.cairn.ingest.transfer;

import dev.cairn.core.json.Json;
import dev.cairn.core.scope.Shelf;
import dev.cairn.core.transfer.WorkingMemoryItem;
import dev.cairn.core.work.WorkState;
import dev.cairn.core.work.WorkingMemory;
import dev.cairn.store.transfer.WorkRows;
import dev.cairn.store.work.WorkingMemories;
import jakarta.inject.Singleton;
import java.util.Objects;
import java.util.Optional;

/** Makes the state the importer's own, unless theirs has been written since. */
@Singleton
class WorkingMemoryImporter implements ItemImporter<WorkingMemoryItem> {
    private final WorkingMemories memories;
    private final WorkRows rows;

    WorkingMemoryImporter(WorkingMemories memories, WorkRows rows) {
        this.memories = memories;
        this.rows = rows;
    }

    @Override
    public Class<WorkingMemoryItem> type() {
        return WorkingMemoryItem.class;
    }

    @Override
    public Outcome apply(WorkingMemoryItem item, ImportStep step) {
        Shelf shelf = step.shelf(item.scope());
        String session = Objects.requireNonNullElse(item.sessionId(), WorkingMemory.NO_SESSION);
        WorkState state = Json.read(item.state(), WorkState.class);
        String[] name = {
            "working memory", item.scope().name(), session, item.updatedAt().toString(), Json.write(state)
        };
        memories.lock(shelf, step.userId());
        Optional<WorkingMemory> held = memories.ownOrLatest(step.space(), step.userId(), item.scope(), session)
                .filter(memory -> memory.session().equals(session));
        return step.replace(
                held.map(WorkingMemory::updatedAt),
                item.updatedAt(),
                () -> {
                    memories.write(shelf, step.userId(), session, state, item.turnWatermark());
                    rows.setTime(shelf, step.userId(), session, item.updatedAt());
                },
                name);
    }
}
