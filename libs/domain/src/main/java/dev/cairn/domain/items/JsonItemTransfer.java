package dev.cairn.domain.items;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.cairn.core.item.Item;
import dev.cairn.core.item.ItemValue;
import dev.cairn.core.json.Json;
import dev.cairn.core.redact.Redactor;
import dev.cairn.domain.spi.ExportRequest;
import dev.cairn.domain.spi.ImportStepContext;
import dev.cairn.domain.spi.ItemTransfer;
import dev.cairn.domain.spi.TablePager;
import dev.cairn.formats.export.ExportItem;
import dev.cairn.formats.export.ValueItem;
import dev.cairn.store.Database;
import dev.cairn.store.SqlTypes;
import dev.cairn.store.item.ItemRepository;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Exports and imports the JSON values that programs store under a namespace and a key, which are called items. An
 * imported item is skipped if the space has a newer value under its key.
 */
@Singleton
class JsonItemTransfer implements ItemTransfer<ValueItem> {
    /** The number of items that an export reads at a time. It is small because one value may be a mebibyte. */
    private static final int PAGE_ROWS = 8;

    private final ItemRepository items;
    private final Redactor redactor;
    private final Database database;
    private final ItemWriter writer;

    JsonItemTransfer(ItemRepository items, Redactor redactor, Database database, ItemWriter writer) {
        this.writer = writer;
        this.database = database;
        this.items = items;
        this.redactor = redactor;
    }

    @Override
    public Outcome apply(ValueItem item, ImportStepContext step) {
        Optional<Instant> held =
                items.find(step.space(), item.namespace(), item.key()).map(Item::updatedAt);
        return step.replace(
                held,
                item.updatedAt(),
                () -> {
                    items.put(
                            step.scopeRef(item.scope()),
                            new ItemRepository.Entry(
                                    item.namespace(),
                                    item.key(),
                                    ItemValue.of(TextNode.valueOf(item.value()), true),
                                    item.texts().stream().map(redactor::redact).toList(),
                                    item.ttlSeconds()));
                    setTimes(step.spaceId(), item);
                },
                "value",
                Json.write(item.namespace()),
                item.key(),
                item.updatedAt().toString());
    }

    @Override
    public void export(ExportRequest request, Consumer<ExportItem> out) {
        TablePager.pages(
                database,
                """
                select i.id as position, h.scope, namespace, key, value, texts, ttl_seconds, expires_at, created_at, updated_at
                from items i join shelves h on h.id = i.shelf_id
                where %s and (expires_at is null or expires_at > now())
                """.formatted(request.rows("i")),
                request.owner(),
                PAGE_ROWS,
                SqlTypes.rows(ValueItem.class),
                page -> page.forEach(out));
    }

    private void setTimes(long spaceId, ValueItem item) {
        database.update(
                """
                update items set created_at = ?, updated_at = ?, expires_at = coalesce(cast(? as timestamptz), expires_at)
                where space_id = ? and namespace = cast(? as text[]) and key = ?
                """,
                item.createdAt(),
                item.updatedAt(),
                item.expiresAt(),
                spaceId,
                item.namespace().toArray(String[]::new),
                item.key());
    }

    @Override
    public ValueItem clean(ValueItem item) {
        return writer.checked(item);
    }
}
