package dev.cairn.domain.tasks;

import dev.cairn.core.scope.Scope;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** An address that is told when a task changes. A null scope is every project of the space. */
public record Webhook(
        long id, long spaceId, @Nullable Scope scope, String url, String secret, long ownerId, Instant createdAt) {

    /** Holds neither the URL nor the secret, since it may reach a log. */
    @Override
    public String toString() {
        return "Webhook[" + id + "]";
    }
}
