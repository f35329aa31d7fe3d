package dev.cairn.search;

import dev.cairn.core.identity.Visibility;
import dev.cairn.search.item.ItemRanker;
import org.jspecify.annotations.Nullable;

/**
 * The search operations that the gateway uses. They are direct calls in a standalone server, and HTTP calls in a
 * cluster.
 */
public interface Retrieval {
    SearchResult search(Visibility visibility, SearchQuery query);

    /** Returns the profile and the search results to inject, without reference-tier memories or the public space. */
    ContextResult context(Visibility visibility, ContextQuery query);

    /** Finds, without an LLM, the remembered rules that the message may be about to break. */
    ReminderHits reminders(Visibility visibility, ReminderQuery query);

    /** Finds every memory that might be relevant to the message, for an LLM to choose from. */
    ReminderHits associations(Visibility visibility, ReminderQuery.Widened query);

    /** Ranks a program's stored items by their similarity to a query. */
    ItemRanker.Ranking items(Visibility visibility, ItemRanker.Query query);

    /** Reports which configured models failed to load. */
    MissingModels missingModels();

    /**
     * The reason why each model failed to load. A field is null if its model has loaded, is still loading, or is turned
     * off.
     */
    record MissingModels(
            @Nullable String embedder, @Nullable String reranker) {}

    /** A request to the retrieval service, which trusts the visibility that the gateway sends. */
    record Call<Q>(Visibility visibility, Q query) {}
}
