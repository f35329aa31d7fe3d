package dev.cairn.memory.erase;

import dev.cairn.core.memory.MemoryId;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.text.Labelled;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What an erasure did, or would do. As a job's result it holds no words: its items get theirs when they are shown.
 *
 * @param verified whether a second scan of everything in reach found nothing left
 * @param counts what went, or would go
 * @param matches the first of what a dry run would take
 * @param candidates what a description may mean, for a person to confirm
 * @param remaining what the second scan still found
 * @param namesKept how many ids and names hold a phrase, by column; they outlive an erasure
 * @param uncoveredColumns columns of the database that no erasure knows how to search
 */
public record Receipt(
        Status status,
        boolean dryRun,
        boolean verified,
        Map<String, Integer> counts,
        List<MemoryId> memoryIds,
        List<Item> matches,
        List<Item> candidates,
        Map<String, Integer> remaining,
        Map<String, Integer> namesKept,
        List<String> uncoveredColumns,
        List<String> notReached,
        @Nullable String note) {

    static final List<String> NOT_REACHED = List.of(
            "Teammates' own spaces and working memory, and spaces that you can only read.",
            "The agent hosts' own logs, and whatever an agent still has in its context.",
            "What was sent to the LLM or embedding provider, or to a webhook.",
            "Backups and exports made earlier.",
            "PostgreSQL's files, until an admin runs `cairn forget --compact`.");

    /** How the request ended. */
    public enum Status implements Labelled {
        ERASED,
        DRY_RUN,
        NEEDS_CONFIRMATION,
        NOTHING_FOUND
    }

    /** A memory, or words of a turn with some of what stands around them. */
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

    public Receipt showing(Function<List<Item>, List<Item>> words) {
        return new Receipt(
                status,
                dryRun,
                verified,
                counts,
                memoryIds,
                words.apply(matches),
                words.apply(candidates),
                remaining,
                namesKept,
                uncoveredColumns,
                notReached,
                note);
    }
}
