package dev.cairn.search;

import dev.cairn.core.identity.Visibility;
import dev.cairn.search.item.ItemRanker;

/** The read path as the gateway sees it: a direct call in standalone, and HTTP in a cluster. */
public interface Retrieval {
    SearchResult search(Visibility visibility, SearchQuery query);

    /** What to inject: the profile, then recall. It never holds reference memories or the public space. */
    ContextResult context(Visibility visibility, ContextQuery query);

    /** What the message is about to go against, by rule. */
    Reminders reminders(Visibility visibility, ReminderQuery query);

    /** What might bear on the message, for an LLM to judge. */
    Reminders associations(Visibility visibility, ReminderQuery.Widened query);

    /** What users said before on the subject of the message. */
    PastTurns pastTurns(Visibility visibility, ReminderQuery query);

    /** A program's own items, by their nearness to a query. */
    ItemRanker.Ranking items(Visibility visibility, ItemRanker.Query query);

    /** A call as it travels to the retrieval service, which trusts the gateway's word on who is asking. */
    record Call<Q>(Visibility visibility, Q query) {}
}
