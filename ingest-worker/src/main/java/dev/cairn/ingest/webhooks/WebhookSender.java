package dev.cairn.ingest.webhooks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.net.HttpProxy;
import dev.cairn.domain.tasks.Webhook;
import dev.cairn.domain.tasks.WebhookSettings;
import io.quarkus.rest.client.reactive.QuarkusRestClientBuilder;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.net.URI;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.jboss.resteasy.reactive.client.api.QuarkusRestClientProperties;

/** Posts signed messages to webhooks. Only the status code of the response is read. */
@Singleton
class WebhookSender {

    /**
     * The first retries come quickly, for a brief fault. The later ones wait long enough for a receiver to restart or
     * be redeployed.
     */
    private static final List<Duration> RETRY_DELAYS =
            List.of(Duration.ofSeconds(1), Duration.ofSeconds(5), Duration.ofSeconds(30), Duration.ofMinutes(10));

    /** The REST client requires a base URI, but it is never used, because each call passes its own URL. */
    private static final URI BASE = URI.create("http://unused.invalid");

    /** One client for direct calls, and one for each proxy. */
    private final Map<Optional<String>, WebhookClient> clients = new ConcurrentHashMap<>();

    private final WebhookSettings settings;

    WebhookSender(WebhookSettings settings) {
        this.settings = settings;
    }

    /**
     * Posts the body. The allow-list is checked again here, so removing a host from it also stops deliveries that are
     * already queued.
     */
    void post(Webhook webhook, String body, int attempt) {
        URI url = settings.allowedHosts().require(webhook.url());
        Optional<HttpProxy> proxy = proxy(url, attempt);
        String way = proxy.map(through -> " through the proxy " + through).orElse("");
        int status;
        try {
            status = clients.computeIfAbsent(proxy.map(HttpProxy::toString), address -> newClient(proxy))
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

    private static WebhookClient newClient(Optional<HttpProxy> proxy) {
        QuarkusRestClientBuilder client = QuarkusRestClientBuilder.newBuilder()
                .baseUri(BASE)
                .userAgent("cairn")
                .followRedirects(false)
                .disableDefaultMapper(true)
                .property(QuarkusRestClientProperties.KEEP_ALIVE_ENABLED, false);
        proxy.ifPresent(through -> {
            client.proxyAddress(
                    through.address().getHostString(), through.address().getPort());
            through.user().ifPresent(user -> client.proxyUser(user).proxyPassword(through.password()));
        });
        return client.build(WebhookClient.class);
    }
}
