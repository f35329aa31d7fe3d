package dev.cairn.ingest.webhooks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.net.HttpProxy;
import dev.cairn.domain.tasks.Webhook;
import dev.cairn.domain.tasks.WebhookSettings;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.net.URI;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** Posts signed bodies to webhooks. Nothing of an answer is read but its status. */
@Singleton
class WebhookSender {

    /** Quick for a hiccup, then long enough to outlast a receiver's restart or deployment. */
    private static final List<Duration> RETRY_DELAYS =
            List.of(Duration.ofSeconds(1), Duration.ofSeconds(5), Duration.ofSeconds(30), Duration.ofMinutes(10));

    private final WebhookSettings settings;
    private final WebhookClients clients;

    WebhookSender(WebhookSettings settings, WebhookClients clients) {
        this.settings = settings;
        this.clients = clients;
    }

    /** The allow-list is checked again here, so taking a host off it stops what is already queued. */
    void post(Webhook webhook, String body, int attempt) {
        URI url = settings.allowedHosts().require(webhook.url());
        Optional<HttpProxy> proxy = proxy(url, attempt);
        String way = proxy.map(through -> " through the proxy " + through).orElse("");
        int status;
        try {
            status = clients.through(proxy)
                    .post(url, "sha256=" + signature(webhook.secret(), body), body.getBytes(UTF_8))
                    .getStatus();
        } catch (RuntimeException e) {
            Throwable cause = e.getCause() == null ? e : e.getCause();
            throw tryAgain(
                    "The receiver did not answer" + way + " ("
                            + cause.getClass().getSimpleName() + ").",
                    attempt);
        }
        if (status >= 500 || status == 407 || status == 408 || status == 429) {
            throw tryAgain("The receiver answered " + status + way + ".", attempt);
        }
        if (status >= 300) {
            throw CairnException.conflict(
                    "receiver_refused",
                    "The receiver answered " + status + way
                            + (status < 400 ? ", and redirects are not followed." : "."));
        }
    }

    private static Optional<HttpProxy> proxy(URI url, int attempt) {
        try {
            return HttpProxy.of(url, System.getenv());
        } catch (IOException badSetting) {
            throw tryAgain(badSetting.getMessage() + ".", attempt);
        }
    }

    private static CairnException tryAgain(String detail, int attempt) {
        Duration delay = RETRY_DELAYS.get(Math.min(attempt, RETRY_DELAYS.size()) - 1);
        return new CairnException(CairnException.Kind.UNAVAILABLE, "receiver_unavailable", detail, delay);
    }

    private static String signature(String secret, String body) {
        try {
            Mac mac = Mac.getInstance("HmacSHA256");
            mac.init(new SecretKeySpec(secret.getBytes(UTF_8), "HmacSHA256"));
            return HexFormat.of().formatHex(mac.doFinal(body.getBytes(UTF_8)));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Every JDK has HmacSHA256", e);
        }
    }
}
