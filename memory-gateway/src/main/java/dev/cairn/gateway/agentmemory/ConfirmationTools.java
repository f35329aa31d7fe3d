package dev.cairn.gateway.agentmemory;

import dev.cairn.core.text.PageRequest;
import dev.cairn.domain.requests.Arg;
import dev.cairn.domain.workingmemory.ConfirmationService;
import dev.cairn.gateway.mcp.Tool;
import dev.cairn.gateway.mcp.ToolProvider;
import jakarta.inject.Singleton;
import java.util.List;
import org.jspecify.annotations.Nullable;

@Singleton
class ConfirmationTools implements ToolProvider {
    record Listing(
            @Arg("pending (the default), or resolved to read the answers.") @Nullable
            String status,

            @Arg("One scope. Default: all.") @Nullable String scope,

            @Arg("The next_cursor of the page before.") @Nullable
            String cursor) {}

    record Resolve(
            @Arg("The item's id, such as cf-0123456789ab.") String confirmationId,
            @Arg("approve, reject or modify.") String decision,

            @Arg("The user's words; for modify, what to do instead.") @Nullable
            String reply) {}

    private final ConfirmationService confirmationService;

    ConfirmationTools(ConfirmationService confirmationService) {
        this.confirmationService = confirmationService;
    }

    @Override
    public List<Tool<?>> tools() {
        return List.of(
                Tool.writing(
                        "memory_confirm_enqueue",
                        "Park a decision that needs the user while they are away, then go on with what does not depend on it.",
                        ConfirmationService.ParkDecision.class,
                        (caller, park) -> confirmationService.park(caller, park.space(), park)),
                Tool.reading(
                        "memory_confirm_list",
                        "The parked decisions that wait for the user, oldest first.",
                        Listing.class,
                        (caller, list) -> confirmationService.list(
                                caller.visibility(),
                                list.scope(),
                                list.status(),
                                PageRequest.parse(list.cursor(), null))),
                Tool.writing(
                        "memory_confirm_resolve",
                        "Record the user's answer to a parked decision. Never answer in their place.",
                        Resolve.class,
                        (caller, answer) -> confirmationService.resolve(
                                caller, answer.confirmationId(), answer.decision(), answer.reply())));
    }
}
