package dev.cairn.ingest.webhooks;

import dev.cairn.core.net.HttpProxy;
import io.quarkus.rest.client.reactive.QuarkusRestClientBuilder;
import jakarta.inject.Singleton;
import java.net.URI;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jboss.resteasy.reactive.client.api.QuarkusRestClientProperties;

/** Keeps one client for direct calls, and one for each proxy. */
@Singleton
class WebhookClients {
    /** Each call names its own URL, so the base is never used. */
    private static final URI BASE = URI.create("http://unused.invalid");

    private final Map<Optional<String>, WebhookClient> clients = new ConcurrentHashMap<>();

    WebhookClient through(Optional<HttpProxy> proxy) {
        return clients.computeIfAbsent(proxy.map(HttpProxy::toString), address -> build(proxy));
    }

    private static WebhookClient build(Optional<HttpProxy> proxy) {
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
