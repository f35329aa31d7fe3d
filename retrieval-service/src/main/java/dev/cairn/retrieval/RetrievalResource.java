package dev.cairn.retrieval;

import dev.cairn.search.ContextQuery;
import dev.cairn.search.ContextResult;
import dev.cairn.search.ReminderHits;
import dev.cairn.search.ReminderQuery;
import dev.cairn.search.Retrieval;
import dev.cairn.search.SearchQuery;
import dev.cairn.search.SearchResult;
import dev.cairn.search.item.ItemRanker;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;

/**
 * The internal HTTP API through which the gateway searches. The guard on the port has already checked the service
 * secret.
 */
@Path("/internal")
public class RetrievalResource {
    private final Retrieval retrieval;

    RetrievalResource(Retrieval retrieval) {
        this.retrieval = retrieval;
    }

    @POST
    @Path("/search")
    public SearchResult search(Retrieval.Call<SearchQuery> call) {
        return retrieval.search(call.visibility(), call.query());
    }

    @POST
    @Path("/context")
    public ContextResult context(Retrieval.Call<ContextQuery> call) {
        return retrieval.context(call.visibility(), call.query());
    }

    @POST
    @Path("/reminders")
    public ReminderHits reminders(Retrieval.Call<ReminderQuery> call) {
        return retrieval.reminders(call.visibility(), call.query());
    }

    @POST
    @Path("/associations")
    public ReminderHits associations(Retrieval.Call<ReminderQuery.Widened> call) {
        return retrieval.associations(call.visibility(), call.query());
    }

    @POST
    @Path("/missing-models")
    public Retrieval.MissingModels missingModels() {
        return retrieval.missingModels();
    }

    @POST
    @Path("/items")
    public ItemRanker.Ranking items(Retrieval.Call<ItemRanker.Query> call) {
        return retrieval.items(call.visibility(), call.query());
    }
}
