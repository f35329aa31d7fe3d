package dev.cairn.search;

import dev.cairn.core.identity.Visibility;
import dev.cairn.search.item.ItemRanker;
import org.jspecify.annotations.Nullable;

/** The read path as the gateway sees it: a direct call in standalone, and HTTP in a cluster. */
public interface Retrieval {
    SearchResult search(Visibility visibility, SearchQuery query);

    /** What to inject: the profile, then recall. It never holds reference memories or the public space. */
    ContextResult context(Visibility visibility, ContextQuery query);

    /** What the message is about to go against, by rule. */
    Reminders reminders(Visibility visibility, ReminderQuery query);

    /** What might bear on the message, for an LLM to judge. */
    Reminders associations(Visibility visibility, ReminderQuery.Widened query);

    /** A program's own items, by their nearness to a query. */
    ItemRanker.Ranking items(Visibility visibility, ItemRanker.Query query);

    /** The configured models that searches are doing without. */
    MissingModels missingModels();

    /** Why each could not be loaded; null for one that has loaded, is still loading, or is turned off. */
    record MissingModels(
            @Nullable String embedder, @Nullable String reranker) {}

    /** A call as it travels to the retrieval service, which trusts the gateway's word on who is asking. */
    record Call<Q>(Visibility visibility, Q query) {}
}
