package dev.cairn.domain.tasks;

import dev.cairn.core.scope.Scope;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A URL that is called when a task changes. A null scope covers every project of the space. */
public record Webhook(
        long id, long spaceId, @Nullable Scope scope, String url, String secret, long ownerId, Instant createdAt) {

    /** Leaves out the URL and the secret, since the text may be logged. */
    @Override
    public String toString() {
        return "Webhook[" + id + "]";
    }
}
