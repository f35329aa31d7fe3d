package dev.cairn.domain.erasure;

import dev.cairn.domain.requests.Arg;
import jakarta.validation.constraints.Size;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What to erase, as sent to the REST API or the MCP tool. At least one of the lists, the description or
 * {@code everything} must be given.
 */
public record ErasureRequest(
        @Arg("Only this scope. Default: all.") @Nullable String scope,

        @Arg("Only this space. Default: the user's own words.") @Nullable
        String space,

        @Arg("Exact words to erase wherever they stand, in any letter case.") @Nullable
        List<@Nullable String> phrases,

        @Arg("Ids or keys of memories.") @Nullable List<@Nullable String> memoryIds,
        @Arg("Whole conversations.") @Nullable List<@Nullable String> sessionIds,

        @Arg("Their source, if several have the id.") @Nullable
        String source,

        @Arg("Ids of the candidates that the user confirmed.") @Nullable
        List<@Nullable String> candidateIds,

        @Arg("What to forget, if the exact words are not known.") @Size(max = 2_000) @Nullable
        String description,

        @Arg("Only show what would go.") @Nullable Boolean dryRun,

        @Arg("All that the scope holds. For a person.") @Nullable
        Boolean everything) {}
