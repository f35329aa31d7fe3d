package dev.cairn.ingest.webhooks;

import dev.cairn.domain.tasks.WebhookSettings;
import io.quarkus.rest.client.reactive.Url;
import io.vertx.core.http.HttpClientResponse;
import jakarta.enterprise.inject.spi.CDI;
import jakarta.ws.rs.Consumes;
import jakarta.ws.rs.HeaderParam;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.MediaType;
import jakarta.ws.rs.core.Response;
import java.net.URI;
import java.util.concurrent.TimeUnit;
import org.eclipse.microprofile.rest.client.RestClientBuilder;
import org.eclipse.microprofile.rest.client.spi.RestClientListener;
import org.jboss.resteasy.reactive.client.impl.VertxRequestCustomizingClientBuilder;

/** The REST client that calls a webhook's URL. */
public interface WebhookClient {
    /** Posts a signed body. The response has only a status, and need not be closed. */
    @POST
    @Consumes(MediaType.APPLICATION_JSON)
    Response post(@Url URI url, @HeaderParam("X-Cairn-Signature") String signature, byte[] body);

    /** Sets the time limit, and hangs up once the status has come, since a receiver's body may never end. */
    class Setup implements RestClientListener {
        @Override
        public void onNewClient(Class<?> type, RestClientBuilder client) {
            if (type == WebhookClient.class) {
                WebhookSettings settings =
                        CDI.current().select(WebhookSettings.class).get();
                client.readTimeout(settings.timeout().toMillis(), TimeUnit.MILLISECONDS);
                ((VertxRequestCustomizingClientBuilder<?>) client)
                        .httpClientRequestCustomizer(
                                request -> request.response().onSuccess(Setup::hangUp));
            }
        }

        private static void hangUp(HttpClientResponse response) {
            // The content type is removed because the client would otherwise wait for the whole of a multipart body.
            response.headers().remove(HttpHeaders.CONTENT_TYPE);
            response.request().connection().close();
        }
    }
}
