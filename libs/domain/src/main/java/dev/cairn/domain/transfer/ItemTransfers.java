package dev.cairn.domain.transfer;

import dev.cairn.domain.spi.ItemTransfer;
import dev.cairn.formats.export.ExportItem;
import io.quarkus.arc.All;
import jakarta.inject.Singleton;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/** Finds each type of item's {@link ItemTransfer} among the capabilities. */
@Singleton
class ItemTransfers {
    private final Map<Class<?>, ItemTransfer<?>> byType;

    ItemTransfers(@All List<ItemTransfer<?>> transfers) {
        byType = transfers.stream().collect(Collectors.toMap(ItemTransfer::type, transfer -> transfer));
    }

    public Collection<ItemTransfer<?>> all() {
        return byType.values();
    }

    public ItemTransfer<?> of(Class<? extends ExportItem> type) {
        return Objects.requireNonNull(byType.get(type));
    }

    ExportItem clean(ExportItem item) {
        return clean(of(item.getClass()), item);
    }

    private static <T extends ExportItem> T clean(ItemTransfer<T> transfer, ExportItem item) {
        return transfer.clean(transfer.type().cast(item));
    }
}
