package dev.cairn.cli.http;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.net.HttpProxy;
import dev.cairn.core.text.Times;
import dev.cairn.formats.settings.Endpoint;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.ConnectException;
import java.net.HttpURLConnection;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.net.UnknownHostException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.ZoneId;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Sends HTTP requests to the server. It loads neither Jackson nor {@code java.net.http}, each of which takes longer to
 * start than a request takes to run.
 */
public final class HttpTransport {
    /** This timeout is short, because a running server accepts a connection at once, even over a slow link. */
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(5);

    static {
        System.setProperty(HttpProxy.JAVA_PROPERTY, "");
    }

    private final Endpoint endpoint;

    public HttpTransport(Endpoint endpoint) {
        this.endpoint = endpoint;
    }

    /** A request to the server. {@code timeout} limits each silence from the server, and not the whole exchange. */
    public record Request(
            String method,
            URI address,
            @Nullable String json,
            @Nullable String idempotencyKey,
            Duration timeout) {}

    public record Reply(int status, String body) {
        public boolean succeeded() {
            return status / 100 == 2;
        }
    }

    public Endpoint endpoint() {
        return endpoint;
    }

    public Reply send(Request request) {

        try {
            HttpURLConnection http = open(request);
            if (request.json() != null) {
                http.setRequestProperty("Content-Type", "application/json");
                http.setDoOutput(true);
                try (OutputStream body = http.getOutputStream()) {
                    body.write(request.json().getBytes(StandardCharsets.UTF_8));
                }
            }
            return reply(http);
        } catch (IOException e) {
            throw unreachable(e);
        }
    }

    static Reply reply(HttpURLConnection http) throws IOException {
        int status = http.getResponseCode();
        try (InputStream body = status < 400 ? http.getInputStream() : http.getErrorStream()) {
            return reply(status, body == null ? "" : new String(body.readAllBytes(), StandardCharsets.UTF_8));
        }
    }

    /**
     * Builds the reply. If it is a proxy's refusal, this throws an IOException instead, as for a failed connection,
     * since the server never saw the request.
     */
    static Reply reply(int status, String body) throws IOException {
        if (HttpProxy.isRefusal(status, body)) {
            throw new IOException("HTTP " + status + " from a proxy");
        }
        return new Reply(status, body);
    }

    Optional<HttpProxy> proxy() throws IOException {
        return HttpProxy.of(endpoint.url(), endpoint.proxySettings());
    }

    CairnException unreachable(IOException failure) {
        return CairnException.unavailable(
                "server_unreachable",
                "Cannot reach Cairn at " + endpoint.url() + " (" + cause(failure) + "). " + advice());
    }

    private String advice() {
        try {
            return proxy().map(proxy -> "The way there is through the proxy " + proxy
                            + "; see HTTPS_PROXY, HTTP_PROXY and NO_PROXY.")
                    .orElseGet(endpoint::adviceWhenDown);
        } catch (IOException badSetting) {
            return "Correct that setting.";
        }
    }

    HttpURLConnection open(Request request) throws IOException {

        HttpURLConnection http = HttpProxy.open(request.address(), endpoint.proxySettings());
        http.setRequestMethod(request.method());
        // Redirects are not followed, so that the token goes only to the configured address.
        http.setInstanceFollowRedirects(false);
        int timeout = (int) request.timeout().toMillis();
        http.setConnectTimeout(Math.min(timeout, (int) CONNECT_TIMEOUT.toMillis()));
        http.setReadTimeout(timeout);
        headers().forEach(http::setRequestProperty);
        if (request.idempotencyKey() != null) {
            http.setRequestProperty("Idempotency-Key", request.idempotencyKey());
        }
        return http;
    }

    Map<String, String> headers() {
        return Map.of(
                "Authorization",
                "Bearer " + endpoint.token(),
                "Accept",
                "application/json, application/problem+json",
                Times.ZONE_HEADER,
                ZoneId.systemDefault().getId());
    }

    private static String cause(IOException failure) {
        if (failure instanceof UnknownHostException) {
            return "unknown host";
        }
        if (failure instanceof SocketTimeoutException) {
            return "no answer in time";
        }
        return failure instanceof ConnectException ? "connection refused" : String.valueOf(failure.getMessage());
    }
}
