package dev.cairn.domain.items;

import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.Space;
import dev.cairn.core.identity.Visibility;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs one request's list of operations on items (JSON values that programs store under a namespace and a key). The
 * reads see the state before any of that request's writes.
 */
@Singleton
public class ItemService {
    private final ItemReader reader;
    private final ItemWriter writer;

    ItemService(ItemReader reader, ItemWriter writer) {
        this.reader = reader;
        this.writer = writer;
    }

    /**
     * Validates the operations and runs the reads. Any writes are passed as one Runnable to {@code inTransaction},
     * which must run it in a transaction.
     */
    public ItemReader.ItemResults run(
            Caller caller, @Nullable String spaceName, List<ItemOperation> sent, Consumer<Runnable> inTransaction) {
        List<ItemOperation> operations = ItemOperation.checked(sent);
        List<ItemOperation> changes =
                operations.stream().filter(ItemOperation::writes).toList();
        Space space = changes.isEmpty() ? caller.readable(spaceName) : caller.writable(spaceName);
        Runnable write = writer.prepare(space, changes);
        ItemReader.ItemResults results = reader.read(Visibility.of(space), operations);
        if (!changes.isEmpty()) {
            inTransaction.accept(write);
        }
        return results;
    }
}
