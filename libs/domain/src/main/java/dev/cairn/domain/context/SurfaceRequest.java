package dev.cairn.domain.context;

import dev.cairn.domain.identity.TimeZoneService;
import dev.cairn.domain.requests.Arg;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The request of the {@code memory_surface} tool and of its REST route. */
public record SurfaceRequest(
        @Arg("The user's latest message.") String message,

        @Arg("repo:<name>, agent:<name> or global (the default). global is always included.") @Nullable
        String scope,

        @Arg("The turns before it, oldest first.") @Nullable List<@Nullable String> recentTurns,
        @Arg("Today, as an ISO date.") @Nullable String date,

        @Arg("The conversation's id, so that nothing is brought up twice in it.") @Nullable
        String sessionId,

        @Arg("Answer at once, without the LLM.") @Nullable Boolean rulesOnly,
        @Arg("One space. Default: all of yours.") @Nullable String space,
        @Arg(TimeZoneService.ARGUMENT) @Nullable String timezone) {}
