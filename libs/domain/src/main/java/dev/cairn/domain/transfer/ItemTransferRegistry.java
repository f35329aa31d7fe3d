package dev.cairn.domain.transfer;

import dev.cairn.domain.spi.ItemTransfer;
import dev.cairn.formats.export.ExportItem;
import io.quarkus.arc.All;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** Finds the {@code ItemTransfer} for each type of item. */
@Singleton
class ItemTransferRegistry {
    private final Map<Class<?>, ItemTransfer<?>> byType;

    ItemTransferRegistry(@All List<ItemTransfer<?>> transfers) {
        byType = transfers.stream().collect(Collectors.toMap(ItemTransfer::type, transfer -> transfer));
    }

    @SuppressWarnings("unchecked")
    ItemTransfer<ExportItem> of(Class<? extends ExportItem> type) {
        return (ItemTransfer<ExportItem>) Objects.requireNonNull(byType.get(type));
    }
}
