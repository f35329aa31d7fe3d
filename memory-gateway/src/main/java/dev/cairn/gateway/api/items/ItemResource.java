package dev.cairn.gateway.api.items;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.identity.Space;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.item.Item;
import dev.cairn.domain.items.ItemOperation;
import dev.cairn.domain.items.ItemReader;
import dev.cairn.domain.items.ItemWriter;
import dev.cairn.gateway.http.RestCall;
import dev.cairn.store.Limits;
import dev.cairn.store.item.ItemRepository;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotNull;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jspecify.annotations.Nullable;

@Path("/api/v1/items")
public class ItemResource {
    private static final int MAX_OPERATIONS = 1_000;

    public record ItemBatch(
            @Nullable String space, @Nullable List<@Nullable ItemOperation> ops) {}

    /** A get has one item or none, a search has items, a listing has namespaces, and a write has neither. */
    public record ItemResult(
            @Nullable List<Item> items, @Nullable List<List<String>> namespaces) {}

    public record ItemResults(List<ItemResult> results) {}

    private final RestCall call;
    private final ItemRepository items;
    private final ItemReader reads;
    private final ItemWriter writes;
    private final Limits limits;

    ItemResource(RestCall call, ItemRepository items, ItemReader reads, ItemWriter writes, Limits limits) {
        this.call = call;
        this.items = items;
        this.reads = reads;
        this.writes = writes;
        this.limits = limits;
    }

    @POST
    @Path("/batch")
    @Operation(summary = "Get, put, delete, search and list JSON items; reads see the state before the batch's writes")
    public ItemResults runItemBatch(@NotNull @Valid ItemBatch batch) {
        List<ItemOperation> operations = operations(batch);
        List<ItemOperation> changes =
                operations.stream().filter(ItemOperation::writes).toList();
        String named = call.space(batch.space());
        Space space = changes.isEmpty()
                ? call.caller().readable(named)
                : call.caller().writable(named);
        Runnable write = writes.prepare(space, changes);
        ItemResults results = read(Visibility.of(space), operations);
        if (!changes.isEmpty()) {
            call.once(batch, () -> {
                write.run();
                return Map.of();
            });
        }
        return results;
    }

    private static List<ItemOperation> operations(ItemBatch batch) {
        List<@Nullable ItemOperation> sent = batch.ops();
        if (sent == null || sent.stream().anyMatch(Objects::isNull)) {
            throw CairnException.invalid("missing_field", "ops must be a list of objects, each with an op.");
        }
        if (sent.size() > MAX_OPERATIONS) {
            throw CairnException.tooLarge("too_many_operations", "A batch may have " + MAX_OPERATIONS + " ops.");
        }
        return sent.stream().map(Objects::requireNonNull).toList();
    }

    private ItemResults read(Visibility visibility, List<ItemOperation> operations) {
        Consumer<Item> meter = meter();
        List<ItemResult> results = new ArrayList<>();
        List<Long> touched = new ArrayList<>();
        for (ItemOperation operation : operations) {
            List<Item> found = switch (operation.action()) {
                case GET ->
                    items.find(visibility, operation.labels(), operation.requiredKey()).stream()
                            .peek(meter)
                            .toList();
                case SEARCH -> reads.search(visibility, operation, meter);
                case PUT, DELETE, LIST_NAMESPACES -> null;
            };
            if (found != null && !Boolean.FALSE.equals(operation.refreshTtl())) {
                found.forEach(item -> touched.add(item.id()));
            }
            boolean lists = operation.action() == ItemOperation.Action.LIST_NAMESPACES;
            results.add(new ItemResult(found, lists ? reads.namespaces(visibility, operation) : null));
        }
        items.refresh(touched);
        return new ItemResults(results);
    }

    /** A reply may be as large as a request. */
    private Consumer<Item> meter() {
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
