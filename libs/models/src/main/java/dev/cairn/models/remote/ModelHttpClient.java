package dev.cairn.models.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cairn.core.net.HttpProxy;
import dev.langchain4j.exception.TimeoutException;
import dev.langchain4j.http.client.HttpClient;
import dev.langchain4j.http.client.HttpClientBuilder;
import dev.langchain4j.http.client.HttpRequest;
import dev.langchain4j.http.client.SuccessfulHttpResponse;
import dev.langchain4j.http.client.sse.ServerSentEventListener;
import dev.langchain4j.http.client.sse.ServerSentEventParser;
import java.io.IOException;
import java.net.ProxySelector;
import java.net.URI;
import java.net.http.HttpClient.Version;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jboss.logging.Logger;
import org.jspecify.annotations.Nullable;

/**
 * Sends langchain4j's requests to one route of an OpenAI-compatible server, and to no other address. It replaces
 * langchain4j's own clients, which drop an error's Retry-After, and ignore the deadline once a reply has begun.
 */
public final class ModelHttpClient {
    private static final Logger LOG = Logger.getLogger(ModelHttpClient.class);
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(10);

    private static final Pattern ERROR_CODE =
            Pattern.compile("\"(?:code|status|type|error_type)\"\\s*:\\s*\"([A-Za-z_]{1,48})\"");
    private static final Pattern AZURE_QUERY = Pattern.compile("[?&]api-version=");

    /**
     * Matches the error when a proxy refuses an https connection. Java's client gives the status only in that message.
     */
    private static final Pattern TUNNEL_REFUSED = Pattern.compile("Tunnel failed, got: (40[37])");

    private final URI url;

    private final Map<String, String> environment;
    private java.net.http.@Nullable HttpClient client;

    /** The proxy rejected the request with this status, so the endpoint never saw it. */
    public static final class ProxyRefusal extends IOException {
        private static final long serialVersionUID = 1L;
        private final int status;

        public ProxyRefusal(int status) {
            this.status = status;
        }

        public int status() {
            return status;
        }
    }

    /** A response, before langchain4j reads it. */
    public record Reply(int status, String body, @Nullable String retryAfter) {
        /**
         * Returns the status and the provider's error code. The message is left out, since it may quote the request.
         */
        public String summary() {
            return ERROR_CODE
                    .matcher(body)
                    .results()
                    .map(code -> " " + code.group(1))
                    .distinct()
                    .limit(2)
                    .collect(Collectors.joining("", "HTTP " + status, ""));
        }
    }

    /**
     * Creates a client. The base URL may already end with the route, and may have a query.
     *
     * @throws IllegalArgumentException if the base URL is not an HTTP address
     */
    public ModelHttpClient(String baseUrl, String route) {
        this(baseUrl, route, System.getenv());
    }

    ModelHttpClient(String baseUrl, String route, Map<String, String> environment) {
        this.environment = environment;
        url = URI.create(baseUrl.strip().replaceFirst("(/" + route + ")?/*(\\?.*)?$", "/" + route + "$2"));
        if (url.getHost() == null || !String.valueOf(url.getScheme()).matches("(?i)https?")) {
            throw new IllegalArgumentException("Not an HTTP address");
        }
    }

    /**
     * Returns a client for langchain4j, whose calls throw its TimeoutException after {@code limit}.
     *
     * @param check validates a response, and returns the JSON for langchain4j to read
     */
    public HttpClientBuilder transport(Duration limit, Function<Reply, String> check) {
        return new Transport(limit, check);
    }

    private synchronized java.net.http.HttpClient client(Optional<HttpProxy> proxy) {
        if (client == null) {
            // HTTP/1.1 is forced, because several local model servers drop the body of a request that offers HTTP/2.
            var builder = java.net.http.HttpClient.newBuilder()
                    .version(Version.HTTP_1_1)
                    .connectTimeout(CONNECT_TIMEOUT);
            proxy.ifPresent(through -> builder.proxy(ProxySelector.of(through.address())));
            client = builder.build();
        }
        return client;
    }

