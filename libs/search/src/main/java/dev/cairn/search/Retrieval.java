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

    /**
     * Returns text for an agent's context: the pinned and profile memories, and search results. It leaves out memories
     * of the {@code reference} tier, and the public space, where users publish memories to everyone.
     */
    ContextResult context(Visibility visibility, ContextQuery query);

    /**
     * Finds, without an LLM, the remembered constraints, decisions and preferences that an agent might break by acting
     * on the message.
     */
    ReminderHits reminders(Visibility visibility, ReminderQuery query);

    /** Finds every memory that might be relevant to the message, for an LLM to choose from. */
    ReminderHits associations(Visibility visibility, ReminderQuery.Widened query);

    /** Ranks items (JSON values that programs keep in Cairn) by their similarity to a query. */
    ItemRanker.Ranking items(Visibility visibility, ItemRanker.Query query);

    /** Reports which configured models failed to load. */
    MissingModels missingModels();

    /**
     * The reason why each model failed to load. A field is null if its model has loaded, is still loading, or is turned
     * off.
     */
    record MissingModels(
            @Nullable String embedder, @Nullable String reranker) {}

    /**
     * The body of an HTTP call to the retrieval service. {@code visibility} says which spaces and scopes may be read.
     * The gateway sets it, and the service does not check it again.
     */
    record Call<Q>(Visibility visibility, Q query) {}
}
