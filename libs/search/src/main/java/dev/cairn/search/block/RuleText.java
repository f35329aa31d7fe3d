package dev.cairn.search.block;

import dev.cairn.core.memory.MemoryId;
import java.util.List;
import java.util.stream.Collectors;

/** Shows a rule whole, or else replaces it with a short reference, because a cut could drop the rule's exception. */
public final class RuleText {
    private static final String WHERE = "memory_search with more max_chars";
    private static final int NAMED = 5;

    private RuleText() {}

    /**
     * Returns the text if it has at most {@code chars} characters, or else a reference to the memory, which may be
     * longer.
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
