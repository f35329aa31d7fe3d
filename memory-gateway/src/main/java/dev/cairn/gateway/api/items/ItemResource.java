package dev.cairn.gateway.api.items;

import dev.cairn.domain.items.ItemOperation;
import dev.cairn.domain.items.ItemReader.ItemResults;
import dev.cairn.domain.items.ItemService;
import dev.cairn.gateway.http.ApiRequest;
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

    private final ApiRequest call;
    private final ItemService items;

    ItemResource(ApiRequest call, ItemService items) {
        this.call = call;
        this.items = items;
    }

    @POST
    @Path("/batch")
    @Operation(summary = "Get, put, delete, search and list JSON items; reads see the state before the batch's writes")
    public ItemResults runItemBatch(@NotNull @Valid ItemBatch batch) {
        return items.run(
                call.caller(),
                call.space(batch.space()),
                batch.ops(),
                write -> call.once(batch, () -> {
                    write.run();
                    return Map.of();
                }));
    }
}
