package dev.cairn.search.read;

import dev.cairn.core.identity.Visibility;
import dev.cairn.models.embedding.EmbedderRegistry;
import dev.cairn.models.loading.ModelState;
import dev.cairn.models.reranking.RerankerProvider;
import dev.cairn.search.ContextQuery;
import dev.cairn.search.ContextResult;
import dev.cairn.search.ReminderHits;
import dev.cairn.search.ReminderQuery;
import dev.cairn.search.Retrieval;
import dev.cairn.search.SearchQuery;
import dev.cairn.search.SearchResult;
import dev.cairn.search.item.ItemRanker;
import io.quarkus.arc.DefaultBean;
import jakarta.inject.Singleton;

/** Runs searches in this process. A gateway in a cluster calls the retrieval service over HTTP instead. */
@Singleton
@DefaultBean
class DirectRetrieval implements Retrieval {
    private final Searcher searcher;
    private final ContextReader contexts;
    private final ReminderReader reminders;
    private final ItemRanker items;
    private final EmbedderRegistry embedders;
    private final RerankerProvider rerankers;

    DirectRetrieval(
            Searcher searcher,
            ContextReader contexts,
            ReminderReader reminders,
            ItemRanker items,
            EmbedderRegistry embedders,
            RerankerProvider rerankers) {
        this.embedders = embedders;
        this.rerankers = rerankers;
        this.items = items;
        this.searcher = searcher;
        this.contexts = contexts;
        this.reminders = reminders;
    }

    @Override
    public SearchResult search(Visibility visibility, SearchQuery query) {
        return searcher.search(visibility, query);
    }

    @Override
    public ContextResult context(Visibility visibility, ContextQuery query) {
        return contexts.read(visibility, query);
    }

    @Override
    public ReminderHits reminders(Visibility visibility, ReminderQuery query) {
        return reminders.byRule(visibility, query);
    }

    @Override
    public ReminderHits associations(Visibility visibility, ReminderQuery.Widened query) {
        return reminders.widely(visibility, query);
    }

    @Override
    public ItemRanker.Ranking items(Visibility visibility, ItemRanker.Query query) {
        return items.rank(visibility, query);
    }

    @Override
    public MissingModels missingModels() {
        return new MissingModels(
                embedders.request(embedders.wanted()).problem().orElse(null),
                rerankers.request().flatMap(ModelState::problem).orElse(null));
    }
}
