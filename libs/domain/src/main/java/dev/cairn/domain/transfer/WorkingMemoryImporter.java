package dev.cairn.domain.transfer;

import dev.cairn.core.json.Json;
import dev.cairn.core.scope.ScopeRef;
import dev.cairn.core.work.WorkState;
import dev.cairn.core.work.WorkingMemory;
import dev.cairn.domain.workingmemory.WorkingMemoryRepository;
import dev.cairn.formats.export.WorkingMemoryItem;
import jakarta.inject.Singleton;
import java.util.Objects;
import java.util.Optional;

/** Makes the state the importer's own, unless theirs has been written since. */
@Singleton
class WorkingMemoryImporter implements ItemImporter<WorkingMemoryItem> {
    private final WorkingMemoryRepository memories;
    private final WorkRows rows;

    WorkingMemoryImporter(WorkingMemoryRepository memories, WorkRows rows) {
        this.memories = memories;
        this.rows = rows;
    }

    @Override
    public Class<WorkingMemoryItem> type() {
        return WorkingMemoryItem.class;
    }

    @Override
    public Outcome apply(WorkingMemoryItem item, ImportStep step) {
        ScopeRef scopeRef = step.scopeRef(item.scope());
        String session = Objects.requireNonNullElse(item.sessionId(), WorkingMemory.NO_SESSION);
        WorkState state = Json.read(item.state(), WorkState.class);
        String[] name = {
            "working memory", item.scope().name(), session, item.updatedAt().toString(), Json.write(state)
        };
        memories.lock(scopeRef, step.userId());
        Optional<WorkingMemory> held = memories.ownOrLatest(step.space(), step.userId(), item.scope(), session)
                .filter(memory -> memory.session().equals(session));
        return step.replace(
                held.map(WorkingMemory::updatedAt),
                item.updatedAt(),
                () -> {
                    memories.write(scopeRef, step.userId(), session, state, item.turnWatermark());
                    rows.setTime(scopeRef, step.userId(), session, item.updatedAt());
                },
                name);
    }
}
