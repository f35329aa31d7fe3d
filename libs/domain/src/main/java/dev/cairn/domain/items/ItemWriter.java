package dev.cairn.domain.items;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.identity.Space;
import dev.cairn.core.item.ItemValue;
import dev.cairn.core.json.Json;
import dev.cairn.core.redact.Redacted;
import dev.cairn.core.redact.Redactor;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.scope.ScopeRef;
import dev.cairn.core.text.CleanText;
import dev.cairn.core.text.Sentences;
import dev.cairn.formats.export.ValueItem;
import dev.cairn.store.RequestLimits;
import dev.cairn.store.item.ItemRepository;
import dev.cairn.store.space.ScopeRepository;
import jakarta.inject.Singleton;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks and applies one request's puts and deletes of items (JSON values stored under a namespace and a key). */
@Singleton
public class ItemWriter {
    /** The longest namespace and key together. They share an index, and PostgreSQL limits the size of an index row. */
    private static final int NAME_BYTES = 2_000;

    private static final int LABELS = 32;
    private static final int TEXTS = 256;

    /** The length to which each text that an item is indexed by is cut, since an embedding model reads no further. */
    private static final int TEXT_CHARS = 4_000;

    private static final double MAX_TTL_SECONDS = 100 * 365.25 * 86_400;

    private final ItemRepository items;
    private final ScopeRepository scopes;
    private final Redactor redactor;
    private final RequestLimits limits;

    ItemWriter(ItemRepository items, ScopeRepository scopes, Redactor redactor, RequestLimits limits) {
        this.items = items;
        this.scopes = scopes;
        this.redactor = redactor;
        this.limits = limits;
    }

    /**
     * Validates every write, and returns a Runnable that applies them and needs a transaction. If a key is written
     * twice, the last write wins.
     */
    public Runnable prepare(Space space, List<ItemOperation> writes) {
        // The writes are sorted by namespace and key, so that two requests lock rows in the same order and cannot
        // deadlock.
        SortedMap<String, Runnable> steps = new TreeMap<>();
        Map<Scope, ScopeRef> opened = new HashMap<>();
        for (ItemOperation write : writes) {
            List<String> namespace = write.labels();
            String key = write.requiredKey();
            String name = String.join("\0", namespace) + "\0\0" + key;
            if (write.action() == ItemOperation.Action.DELETE) {
                steps.put(name, () -> items.delete(space.id(), namespace, key));
            } else {
                checkName(namespace, key, name);
                Scope scope = Scope.orGlobal(write.scope());
                ItemRepository.Entry entry = entry(write);
                steps.put(
                        name,
                        () -> items.put(opened.computeIfAbsent(scope, first -> scopes.open(space.id(), first)), entry));
            }
        }
        return () -> steps.values().forEach(Runnable::run);
    }

    /** Validates an imported item with the same limits as for a put, and redacts any secret in its value. */
    public ValueItem checked(ValueItem item) {
        ObjectNode sent = Json.MAPPER.valueToTree(item);
        ItemOperation put = Json.read(sent.put("redact", true), ItemOperation.class);
        String name = String.join("\1", put.labels()) + "\1\1" + item.key();
        if (!CleanText.of(name).equals(name)) {
            throw CairnException.invalid("invalid_namespace", "A label or the key holds a NUL, or half a character.");
        }
        checkName(put.labels(), item.key(), name);
        ItemRepository.Entry entry = entry(put);
        return new ValueItem(
                item.scope(),
                entry.namespace(),
                entry.key(),
                entry.value().json(),
                entry.texts().stream().map(Redacted::text).toList(),
                entry.ttlSeconds(),
                item.expiresAt(),
                item.createdAt(),
                item.updatedAt());
    }

    private static void checkName(List<String> namespace, String key, String whole) {
        if (namespace.isEmpty() || namespace.size() > LABELS || bytes(whole) > NAME_BYTES) {
            throw CairnException.invalid(
                    "invalid_namespace",
                    "A namespace has 1 to " + LABELS + " labels, and with the key at most " + NAME_BYTES + " bytes.");
        }
        namespace.forEach(label -> ItemValue.requireNoSecret("A namespace's label", label));
        ItemValue.requireNoSecret("key", key);
    }

    private ItemRepository.Entry entry(ItemOperation put) {
        ItemValue value = ItemValue.of(put.value(), Boolean.TRUE.equals(put.redact()));
        if (bytes(value.json()) > limits.itemBytes()) {
            throw CairnException.tooLarge(
                    "item_too_large", "A value may have " + limits.itemBytes() + " bytes (CAIRN_LIMITS_ITEM_BYTES).");
        }
        Double ttl = put.ttlSeconds();
        if (ttl != null && (ttl.isNaN() || ttl < 0 || ttl > MAX_TTL_SECONDS)) {
            throw CairnException.invalid("invalid_field", "ttl_seconds must be from 0 to a hundred years.");
        }
        return new ItemRepository.Entry(put.labels(), put.requiredKey(), value, texts(put, value), ttl);
    }

    private List<Redacted> texts(ItemOperation put, ItemValue value) {
        List<@Nullable String> given = put.texts();
        if (given != null && given.size() > TEXTS) {
            throw CairnException.tooLarge("too_many_texts", "An item may be indexed by " + TEXTS + " texts.");
        }
        // The value's JSON is indexed if the caller gave no list of texts. It also replaces the caller's texts if a
        // secret was redacted from the value, because they may repeat the secret without the field name that gave it
        // away.
        Stream<String> texts = given == null || (value.wasRedacted() && !given.isEmpty())
                ? Stream.of(value.json())
                : given.stream().filter(Objects::nonNull);
        return texts.filter(text -> !text.isBlank())
                .map(text ->
                        redactor.redact(Sentences.head(redactor.redact(text).text(), TEXT_CHARS)))
                .toList();
    }

    private static int bytes(String text) {
        return text.getBytes(StandardCharsets.UTF_8).length;
    }
}
