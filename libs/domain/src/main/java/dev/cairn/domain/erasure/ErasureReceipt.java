package dev.cairn.domain.erasure;

import dev.cairn.core.memory.MemoryId;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.text.Labelled;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/**
 * Reports what an erasure did or would do. Its items are stored as ids only, and {@link ErasureReceiptService} looks up
 * their text when it is shown.
 *
 * @param dryRun whether nothing was erased, because a dry run was asked for or a person must confirm
 * @param verified whether a second scan found neither a match nor a variant of a phrase
 * @param counts how many of each kind of thing were or would be erased
 * @param matches the first things that a dry run would erase
 * @param candidates what a person may also want erased: search hits for a description, and variants of the phrases
 * @param remaining what the second scan still found
 * @param elsewhere the matches that the erasure may not touch, by the name of their space
 * @param forgetRequestId the request under which an agent's erasure waits for a person
 * @param namesKept how many ids and names contain a phrase, by column; an erasure does not change them
 * @param uncoveredColumns the text columns that were not searched, because no {@code ErasureRules} bean names them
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

    @Schema(name = "ErasureStatus")
    public enum Status implements Labelled {
        ERASED,
        DRY_RUN,
        NEEDS_CONFIRMATION,
        NOTHING_FOUND
    }

    /** A memory, or a part of a turn with the text around it. */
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

    ErasureReceipt withItems(UnaryOperator<List<Item>> change) {
        return copy(change, forgetRequestId);
    }

    ErasureReceipt withForgetRequest(long requestId) {
        return copy(items -> items, requestId);
    }

    private ErasureReceipt copy(UnaryOperator<List<Item>> change, @Nullable Long requestId) {
        return new ErasureReceipt(
                status,
                dryRun,
                verified,
                counts,
                memoryIds,
                change.apply(matches),
                change.apply(candidates),
                remaining,
                elsewhere,
                requestId,
                namesKept,
                uncoveredColumns,
                notReached,
                note);
    }

    /** Whether this is a preview that found something to confirm. */
    public boolean awaitsConfirmation() {
        return dryRun && (!candidates.isEmpty() || counts.values().stream().anyMatch(count -> count > 0));
    }
}
