package dev.cairn.domain.transfer;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.cairn.core.item.Item;
import dev.cairn.core.item.ItemValue;
import dev.cairn.core.json.Json;
import dev.cairn.core.redact.Redactor;
import dev.cairn.formats.export.ValueItem;
import dev.cairn.store.item.ItemRepository;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.Optional;

/** Puts a program's value in place, unless a later one stands there. */
@Singleton
class ValueImporter implements ItemImporter<ValueItem> {
    private final ItemRepository items;
    private final ValueRows rows;
    private final Redactor redactor;

    ValueImporter(ItemRepository items, ValueRows rows, Redactor redactor) {
        this.items = items;
        this.rows = rows;
        this.redactor = redactor;
    }

    @Override
    public Class<ValueItem> type() {
        return ValueItem.class;
    }

    @Override
    public Outcome apply(ValueItem item, ImportStep step) {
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
                    rows.setTimes(step.spaceId(), item);
                },
                "value",
                Json.write(item.namespace()),
                item.key(),
                item.updatedAt().toString());
    }
}
