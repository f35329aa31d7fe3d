package dev.cairn.core.sharing;

import dev.cairn.core.memory.Kind;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.MemoryStatus;
import dev.cairn.core.scope.ScopeRef;
import java.time.Instant;
import java.util.Set;

/** A user's standing order to keep a team space supplied from one scope of their personal space. */
public record Share(long id, ScopeRef source, long targetSpaceId, long userId, Instant createdAt) {
    /** What a team needs to work alike. Facts, preferences and episodes are more often about the person. */
    public static final Set<Kind> KINDS = Set.of(Kind.DECISION, Kind.CONSTRAINT, Kind.PROCEDURE);

    /** Whether a share of this scope gives the memory to the team at that time. */
    public static boolean covers(ScopeRef source, Memory memory, Instant time) {
        return memory.scopeRef().id() == source.id()
                && memory.status() == MemoryStatus.ACTIVE
                && KINDS.contains(memory.claim().kind())
                && memory.current().holdsAt(time);
    }
}
