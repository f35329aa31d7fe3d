package dev.cairn.domain.context;

import dev.cairn.core.archive.Turn;
import dev.cairn.core.memory.Evidence;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.text.Labelled;
import dev.cairn.domain.tasks.Task;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What an agent would be told at the start of a session, sorted for a person to read.
 *
 * @param block the text that the agent gets
 * @param held whether the review gate holds everything back
 * @param todos the unfinished entries of working memory
 */
public record ProjectBrief(
        Scope scope,
        String block,
        boolean held,
        List<BriefGroup> groups,
        List<Task> tasks,
        List<String> todos,
        List<Turn> lastSession) {
    /** Marks a memory that was confirmed from an open item, so that it stays among the open items. */
    static final String OPEN_TAG = "open-item";

    public enum BriefHeading implements Labelled {
        OPEN,
        DECISIONS,
        RULES,
        FACTS,
        /** Quotes that may not matter. */
        OTHER
    }

    public record BriefGroup(BriefHeading heading, List<BriefEntry> entries) {
        public boolean isMain() {
            return heading != BriefHeading.FACTS && heading != BriefHeading.OTHER;
        }
    }

    /**
     * A memory, or a sentence of the user's that nobody has saved yet.
     *
     * @param id the id of the memory or of the statement
     * @param turn the turn that a statement is in, without its text
     * @param before what the memory said until it changed
     */
    public record BriefEntry(
            String id,
            BriefHeading heading,
            String text,
            Instant at,
            @Nullable Memory memory,
            @Nullable Turn turn,
            List<Evidence> quotes,
            @Nullable String before) {}

    /** Tasks and todos count as open items. */
    public int count(BriefGroup group) {
        return group.entries().size() + (group.heading() == BriefHeading.OPEN ? tasks.size() + todos.size() : 0);
    }

    public boolean isEmpty() {
        return groups.isEmpty() && lastSession.isEmpty();
    }
}
