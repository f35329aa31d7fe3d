package dev.cairn.domain.erasure;

import dev.cairn.core.memory.MemoryId;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.text.Labelled;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/**
 * What an erasure did, or would do. As a job's result it holds no words: its items get theirs when they are shown.
 *
 * @param dryRun whether it only shows what would go: as asked, or because a person must confirm it
 * @param verified whether a second scan of everything in reach found nothing left, and no near form
 * @param counts what went, or would go
 * @param matches the first of what a dry run would take
 * @param candidates what a description may mean, and near forms of the phrases, for a person to confirm
 * @param remaining what the second scan still found
 * @param elsewhere what still matches out of reach, by the name of its space
 * @param forgetRequestId the request under which an agent's erasure waits for a person
 * @param namesKept how many ids and names hold a phrase, by column; they outlive an erasure
 * @param uncoveredColumns columns of the database that no erasure knows how to search
 */
public record ErasureReceipt(
        Status status,
        boolean dryRun,
        boolean verified,
        Map<String, Integer> counts,
        List<MemoryId> memoryIds,
        List<Item> matches,
        List<Item> candidates,
        Map<String, Integer> remaining,
        Map<String, Map<String, Integer>> elsewhere,
        @Nullable Long forgetRequestId,
        Map<String, Integer> namesKept,
        List<String> uncoveredColumns,
        List<String> notReached,
        @Nullable String note) {

    static final List<String> NOT_REACHED = List.of(
            "Teammates' words in a space that you did not name, their own spaces and working memory, and spaces that you can only read.",
            "The agent hosts' own logs, and whatever an agent still has in its context.",
            "What was sent to the LLM or embedding provider, or to a webhook.",
            "Backups and exports made earlier.",
            "PostgreSQL's files, until an admin runs `cairn forget --compact`.");

    public ErasureReceipt {
        elsewhere = Objects.requireNonNullElse(elsewhere, Map.of());
    }

    /** How the request ended. */
    @Schema(name = "ErasureStatus")
    public enum Status implements Labelled {
        ERASED,
        DRY_RUN,
        NEEDS_CONFIRMATION,
        NOTHING_FOUND
    }

    /** A memory, or words of a turn with some of what stands around them. */
    @Schema(name = "ErasureItem")
    public record Item(
            String id,
            @Nullable String type,
            @Nullable String text,
            @Nullable String context,
            @Nullable MemoryId memoryId,
            @Nullable String sessionId,
            @Nullable Integer line,
            @Nullable Scope scope,
            @Nullable String space) {

        static Item of(String id) {
            return new Item(id, null, null, null, null, null, null, null, null);
        }
    }

    public ErasureReceipt showing(Function<List<Item>, List<Item>> words) {
        return new ErasureReceipt(
                status,
                dryRun,
                verified,
                counts,
                memoryIds,
                words.apply(matches),
                words.apply(candidates),
                remaining,
                elsewhere,
                forgetRequestId,
                namesKept,
                uncoveredColumns,
                notReached,
                note);
    }

    /** Whether it is a preview with something in it to confirm. */
    public boolean awaitsConfirmation() {
        return dryRun && (!candidates.isEmpty() || counts.values().stream().anyMatch(count -> count > 0));
    }

    public ErasureReceipt waitingAs(long requestId) {
        return new ErasureReceipt(
                status,
                dryRun,
                verified,
                counts,
                memoryIds,
                matches,
                candidates,
                remaining,
                elsewhere,
                requestId,
                namesKept,
                uncoveredColumns,
                notReached,
                note);
    }
}
