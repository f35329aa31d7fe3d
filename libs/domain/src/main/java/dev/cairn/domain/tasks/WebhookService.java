package dev.cairn.domain.tasks;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.Space;
import dev.cairn.core.identity.SpaceRole;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.scope.Scope;
import dev.cairn.domain.requests.FieldChecks;
import dev.cairn.store.audit.AuditLog;
import dev.cairn.store.jobs.Job;
import dev.cairn.store.jobs.JobStatus;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.Size;
import java.net.URI;
import java.security.SecureRandom;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Registers, lists and removes webhooks. A user may register one only in a space that they administer, so it sends
 * nothing that the user could not read.
 */
@Singleton
public class WebhookService {
    private static final int SECRET_BYTES = 32;
    private static final int MIN_SECRET_CHARS = 16;
    private static final int FAILURES_SHOWN = 5;

    private final WebhookRepository webhooks;
    private final WebhookSettings settings;
    private final ProjectNameResolver names;
    private final AuditLog audit;

    WebhookService(WebhookRepository webhooks, WebhookSettings settings, ProjectNameResolver names, AuditLog audit) {
        this.webhooks = webhooks;
        this.settings = settings;
        this.names = names;
        this.audit = audit;
    }

    public record WebhookRequest(
            @NotBlank String url,
            @Nullable String space,

            @Size(max = FieldChecks.MAX_NAME_CHARS) @Nullable
            String project,

            @Size(max = FieldChecks.MAX_NAME_CHARS) @Nullable
            String secret) {}

    /** A webhook as its admin sees it. The secret appears only in the reply to registering it. */
    public record WebhookView(
            long id,
            String url,
            String space,
            @Nullable Scope scope,
            @Nullable String secret,
            Instant createdAt) {}

    /** A task change that could not be delivered to a webhook. */
    public record FailedDelivery(
            String project, String task, JobStatus status, Job.Cause cause, int attempts, Instant at) {}

    /** Returns the latest failed deliveries of each webhook, by webhook id. */
    public Map<Long, List<FailedDelivery>> failures(Caller caller, String spaceName) {
        return webhooks.all(administered(caller, spaceName)).stream()
                .collect(Collectors.toMap(Webhook::id, webhook -> webhooks.failures(webhook, FAILURES_SHOWN)));
    }

    @Transactional
    public WebhookView register(Caller caller, @Nullable String spaceName, @Valid WebhookRequest request) {
        caller.requireAdmin("manage webhooks");
        Space space = caller.administered(spaceName);
        URI url = settings.allowedHosts().require(request.url());
        Scope scope = FieldChecks.isGiven(request.project())
                ? names.scopeOf(Visibility.ofSpace(space.id()), request.project())
                : null;
        Webhook webhook = webhooks.add(space.id(), scope, url.toString(), secret(request), caller.userId());
        audit.record(space.id(), caller.userId(), "webhook.registered", webhook.id(), host(webhook));
        return view(caller, webhook, webhook.secret());
    }

    public List<WebhookView> list(Caller caller, @Nullable String spaceName) {
        return webhooks.all(administered(caller, spaceName)).stream()
                .map(webhook -> view(caller, webhook, null))
                .toList();
    }

    @Transactional
    public void remove(Caller caller, @Nullable String spaceName, String id) {
        Webhook webhook = webhooks.find(administered(caller, spaceName), FieldChecks.id("webhook", id))
                .orElseThrow(() -> FieldChecks.notFound("webhook"));
        webhooks.remove(webhook);
        audit.record(webhook.spaceId(), caller.userId(), "webhook.removed", webhook.id(), host(webhook));
    }

    /**
     * Returns the URL's host and port, for the audit log. The rest of the URL is left out because it may be a secret.
     */
    private static String host(Webhook webhook) {
        return URI.create(webhook.url()).getAuthority();
    }

    /**
     * Returns the spaces that the caller administers. Other members may not see webhooks, because a webhook's URL is
     * often a secret.
     */
    private static Visibility administered(Caller caller, @Nullable String spaceName) {
        caller.requireAdmin("manage webhooks");
        return new Visibility(caller.visibility(spaceName).spaces().stream()
                .filter(space -> space.role() == SpaceRole.ADMIN)
                .toList());
    }

    private static String secret(WebhookRequest request) {
        String given = request.secret();
        if (given == null || given.isBlank()) {
            byte[] random = new byte[SECRET_BYTES];
            new SecureRandom().nextBytes(random);
            return HexFormat.of().formatHex(random);
        }
        if (given.length() < MIN_SECRET_CHARS) {
            throw CairnException.invalid(
                    "weak_secret", "secret needs " + MIN_SECRET_CHARS + " characters; leave it out to be given one.");
        }
        return given;
    }

    private static WebhookView view(Caller caller, Webhook webhook, @Nullable String secret) {
        return new WebhookView(
                webhook.id(),
                webhook.url(),
                caller.visibility().space(webhook.spaceId()).name(),
                webhook.scope(),
                secret,
                webhook.createdAt());
    }
}
