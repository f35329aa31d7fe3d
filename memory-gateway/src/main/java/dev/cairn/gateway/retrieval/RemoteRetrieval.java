package dev.cairn.gateway.retrieval;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.identity.Visibility;
import dev.cairn.search.ContextQuery;
import dev.cairn.search.ContextResult;
import dev.cairn.search.ReminderHits;
import dev.cairn.search.ReminderQuery;
import dev.cairn.search.Retrieval;
import dev.cairn.search.SearchQuery;
import dev.cairn.search.SearchResult;
import dev.cairn.search.item.ItemRanker;
import jakarta.inject.Singleton;
import jakarta.ws.rs.WebApplicationException;
import java.net.URI;
import java.util.Optional;
import java.util.function.Supplier;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.eclipse.microprofile.rest.client.inject.RestClient;

/** Calls the retrieval service over HTTP. If it is down or stalled, a read fails quickly with 503. */
@Singleton
class RemoteRetrieval implements Retrieval {
    private final RetrievalClient client;
    private final Optional<URI> address;

    RemoteRetrieval(
            @RestClient RetrievalClient client, @ConfigProperty(name = "cairn.retrieval.url") Optional<URI> address) {
        this.client = client;
        this.address = address;
    }

    @Override
    public SearchResult search(Visibility visibility, SearchQuery query) {
        return call(() -> client.search(new Call<>(visibility, query)));
    }

    @Override
    public ContextResult context(Visibility visibility, ContextQuery query) {
        return call(() -> client.context(new Call<>(visibility, query)));
    }

    @Override
    public ReminderHits reminders(Visibility visibility, ReminderQuery query) {
        return call(() -> client.reminders(new Call<>(visibility, query)));
    }

    @Override
    public ReminderHits associations(Visibility visibility, ReminderQuery.Widened query) {
        return call(() -> client.associations(new Call<>(visibility, query)));
    }

    @Override
    public ItemRanker.Ranking items(Visibility visibility, ItemRanker.Query query) {
        return call(() -> client.items(new Call<>(visibility, query)));
    }

    @Override
    public MissingModels missingModels() {
        return call(() -> client.missingModels());
    }

    private <T> T call(Supplier<T> request) {
        if (address.map(URI::getHost).isEmpty()) {
            throw unavailable("has no address; set CAIRN_RETRIEVAL_URL");
        }
        try {
            return request.get();
        } catch (WebApplicationException e) {
            throw unavailable("answered " + e.getResponse().getStatus() + "; try again shortly");
        } catch (CairnException refusal) {
            throw refusal;
        } catch (RuntimeException e) {
            throw unavailable("did not answer; try again shortly");
        }
    }

    static CairnException unavailable(String reason) {
        return CairnException.unavailable(
                "retrieval_unavailable", "The retrieval service " + reason + ". Writes are still accepted.");
    }
}
