package dev.cairn.core.memory;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.scope.ScopeRef;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A memory with the version that holds now.
 *
 * @param keyGiven whether the writer chose the key; memories under different given keys are never joined by a write
 * @param latestVersion the number of the version recorded last, which a backdated write makes differ from the current
 * @param decidedByPerson whether a person approved or edited it, so that the machine must leave it alone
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

    /** Refuses a change by somebody who read another version. One who names none is not checked. */
    public void requireVersion(@Nullable Integer expected) {
        if (expected != null && expected != latestVersion) {
            throw CairnException.conflict(
                    "version_conflict",
                    "The memory is at version " + latestVersion + "; read it again, then repeat the edit.");
        }
    }
}
