package dev.cairn.search.block;

import dev.cairn.core.memory.MemoryId;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Makes sure that a rule (a memory of a constraint, decision or preference) is never shown in part, since a cut could
 * drop an exception. A rule that is too long is replaced by a note on how to fetch it.
 */
public final class WholeRuleFormatter {
    private static final String WHERE = "memory_search with more max_chars";
    private static final int NAMED = 5;

    private WholeRuleFormatter() {}

    /**
     * Returns the text, or a note on how to fetch the memory if the text is longer than both {@code chars} and that
     * note. The result may therefore exceed {@code chars}.
     */
    public static String within(int chars, MemoryId id, String text) {
        String pointer = pointer(id);
        return text.length() <= Math.max(chars, pointer.length()) ? text : pointer;
    }

    public static String pointer(MemoryId id) {
        return "[Too long to show whole. Read memory %s before acting: %s.]".formatted(id, WHERE);
    }

    /** Returns a line that names the memories that did not fit into a block. */
    public static String leftOut(List<MemoryId> ids) {
        return "[No room for memory %s%s: %s.]"
                .formatted(
                        ids.stream().limit(NAMED).map(MemoryId::toString).collect(Collectors.joining(", ")),
                        ids.size() > NAMED ? " and " + (ids.size() - NAMED) + " more" : "",
                        WHERE);
    }
}
