package dev.cairn.gateway.retrieval;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.json.Json;
import dev.cairn.search.ContextQuery;
import dev.cairn.search.ContextResult;
import dev.cairn.search.PastTurns;
import dev.cairn.search.ReminderQuery;
import dev.cairn.search.Reminders;
import dev.cairn.search.Retrieval;
import dev.cairn.search.SearchQuery;
import dev.cairn.search.SearchResult;
import dev.cairn.search.item.ItemRanker;
import dev.cairn.service.Problem;
import dev.cairn.service.ServiceSecret;
import dev.cairn.store.jobs.TraceId;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import org.eclipse.microprofile.config.inject.ConfigProperty;

/** The retrieval service over HTTP. When it is down or stalled, a read gets a prompt 503 and writes go on. */
@Singleton
class RemoteRetrieval implements Retrieval {
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(1);

    private final HttpClient client = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .connectTimeout(CONNECT_TIMEOUT)
            .build();
    private final Optional<URI> address;
    private final Duration timeout;
    private final ServiceSecret secret;

    RemoteRetrieval(
            @ConfigProperty(name = "cairn.retrieval.url") Optional<URI> address,
            @ConfigProperty(name = "cairn.retrieval.timeout", defaultValue = "8s") Duration timeout,
            ServiceSecret secret) {
        this.address = address;
        this.timeout = timeout;
        this.secret = secret;
    }

    @Override
    public SearchResult search(Visibility visibility, SearchQuery query) {
        return post("/internal/search", new Call<>(visibility, query), SearchResult.class);
    }

    @Override
    public ContextResult context(Visibility visibility, ContextQuery query) {
        return post("/internal/context", new Call<>(visibility, query), ContextResult.class);
    }

    @Override
    public Reminders reminders(Visibility visibility, ReminderQuery query) {
        return post("/internal/reminders", new Call<>(visibility, query), Reminders.class);
    }

    @Override
    public Reminders associations(Visibility visibility, ReminderQuery.Widened query) {
        return post("/internal/associations", new Call<>(visibility, query), Reminders.class);
    }

    @Override
    public PastTurns pastTurns(Visibility visibility, ReminderQuery query) {
        return post("/internal/past-turns", new Call<>(visibility, query), PastTurns.class);
    }

    @Override
    public ItemRanker.Ranking items(Visibility visibility, ItemRanker.Query query) {
        return post("/internal/items", new Call<>(visibility, query), ItemRanker.Ranking.class);
    }

    @Override
    public MissingModels missingModels() {
        return post("/internal/missing-models", Map.of(), MissingModels.class);
    }

    private <T> T post(String path, Object call, Class<T> type) {
        URI service = address.orElseThrow(() -> unavailable("has no address; set CAIRN_RETRIEVAL_URL"));
        HttpRequest request = HttpRequest.newBuilder(service.resolve(path))
                .timeout(timeout)
                .header("Authorization", "Bearer " + secret.value())
                .header(TraceId.HEADER, TraceId.current().traceparent())
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString(Json.write(call)))
                .build();
        try {
            HttpResponse<String> response = client.send(request, HttpResponse.BodyHandlers.ofString());
            if (response.statusCode() == 200) {
                return Json.read(response.body(), type);
            }
            throw refusal(response);
        } catch (IOException e) {
            throw unavailable("did not answer; try again shortly");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw unavailable("did not answer before the gateway stopped");
        }
    }

    /** A 401 is about the services' secret; passed on, it would tell the caller that their own token is bad. */
    private static CairnException refusal(HttpResponse<String> response) {
        if (response.statusCode() == CairnException.Kind.UNAUTHENTICATED.status()) {
            return unavailable("refused the gateway; give both the same CAIRN_SERVICE_SECRET");
        }
        return response.headers().firstValue("Content-Type").orElse("").startsWith("application/problem+json")
                ? Json.read(response.body(), Problem.class).toException()
                : unavailable("answered " + response.statusCode() + "; try again shortly");
    }

    private static CairnException unavailable(String reason) {
        return CairnException.unavailable(
                "retrieval_unavailable", "The retrieval service " + reason + ". Writes are still accepted.");
    }
}
