package dev.cairn.domain.context;

import dev.cairn.core.archive.Turn;
import dev.cairn.core.identity.Byline;
import dev.cairn.core.memory.Memory;
import dev.cairn.search.block.RuleText;
import java.time.Instant;
import java.util.List;

/**
 * One thing to tell an agent beside a tool call.
 *
 * @param key the same whenever this is found, and unlike the key of any other memory or turn
 */
record ActionNote(long key, Instant at, List<Line> lines) {
    private static final int MEMORY_CHARS = 600;

    /** Some words, and whose they are. */
    record Line(String label, String text) {}

    static ActionNote of(Memory memory, Byline byline) {
        String label = memory.claim().kind().label() + " " + memory.id()
                + (byline.isPersonal() ? "" : " of " + byline.space());
        return new ActionNote(
                2 * memory.current().id() + 1,
                memory.current().validFrom(),
                List.of(new Line(
                        label,
                        RuleText.within(
                                MEMORY_CHARS, memory.id(), memory.claim().content()))));
    }

    static ActionNote of(Turn turn, List<Line> lines) {
        return new ActionNote(2 * turn.id(), turn.at(), lines);
    }
}
