package dev.cairn.domain.distillation;

import dev.cairn.core.archive.Session;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.json.Json;
import dev.cairn.core.work.WorkingMemory;
import dev.cairn.domain.workingmemory.WorkingMemoryRepository;
import dev.cairn.search.block.WorkingMemoryBlock;
import jakarta.inject.Singleton;
import java.time.ZoneId;
import java.util.Optional;

/** Gives the distilling model a conversation's working memory, as a hint of what its turns are about. */
@Singleton
class WorkingMemoryHint {
    private static final int MAX_CHARS = 4000;

    /** The notes shrink with the window, and stay well below it even where each character is a token. */
    private static final int WINDOW_PARTS = 3;

    private final WorkingMemoryRepository memories;

    WorkingMemoryHint(WorkingMemoryRepository memories) {
        this.memories = memories;
    }

    /** A line to put before the turns, or nothing. As a JSON string, the notes cannot pass for a turn. */
    String before(Session session, long userId, int windowTokens, ZoneId zone) {
        Optional<WorkingMemory> memory = memories.findForArchivedSession(
                Visibility.ofSpace(session.scopeRef().spaceId()), userId, session);
        return memory.map(found -> WorkingMemoryBlock.write(
                        found.withFinishedTodos(), false, Math.min(MAX_CHARS, windowTokens / WINDOW_PARTS), zone))
                .filter(block -> !block.isEmpty())
                .map(block -> "[notes] " + Json.write(block) + "\n")
                .orElse("");
    }
}
