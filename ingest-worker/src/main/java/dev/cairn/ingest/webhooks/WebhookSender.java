package dev.cairn.ingest.webhooks;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cairn.core.error.CairnException;
import dev.cairn.domain.tasks.WebhookRepository.Webhook;
import dev.cairn.domain.tasks.WebhookSettings;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.io.InputStream;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** Posts signed bodies to webhooks. Nothing of an answer is read but its status. */
@Singleton
class WebhookSender {

    /** Quick for a hiccup, then long enough to outlast a receiver's restart or deployment. */
    private static final List<Duration> RETRY_DELAYS =
            List.of(Duration.ofSeconds(1), Duration.ofSeconds(5), Duration.ofSeconds(30), Duration.ofMinutes(10));

    private final WebhookSettings settings;
    private final HttpClient http;

    WebhookSender(WebhookSettings settings) {
        this.settings = settings;
        this.http = HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .followRedirects(HttpClient.Redirect.NEVER)
                .connectTimeout(settings.timeout())
                .build();
    }

    /** The allow-list is checked again here, so taking a host off it stops what is already queued. */
    void post(Webhook webhook, String body, int attempt) {
        HttpRequest request = HttpRequest.newBuilder(settings.receivers().require(webhook.url()))
                .timeout(settings.timeout())
                .header("Content-Type", "application/json")
                .header("User-Agent", "cairn")
                .header("X-Cairn-Signature", "sha256=" + signature(webhook.secret(), body))
                .POST(HttpRequest.BodyPublishers.ofString(body))
                .build();
        int status = send(request, attempt);
        if (status >= 500 || status == 408 || status == 429) {
            throw tryAgain("The receiver answered " + status + ".", attempt);
        }
        if (status >= 300) {
            throw CairnException.conflict(
                    "receiver_refused",
                    "The receiver answered " + status + (status < 400 ? ", and redirects are not followed." : "."));
        }
    }

    private int send(HttpRequest request, int attempt) {
        try {
            HttpResponse<InputStream> response = http.send(request, HttpResponse.BodyHandlers.ofInputStream());
            response.body().close();
            return response.statusCode();
        } catch (IOException e) {
            throw tryAgain("The receiver did not answer (" + e.getClass().getSimpleName() + ").", attempt);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw tryAgain("The worker stopped during the delivery.", attempt);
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
