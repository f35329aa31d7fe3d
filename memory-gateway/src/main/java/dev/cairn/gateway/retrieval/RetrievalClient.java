package dev.cairn.gateway.retrieval;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.json.Json;
import dev.cairn.search.ContextQuery;
import dev.cairn.search.ContextResult;
import dev.cairn.search.ReminderHits;
import dev.cairn.search.ReminderQuery;
import dev.cairn.search.Retrieval.Call;
import dev.cairn.search.Retrieval.MissingModels;
import dev.cairn.search.SearchQuery;
import dev.cairn.search.SearchResult;
import dev.cairn.search.item.ItemRanker;
import dev.cairn.service.Problem;
import dev.cairn.service.ServiceSecret;
import dev.cairn.store.jobs.TraceId;
import io.quarkus.rest.client.reactive.ClientExceptionMapper;
import io.quarkus.rest.client.reactive.jackson.ClientObjectMapper;
import jakarta.inject.Singleton;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.client.ClientRequestContext;
import jakarta.ws.rs.client.ClientRequestFilter;
import jakarta.ws.rs.core.Feature;
import jakarta.ws.rs.core.FeatureContext;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.Response;
import java.time.Duration;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.eclipse.microprofile.rest.client.annotation.RegisterProvider;
import org.eclipse.microprofile.rest.client.inject.RegisterRestClient;
import org.jboss.resteasy.reactive.client.api.QuarkusRestClientProperties;

/** The retrieval service's routes. */
@Path("/internal")
@RegisterRestClient(configKey = "retrieval")
@RegisterProvider(RetrievalClient.Setup.class)
public interface RetrievalClient {
    @POST
    @Path("/search")
    SearchResult search(Call<SearchQuery> call);

    @POST
    @Path("/context")
    ContextResult context(Call<ContextQuery> call);

    @POST
    @Path("/reminders")
    ReminderHits reminders(Call<ReminderQuery> call);

    @POST
    @Path("/associations")
    ReminderHits associations(Call<ReminderQuery.Widened> call);

    @POST
    @Path("/items")
    ItemRanker.Ranking items(Call<ItemRanker.Query> call);

    @POST
    @Path("/missing-models")
    MissingModels missingModels();

    /**
     * Uses the plain ObjectMapper. The one for the gateway's incoming requests limits the size of JSON, and a large
     * search result could exceed that limit.
     */
    @ClientObjectMapper
    static ObjectMapper mapper() {
        return Json.MAPPER;
    }

    /**
     * Maps an error response. A 401 becomes a 503, because it is about the secret between services, not the caller's
     * token.
     */
    @ClientExceptionMapper
    static RuntimeException refusal(Response response) {
        if (response.getStatus() == CairnException.Kind.UNAUTHENTICATED.status()) {
            return RemoteRetrieval.unavailable("refused the gateway; give both the same CAIRN_SERVICE_SECRET");
        }
        return String.valueOf(response.getHeaderString(HttpHeaders.CONTENT_TYPE))
                        .startsWith("application/problem+json")
                ? Json.read(response.readEntity(String.class), Problem.class).toException()
                : RemoteRetrieval.unavailable("answered " + response.getStatus() + "; try again shortly");
    }

    /** Gives each request the time limit, the services' secret and the caller's trace. */
    @Singleton
    class Setup implements Feature {
        private final Duration timeout;
        private final ServiceSecret secret;

        Setup(
                @ConfigProperty(name = "cairn.retrieval.timeout", defaultValue = "8s") Duration timeout,
                ServiceSecret secret) {
            this.timeout = timeout;
            this.secret = secret;
        }

        @Override
        public boolean configure(FeatureContext client) {
            client.property(QuarkusRestClientProperties.READ_TIMEOUT, timeout.toMillis());
            client.register((ClientRequestFilter) this::addHeaders);
            return true;
        }

        private void addHeaders(ClientRequestContext request) {
            request.getHeaders().putSingle(HttpHeaders.AUTHORIZATION, "Bearer " + secret.value());
            request.getHeaders().putSingle(TraceId.HEADER, TraceId.current().traceparent());
        }
    }
}
