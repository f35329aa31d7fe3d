package dev.cairn.domain.context;

import dev.cairn.core.archive.Role;
import dev.cairn.core.archive.Span;
import dev.cairn.core.archive.Turn;
import dev.cairn.core.memory.Kind;
import dev.cairn.core.memory.Memory;
import java.time.Instant;
import java.util.Comparator;
import java.util.regex.Pattern;

/**
 * A user's sentence that seems to matter beyond its session, or an agent's todo list. It is a quotation that nobody has
 * confirmed or saved as a memory.
 *
 * @param text the sentence on one line, followed by the chosen option if it answers a list of options
 * @param open true if the sentence is an open item (something left to do later), and false for a decision or an
 *     instruction
 * @param score the log odds that the sentence matters to later sessions
 */
public record UserStatement(Turn turn, Span span, String text, boolean open, double score) {
    static final Comparator<UserStatement> CHRONOLOGICAL = Comparator.comparing(
                    (UserStatement said) -> said.turn().at())
            .thenComparingLong(said -> said.turn().sessionId())
            .thenComparingInt(said -> said.turn().line())
            .thenComparingInt(said -> said.span().start());

    private static final Pattern SPACE = Pattern.compile("[\\s\\v]+");

    /** A statement as the API shows it. */
    public record View(String id, Instant at, String text) {}

    /**
     * Wraps a memory as a statement, so that later statements on its subject can be found. A memory has no turn, so a
     * made-up turn is used, whose id is the negated id of the memory's version.
     */
    static UserStatement ofMemory(Memory memory) {
        long id = -memory.current().id();
        String text = memory.claim().content();
        Turn turn = new Turn(id, 0, 0, null, Role.USER, null, memory.current().validFrom(), text);
        return new UserStatement(turn, new Span(id, 0, 0), text, false, 0);
    }

    boolean isQuote() {
        return turn.id() > 0;
    }

    Kind likelyKind() {
        if (open) {
            return Kind.FACT;
        }
        return InstructionKeywords.isRule(text) ? Kind.CONSTRAINT : Kind.DECISION;
    }

    String id() {
        return span.turnId() + "-" + span.start();
    }

    View view() {
        return new View(id(), turn.at(), text);
    }

    static String oneLine(String text) {
        return SPACE.matcher(text).replaceAll(" ").strip();
    }
}
