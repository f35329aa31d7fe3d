package dev.cairn.domain.tasks;

import dev.cairn.core.scope.Scope;
import dev.cairn.core.text.Times;
import jakarta.persistence.Entity;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.GenerationType;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A URL that is called when a task changes. A null scope covers every project of the space. */
@Entity
@Table(name = "webhooks")
public class WebhookEntity {
    @Id
    @GeneratedValue(strategy = GenerationType.IDENTITY)
    Long id;

    long spaceId;

    @Nullable
    String scope;

    String url;
    String secret;
    long ownerId;
    Instant createdAt;

    WebhookEntity() {}

    WebhookEntity(long spaceId, @Nullable Scope scope, String url, String secret, long ownerId) {
        this.spaceId = spaceId;
        this.scope = scope == null ? null : scope.name();
        this.url = url;
        this.secret = secret;
        this.ownerId = ownerId;
        this.createdAt = Times.now();
    }

    Webhook webhook() {
        return new Webhook(id, spaceId, Scope.parseFilter(scope), url, secret, ownerId, createdAt);
    }
}