    private Optional<HttpProxy> proxy() {
        try {
            return HttpProxy.of(url, environment);
        } catch (IOException badSetting) {
            LOG.warn(badSetting.getMessage());
            throw new CompletionException(badSetting);
        }
    }

    private CompletionException failedThrough(HttpProxy proxy, String how, Throwable cause) {
        LOG.warnf(
                "%s was not reached through the proxy %s (%s); see HTTPS_PROXY and NO_PROXY",
                url.getHost(), proxy, how);
        return new CompletionException(cause);
    }

    private CompletionException refusedBy(HttpProxy proxy, int status) {
        return failedThrough(proxy, "HTTP " + status, new ProxyRefusal(status));
    }

    private Reply post(HttpRequest request, Duration limit) {
        Optional<HttpProxy> proxy = proxy();
        var post = java.net.http.HttpRequest.newBuilder(url).POST(BodyPublishers.ofString(request.body()));
        // Send the proxy's login as a header. With an Authenticator instead, Java's client would drop the header that
        // holds the API key.
        proxy.flatMap(HttpProxy::authorization).ifPresent(login -> post.header("Proxy-Authorization", login));
        request.headers().forEach((name, values) -> values.forEach(value -> post.header(name, value)));
        // For an Azure URL with an api-version, also send the key in the api-key header. Azure takes a bearer token
        // there for an Entra ID token, and not for an API key.
        if (AZURE_QUERY.matcher(url.toString()).find()) {
            request.headers()
                    .getOrDefault("Authorization", List.of())
                    .forEach(bearer -> post.header("api-key", bearer.substring("Bearer ".length())));
        }
        Future<HttpResponse<String>> call = client(proxy).sendAsync(post.build(), BodyHandlers.ofString(UTF_8));
        try {
            HttpResponse<String> response = call.get(limit.toMillis(), TimeUnit.MILLISECONDS);
            if (proxy.isPresent() && HttpProxy.isRefusal(response.statusCode(), response.body())) {
                throw refusedBy(proxy.get(), response.statusCode());
            }
            return new Reply(
                    response.statusCode(),
                    response.body(),
                    response.headers().firstValue("Retry-After").orElse(null));
        } catch (java.util.concurrent.TimeoutException e) {
            throw new TimeoutException(e);
        } catch (ExecutionException e) {
            Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
            Matcher tunnel = TUNNEL_REFUSED.matcher(String.valueOf(cause.getMessage()));
            if (proxy.isPresent() && tunnel.find()) {
                throw refusedBy(proxy.get(), Integer.parseInt(tunnel.group(1)));
            }
            throw proxy.map(through -> failedThrough(through, cause.getClass().getSimpleName(), cause))
                    .orElseGet(() -> new CompletionException(cause));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new TimeoutException(e);
        } finally {
            call.cancel(true);
        }
    }

    private final class Transport implements HttpClientBuilder, HttpClient {
        private final Duration limit;
        private final Function<Reply, String> check;

        Transport(Duration limit, Function<Reply, String> check) {
            this.limit = limit;
            this.check = check;
        }

        @Override
        public SuccessfulHttpResponse execute(HttpRequest request) {
            return SuccessfulHttpResponse.builder()
                    .statusCode(200)
                    .body(check.apply(post(request, limit)))
                    .build();
        }

        @Override
        public void execute(HttpRequest request, ServerSentEventParser parser, ServerSentEventListener listener) {
            throw new UnsupportedOperationException("Replies are not streamed");
        }

        @Override
        public Duration connectTimeout() {
            return CONNECT_TIMEOUT;
        }

        @Override
        public HttpClientBuilder connectTimeout(Duration ignored) {
            return this;
        }

        @Override
        public Duration readTimeout() {
            return limit;
        }

        @Override
        public HttpClientBuilder readTimeout(Duration ignored) {
            return this;
        }

        @Override
        public HttpClient build() {
            return this;
        }
    }
}
