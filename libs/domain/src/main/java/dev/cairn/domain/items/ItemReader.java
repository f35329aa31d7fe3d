package dev.cairn.domain.items;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.item.Item;
import dev.cairn.core.json.Json;
import dev.cairn.core.text.Sentences;
import dev.cairn.search.Retrieval;
import dev.cairn.search.item.ItemRanker;
import dev.cairn.store.RequestLimits;
import dev.cairn.store.item.ItemRepository;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gets and searches items (JSON values that programs store under a namespace and a key), and lists their namespaces.
 */
@Singleton
public class ItemReader {
    private static final int SEARCH_LIMIT = 10;
    private static final int LIST_LIMIT = 100;

    /**
     * The number of items that are loaded at a time while a filter is applied. It is small because each may be a
     * mebibyte.
     */
    private static final int CHUNK = 10;

    private final ItemRepository items;
    private final Retrieval retrieval;
    private final RequestLimits limits;

    ItemReader(ItemRepository items, Retrieval retrieval, RequestLimits limits) {
        this.items = items;
        this.retrieval = retrieval;
        this.limits = limits;
    }

    /**
     * Runs a search operation. {@code sizeCheck} is called for each result, and throws if the reply grows too large.
     */
    private List<Item> search(Visibility visibility, ItemOperation search, Consumer<Item> sizeCheck) {
        int limit = Objects.requireNonNullElse(search.limit(), SEARCH_LIMIT);
        int toSkip = Objects.requireNonNullElse(search.offset(), 0);
        JsonNode filter = search.filter();
        Predicate<JsonNode> wanted = filter == null || filter.isNull() ? null : ItemFilter.of(filter);
        Map<Long, @Nullable Double> scores = ordered(visibility, search);
        List<Long> ids =
                scores.keySet().stream().skip(wanted == null ? toSkip : 0).toList();
        toSkip = wanted == null ? 0 : toSkip;
        List<Item> found = new ArrayList<>();
        for (int start = 0; start < ids.size() && found.size() < limit; start += CHUNK) {
            for (Item item : items.withIds(visibility, ids.subList(start, Math.min(ids.size(), start + CHUNK)))) {
                boolean fits = found.size() < limit
                        && (wanted == null || wanted.test(Json.read(item.value(), JsonNode.class)));
                if (fits && toSkip > 0) {
                    toSkip--;
                } else if (fits) {
                    sizeCheck.accept(item);
                    found.add(item.scored(scores.get(item.id())));
                }
            }
        }
        return found;
    }

    private List<List<String>> namespaces(Visibility visibility, ItemOperation list) {
        List<NamespacePattern> patterns = Stream.ofNullable(list.match())
                .flatMap(List::stream)
                .filter(Objects::nonNull)
                .flatMap(match -> Stream.of(
                        new NamespacePattern(ItemOperation.labels(match.prefix()), false),
                        new NamespacePattern(ItemOperation.labels(match.suffix()), true)))
                .toList();
        int depth = Objects.requireNonNullElse(list.maxDepth(), Integer.MAX_VALUE);
        return items.namespaces(visibility).stream()
                .filter(namespace -> patterns.stream().allMatch(pattern -> pattern.matches(namespace)))
                .map(namespace -> namespace.subList(0, Math.min(depth, namespace.size())))
                .distinct()
                .skip(Objects.requireNonNullElse(list.offset(), 0))
                .limit(Objects.requireNonNullElse(list.limit(), LIST_LIMIT))
                .toList();
    }

    /**
     * Returns the ids of the items in result order, with their scores. A long query is truncated and not refused, since
     * LangGraph programs often search with the user's whole message.
     */
    private Map<Long, @Nullable Double> ordered(Visibility visibility, ItemOperation search) {
        Map<Long, @Nullable Double> scores = new LinkedHashMap<>();
        String query = search.query();
        if (query == null || query.isBlank()) {
            items.idsBelow(visibility, search.labels()).forEach(id -> scores.put(id, null));
        } else {
            retrieval
                    .items(
                            visibility,
                            new ItemRanker.Query(search.labels(), Sentences.head(query, limits.queryChars())))
                    .items()
                    .forEach(item -> scores.put(item.id(), item.score()));
        }
        return scores;
    }

    /**
     * The result of one operation. A get or a search returns items, a listing returns namespaces, and a write returns
     * neither.
     */
    public record ItemResult(
            @Nullable List<Item> items, @Nullable List<List<String>> namespaces) {}

    public record ItemResults(List<ItemResult> results) {}

    public ItemResults read(Visibility visibility, List<ItemOperation> operations) {
        Consumer<Item> sizeCheck = sizeCheck();
        List<ItemResult> results = new ArrayList<>();
        List<Long> touched = new ArrayList<>();
        for (ItemOperation operation : operations) {
            List<Item> found = switch (operation.action()) {
                case GET ->
                    items.find(visibility, operation.labels(), operation.requiredKey()).stream()
                            .peek(sizeCheck)
                            .toList();
                case SEARCH -> search(visibility, operation, sizeCheck);
                case PUT, DELETE, LIST_NAMESPACES -> null;
            };
            if (found != null && !Boolean.FALSE.equals(operation.refreshTtl())) {
                found.forEach(item -> touched.add(item.id()));
            }
            boolean lists = operation.action() == ItemOperation.Action.LIST_NAMESPACES;
            results.add(new ItemResult(found, lists ? namespaces(visibility, operation) : null));
        }
        items.refresh(touched);
        return new ItemResults(results);
    }

    /**
     * Returns a check that adds up the size of the items found, and throws when the reply would be larger than a
     * request may be.
     */
    private Consumer<Item> sizeCheck() {
        AtomicLong chars = new AtomicLong();
        return item -> {
            if (chars.addAndGet(item.value().length()) > limits.bodyBytes()) {
                throw CairnException.tooLarge(
                        "reply_too_large",
                        "The items found are over " + limits.bodyBytes()
                                + " bytes (CAIRN_LIMITS_BODY_BYTES). Ask for fewer at a time.");
            }
        };
    }
}
