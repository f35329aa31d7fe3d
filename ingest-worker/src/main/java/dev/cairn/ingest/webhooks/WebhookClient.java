package dev.cairn.ingest.webhooks;

import dev.cairn.domain.tasks.WebhookSettings;
import io.quarkus.rest.client.reactive.Url;
import io.vertx.core.http.HttpClientRequest;
import jakarta.inject.Singleton;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.core.Feature;
import jakarta.ws.rs.core.FeatureContext;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.net.URI;
import org.eclipse.microprofile.rest.client.annotation.RegisterProvider;
import org.eclipse.microprofile.rest.client.inject.RegisterRestClient;
import org.jboss.resteasy.reactive.client.api.QuarkusRestClientProperties;
import org.jboss.resteasy.reactive.client.spi.ResteasyReactiveClientResponseFilter;

/** A webhook's receiver. Each call names its own URL, so the base is never used. */
@RegisterRestClient(configKey = "webhooks", baseUri = "http://unused.invalid")
@RegisterProvider(WebhookClient.Setup.class)
public interface WebhookClient {
    /** The response has a status, and no body to read or close. */
    @POST
    @Consumes(MediaType.APPLICATION_JSON)
    Response post(@Url URI url, @HeaderParam("X-Cairn-Signature") String signature, byte[] body);

    /** Sets the time limit, and hangs up once the status has come, since a receiver's body may never end. */
    @Singleton
    class Setup implements Feature {
        private final WebhookSettings settings;

        Setup(WebhookSettings settings) {
            this.settings = settings;
        }

        @Override
        public boolean configure(FeatureContext client) {
            client.property(
                    QuarkusRestClientProperties.READ_TIMEOUT, settings.timeout().toMillis());
            client.register((ResteasyReactiveClientResponseFilter) (request, response) ->
                    request.unwrap(HttpClientRequest.class).connection().close());
            return true;
        }
    }
}
