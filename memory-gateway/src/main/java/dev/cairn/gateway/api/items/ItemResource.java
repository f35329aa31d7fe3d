package dev.cairn.gateway.api.items;

import dev.cairn.core.identity.Space;
import dev.cairn.core.identity.Visibility;
import dev.cairn.domain.items.ItemOperation;
import dev.cairn.domain.items.ItemReader;
import dev.cairn.domain.items.ItemReader.ItemResults;
import dev.cairn.domain.items.ItemWriter;
import dev.cairn.gateway.http.RestCall;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotNull;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import java.util.List;
import java.util.Map;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jspecify.annotations.Nullable;

@Path("/api/v1/items")
public class ItemResource {

    public record ItemBatch(
            @Nullable String space,

            @NotNull
            List<@NotNull(message = "must be a list of objects, each with an op.") @Valid ItemOperation> ops) {}

    private final RestCall call;
    private final ItemReader reads;
    private final ItemWriter writes;

    ItemResource(RestCall call, ItemReader reads, ItemWriter writes) {
        this.call = call;
        this.reads = reads;
        this.writes = writes;
    }

    @POST
    @Path("/batch")
    @Operation(summary = "Get, put, delete, search and list JSON items; reads see the state before the batch's writes")
    public ItemResults runItemBatch(@NotNull @Valid ItemBatch batch) {
        List<ItemOperation> operations = ItemOperation.checked(batch.ops());
        List<ItemOperation> changes =
                operations.stream().filter(ItemOperation::writes).toList();
        String named = call.space(batch.space());
        Space space = changes.isEmpty()
                ? call.caller().readable(named)
                : call.caller().writable(named);
        Runnable write = writes.prepare(space, changes);
        ItemResults results = reads.read(Visibility.of(space), operations);
        if (!changes.isEmpty()) {
            call.once(batch, () -> {
                write.run();
                return Map.of();
            });
        }
        return results;
    }
}
