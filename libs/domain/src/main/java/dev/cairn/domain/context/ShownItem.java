package dev.cairn.domain.context;

import dev.cairn.core.archive.Turn;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.search.Hit;

/**
 * Identifies a memory, a quote, a task or working memory that a hook has added to an agent's context. It contains no
 * text.
 */
sealed interface ShownItem {
    /** Whether the two items are the same, or are overlapping parts of one turn. */
    default boolean overlaps(ShownItem other) {
        return equals(other);
    }

    record MemoryVersion(MemoryId memory, int version) implements ShownItem {}

    record TaskCheckpoint(long id) implements ShownItem {}

    record WorkingState() implements ShownItem {}

    record TurnWords(long sessionId, int line, int start, int end) implements ShownItem {
        @Override
        public boolean overlaps(ShownItem other) {
            return other instanceof TurnWords words
                    && words.sessionId == sessionId
                    && words.line == line
                    && words.start < end
                    && start < words.end;
        }
    }

    static MemoryVersion of(Memory memory) {
        return new MemoryVersion(memory.id(), memory.current().number());
    }

    static MemoryVersion of(Reminder reminder) {
        return new MemoryVersion(reminder.memoryId(), reminder.version());
    }

    static ShownItem of(Turn turn) {
        return new TurnWords(turn.sessionId(), turn.line(), 0, turn.text().length());
    }

    static ShownItem of(UserStatement said) {
        return new TurnWords(
                said.turn().sessionId(),
                said.turn().line(),
                said.span().start(),
                said.span().end());
    }

    static ShownItem of(Hit hit) {
        if (hit instanceof Hit.OfTurn turn) {
            return new TurnWords(
                    turn.archiveId(),
                    turn.line(),
                    turn.start(),
                    turn.start() + turn.text().length());
        }
        Hit.OfMemory memory = (Hit.OfMemory) hit;
        return new MemoryVersion(memory.memoryId(), memory.version());
    }
}
