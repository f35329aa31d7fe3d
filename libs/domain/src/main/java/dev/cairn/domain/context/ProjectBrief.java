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
 * The context that an agent would get at the start of a session, sorted under headings for a person to read.
 *
 * @param block the text that the agent gets
 * @param held whether pending reviews block all reads of the scope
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
    /**
     * The tag of a memory that a person saved from an open item (a quoted sentence about something still to do). The
     * tag keeps the memory under the {@code OPEN} heading.
     */
    static final String OPEN_TAG = "open-item";

    public enum BriefHeading implements Labelled {
        OPEN,
        DECISIONS,
        RULES,
        FACTS,
        /** The heading for quoted sentences with a low {@link UserStatement#score}, which may be unimportant. */
        OTHER
    }

    public record BriefGroup(BriefHeading heading, List<BriefEntry> entries) {
        public boolean isMain() {
            return heading != BriefHeading.FACTS && heading != BriefHeading.OTHER;
        }
    }

    /**
     * An entry of the brief. It is either a memory, or a sentence that the user said and that has not been saved as a
     * memory.
     *
     * @param id the id of the memory, or of the sentence ({@link UserStatement})
     * @param turn the turn that the sentence is in, without its text; null for a memory
     * @param before the memory's previous text, if it has changed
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

    /** Counts a group's entries. For the {@code OPEN} heading, the tasks and todos are counted too. */
    public int count(BriefGroup group) {
        return group.entries().size() + (group.heading() == BriefHeading.OPEN ? tasks.size() + todos.size() : 0);
    }

    public boolean isEmpty() {
        return groups.isEmpty() && lastSession.isEmpty();
    }
}
