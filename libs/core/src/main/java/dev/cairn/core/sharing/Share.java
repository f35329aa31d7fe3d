package dev.cairn.core.sharing;

import dev.cairn.core.memory.Kind;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.MemoryStatus;
import dev.cairn.core.scope.ScopeRef;
import java.time.Instant;
import java.util.Set;

/**
 * A user's standing order to copy the memories of one scope of their personal space to a team space, now and in future.
 */
public record Share(long id, ScopeRef source, long targetSpaceId, long userId, Instant createdAt) {
    /** The kinds that are shared. Facts, preferences and episodes are left out, since they are more often personal. */
    public static final Set<Kind> KINDS = Set.of(Kind.DECISION, Kind.CONSTRAINT, Kind.PROCEDURE);

    /** Whether a memory qualifies for sharing from this scope at the given time. */
    public static boolean covers(ScopeRef source, Memory memory, Instant time) {
        return memory.scopeRef().id() == source.id()
                && memory.status() == MemoryStatus.ACTIVE
                && KINDS.contains(memory.claim().kind())
                && memory.current().holdsAt(time);
    }
}
