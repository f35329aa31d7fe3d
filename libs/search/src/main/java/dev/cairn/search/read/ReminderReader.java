package dev.cairn.search.read;

import dev.cairn.core.identity.Visibility;
import dev.cairn.core.memory.Confidence;
import dev.cairn.core.memory.Kind;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.core.text.Sentences;
import dev.cairn.models.embedding.Embedder;
import dev.cairn.models.injection.InjectionDetector;
import dev.cairn.search.Hit;
import dev.cairn.search.Leg;
import dev.cairn.search.ReminderHits;
import dev.cairn.search.ReminderQuery;
import dev.cairn.search.ResultBudget;
import dev.cairn.search.SearchQuery;
import dev.cairn.search.index.ActiveEmbedder;
import dev.cairn.search.surface.ActionRelevance;
import dev.cairn.search.surface.ActionSentenceDetector;
import dev.cairn.store.index.IndexView;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds candidates for reminders: memories to show an agent, unasked, because they bear on what it is about to do. */
@Singleton
public class ReminderReader {
    /** The kinds of memory that an action can violate. A fact may be related to an action, but cannot be violated. */
    private static final Set<Kind> RULE_KINDS =
            Stream.of(Kind.values()).filter(Kind::isRule).collect(Collectors.toSet());

    /**
     * An "action" is a sentence that asks for or announces something to be done. Only this many at each end of a
     * message are searched for, since the middle is usually pasted material.
     */
    private static final int ACTIONS_AT_EACH_END = 3;

    /** Only this much text is embedded, because the vector of a longer text is too vague. */
    private static final int TEXT_CHARS = 600;

    private static final int HITS_FOR_MESSAGE = 8;
    private static final int HITS_FOR_CUE = 3;
    private static final int HOPS = 3;

    /**
     * The most memories that {@link #widely} returns. An LLM then chooses among them, and a small model cannot reliably
     * judge more in one call.
     */
    private static final int CANDIDATES = 16;

    /**
     * A memory is dropped if it scores more than this below the best one, since it is usually on a different subject.
     */
    private static final double NEAR_BEST = 0.1;

    private record ScoredMemory(Hit.OfMemory memory, double strength) {}

    private final Searcher searcher;
    private final ActiveEmbedder embedder;

    ReminderReader(Searcher searcher, ActiveEmbedder embedder) {
        this.searcher = searcher;
        this.embedder = embedder;
    }

    /**
     * Finds the constraints, decisions and preferences that are strongly related to the action that the message asks
     * for.
     */
    public ReminderHits byRule(Visibility visibility, ReminderQuery query) {
        List<String> actions = atEnds(ActionSentenceDetector.actions(
                ActionSentenceDetector.isGoAhead(query.message()) ? query.previous() : query.message()));
        if (actions.isEmpty()) {
            return new ReminderHits(List.of());
        }
        IndexView view = searcher.view(visibility, query.scope(), true);
        boolean knownScale = embedder.of(view.model()).flatMap(Embedder::floor).isPresent();
        return new ReminderHits(distinct(actions.stream()
                        .flatMap(action ->
                                strongest(visibility, view, query, Sentences.head(action, TEXT_CHARS), knownScale))
                        .sorted(Comparator.comparingDouble(ScoredMemory::strength)
                                .reversed())
                        .map(ScoredMemory::memory))
                .toList());
    }

    /**
     * Collects memories for an LLM to choose reminders from. It searches for the message and for each cue (an extra
     * search phrase). While time remains, it also searches for the texts of the best memories found so far.
     */
    public ReminderHits widely(Visibility visibility, ReminderQuery.Widened widened) {
        ReminderQuery query = widened.query();
        Instant end = Instant.now().plus(widened.within());
        IndexView view = searcher.view(visibility, query.scope(), true);
        List<List<Hit.OfMemory>> found = new ArrayList<>();
        found.add(find(visibility, view, search(query, query.message(), HITS_FOR_MESSAGE)));
        Consumer<String> searchIfInTime = text -> {
            if (Instant.now().isBefore(end)) {
                found.add(find(visibility, view, search(query, text, HITS_FOR_CUE)));
            }
        };
        if (!query.previous().isEmpty()) {
            searchIfInTime.accept(Sentences.head(query.previous(), TEXT_CHARS / 2) + "\n" + query.message());
        }
        widened.cues().forEach(searchIfInTime);
        bestOfEach(found).limit(HOPS).map(Hit.OfMemory::text).toList().forEach(searchIfInTime);
        return new ReminderHits(bestOfEach(found).limit(CANDIDATES).toList());
    }

    private Stream<ScoredMemory> strongest(
            Visibility visibility, IndexView view, ReminderQuery query, String action, boolean knownScale) {
        SearchQuery search =
                search(query, action, HITS_FOR_MESSAGE).ofKinds(RULE_KINDS).by(knownScale ? Leg.DENSE : Leg.LEXICAL);
        List<ScoredMemory> weighed = find(visibility, view, search).stream()
                .filter(memory -> !memory.origin().isUntrusted())
                .map(memory -> new ScoredMemory(
                        memory,
                        ActionRelevance.of(
                                action,
                                Sentences.head(memory.text(), ReminderHits.TEXT_CHARS),
                                knownScale ? OptionalDouble.of(memory.score()) : OptionalDouble.empty())))
                .toList();
        double best = weighed.stream().mapToDouble(ScoredMemory::strength).max().orElse(0);
        return weighed.stream().filter(each -> each.strength() >= Math.max(ActionRelevance.STRONG, best - NEAR_BEST));
    }

    private List<Hit.OfMemory> find(Visibility visibility, IndexView view, SearchQuery search) {
        return searcher.replay(visibility, view, search).memories().stream()
                .filter(memory -> Confidence.nearest(memory.confidence()) != Confidence.LOW)
                .filter(memory -> InjectionDetector.find(memory.text()).isEmpty())
                .toList();
    }

    private static SearchQuery search(ReminderQuery query, String text, int hits) {
        return SearchQuery.of(Sentences.head(text, TEXT_CHARS), query.scope(), ResultBudget.ofMemories(hits, 0))
                .forInjection();
    }

    /**
     * Interleaves the results: the first hit of every search, then the second, so that no search crowds out another.
     */
    private static Stream<Hit.OfMemory> bestOfEach(List<List<Hit.OfMemory>> found) {
        return distinct(IntStream.range(0, HITS_FOR_MESSAGE)
                .boxed()
                .flatMap(rank ->
                        found.stream().flatMap(hits -> hits.stream().skip(rank).limit(1))));
    }

    private static Stream<Hit.OfMemory> distinct(Stream<Hit.OfMemory> memories) {
        Map<MemoryId, Hit.OfMemory> first = new LinkedHashMap<>();
        memories.forEachOrdered(memory -> first.putIfAbsent(memory.memoryId(), memory));
        return first.values().stream();
    }

    private static List<String> atEnds(List<String> actions) {
        return IntStream.range(0, actions.size())
                .filter(index -> index < ACTIONS_AT_EACH_END || index >= actions.size() - ACTIONS_AT_EACH_END)
                .mapToObj(actions::get)
                .toList();
    }
}
