package dev.cairn.gateway.board;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.Space;
import dev.cairn.core.identity.SpaceRole;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.text.Page;
import dev.cairn.gateway.http.Fields;
import dev.cairn.gateway.http.RestCall;
import dev.cairn.gateway.search.ProjectNames;
import dev.cairn.store.audit.AuditLog;
import dev.cairn.store.task.WebhookSettings;
import dev.cairn.store.task.Webhooks;
import dev.cairn.store.task.Webhooks.Webhook;
import jakarta.transaction.Transactional;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.net.URI;
import java.security.SecureRandom;
import java.time.Instant;
import java.util.HexFormat;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponseSchema;
import org.jboss.resteasy.reactive.ResponseStatus;
import org.jspecify.annotations.Nullable;

/** A webhook belongs to one of the admin's own spaces, so it carries out nothing that they could not read. */
@Path("/api/v1/webhooks")
public class WebhookResource {

    private static final int SECRET_BYTES = 32;
    private static final int MIN_SECRET_CHARS = 16;

    private final RestCall call;
    private final Webhooks webhooks;
    private final WebhookSettings settings;
    private final ProjectNames names;
    private final AuditLog audit;

    WebhookResource(RestCall call, Webhooks webhooks, WebhookSettings settings, ProjectNames names, AuditLog audit) {
        this.call = call;
        this.webhooks = webhooks;
        this.settings = settings;
        this.names = names;
        this.audit = audit;
    }

    public record WebhookRequest(
            @Nullable String url,
            @Nullable String space,
            @Nullable String project,
            @Nullable String secret) {}

    /** Only the reply to its registration has the secret. */
    public record WebhookView(
            long id,
            String url,
            String space,
            @Nullable Scope scope,
            @Nullable String secret,
            Instant createdAt) {}

    @POST
    @ResponseStatus(201)
    @Operation(summary = "Have a space's task changes sent to a host on the allow-list (admin)")
    @APIResponseSchema(value = WebhookView.class, responseCode = "201")
    public JsonNode register(@Nullable WebhookRequest body) {
        Caller caller = admin();
        WebhookRequest request = RestCall.body(body);
        Space space = caller.administered(call.space(request.space()));
        URI url = settings.receivers().require(Fields.required("url", request.url()));
        String project = Fields.name("project", request.project());
        Scope scope = project == null ? null : names.scopeOf(Visibility.ofSpace(space.id()), project);
        return call.once(request, () -> {
            Webhook webhook = webhooks.add(space.id(), scope, url.toString(), secret(request), caller.userId());
            audit.record(space.id(), caller.userId(), "webhook.registered", webhook.id());
            return view(webhook, webhook.secret());
        });
    }

    @GET
    @Operation(summary = "List the webhooks of your spaces (admin)")
    public Page<WebhookView> list() {
        admin();
        return new Page<>(
                webhooks.all(administered()).stream()
                        .map(webhook -> view(webhook, null))
                        .toList(),
                null);
    }

    @DELETE
    @Path("/{id}")
    @Transactional
    @Operation(summary = "Remove a webhook; what is queued for it is dropped (admin)")
    public void remove(String id) {
        Caller caller = admin();
        Webhook webhook =
                webhooks.find(administered(), Fields.id("webhook", id)).orElseThrow(() -> Fields.notFound("webhook"));

        webhooks.remove(webhook);
        audit.record(webhook.spaceId(), caller.userId(), "webhook.removed", webhook.id());
    }

    /** A webhook's URL is often a secret of its own, so a space's other members do not see it. */
    private Visibility administered() {
        return new Visibility(call.visibility().spaces().stream()
                .filter(space -> space.role() == SpaceRole.ADMIN)
                .toList());
    }

    private Caller admin() {
        call.caller().requireAdmin("manage webhooks");
        return call.caller();
    }

    private static String secret(WebhookRequest request) {
        String given = Fields.name("secret", request.secret());
        if (given == null) {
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

    private WebhookView view(Webhook webhook, @Nullable String secret) {
        return new WebhookView(
                webhook.id(),
                webhook.url(),
                call.caller().visibility().space(webhook.spaceId()).name(),
                webhook.scope(),
                secret,
                webhook.createdAt());
    }
}
