package dev.cairn.core.memory;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.scope.ScopeRef;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A memory with its current version.
 *
 * @param keyGiven whether the writer chose the key; a write never merges memories that have different chosen keys
 * @param latestVersion the number of the version recorded last, which is not the current one after a backdated write
 * @param decidedByPerson whether a person approved or edited the memory, in which case Cairn must not change it
 */
public record Memory(
        MemoryId id,
        ScopeRef scopeRef,
        String key,
        boolean keyGiven,
        MemoryStatus status,
        double confidence,
        int latestVersion,
        boolean decidedByPerson,
        Instant createdAt,
        Instant verifiedAt,
        Version current) {
    public Claim claim() {
        return current.claim();
    }

    public String content() {
        return claim().content();
    }

    public long spaceId() {
        return scopeRef.spaceId();
    }

    /** Refuses an edit that is based on an outdated version. Nothing is checked if {@code expected} is null. */
    public void requireVersion(@Nullable Integer expected) {
        if (expected != null && expected != latestVersion) {
            throw CairnException.conflict(
                    "version_conflict",
                    "The memory is at version " + latestVersion + "; read it again, then repeat the edit.");
        }
    }
}
