package dev.cairn.domain.context;

import dev.cairn.core.archive.Turn;
import dev.cairn.core.identity.SpaceAndAuthor;
import dev.cairn.core.memory.Memory;
import dev.cairn.search.block.WholeRuleFormatter;
import java.time.Instant;
import java.util.List;

/**
 * A piece of remembered text that is shown to an agent when it calls a tool.
 *
 * @param key identifies the memory version (odd keys) or the turn (even keys) that the hint comes from
 */
record ToolCallHint(long key, ShownItem source, Instant at, List<HintLine> lines) {
    private static final int MEMORY_CHARS = 600;

    /** A line of a hint. The label names the speaker or the memory that the text comes from. */
    record HintLine(String label, String text) {}

    static ToolCallHint of(Memory memory, SpaceAndAuthor byline) {
        String label = memory.claim().kind().label() + " " + memory.id()
                + (byline.isPersonal() ? "" : " of " + byline.space());
        return new ToolCallHint(
                2 * memory.current().id() + 1,
                ShownItem.of(memory),
                memory.current().validFrom(),
                List.of(new HintLine(
                        label,
                        WholeRuleFormatter.within(
                                MEMORY_CHARS, memory.id(), memory.claim().content()))));
    }

    static ToolCallHint of(Turn turn, List<HintLine> lines) {
        return new ToolCallHint(2 * turn.id(), ShownItem.of(turn), turn.at(), lines);
    }

    /** Creates a hint that quotes one or two sentences from a user's prompt. {@code first} is the first of them. */
    static ToolCallHint of(UserStatement first, String text) {
        return new ToolCallHint(
                2 * first.turn().id(), ShownItem.of(first), first.turn().at(), List.of(new HintLine("user", text)));
    }
}
