package dev.cairn.domain.erasure;

import dev.cairn.core.archive.Span;
import dev.cairn.core.archive.Turn;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.core.text.TextRange;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Points to a memory or a part of a turn that could be erased, without its text. Callers refer to it by {@link #id()}.
 */
public sealed interface ErasureMatch {
    Pattern ID = Pattern.compile("m(\\d{1,18})|t(\\d{1,18})x(\\d{1,9})x(\\d{1,9})x(\\d{1,9})");

    String id();

    record OfMemory(MemoryId memory) implements ErasureMatch {
        @Override
        public String id() {
            return "m" + memory;
        }
    }

    /**
     * A span of a turn. {@code turnLength} is the turn's length when the match was found. If the length differs now,
     * the turn has been rewritten and the span points at other words.
     */
    record OfTurn(Span span, int turnLength) implements ErasureMatch {
        @Override
        public String id() {
            return "t" + span.turnId() + "x" + span.start() + "x" + span.end() + "x" + turnLength;
        }
    }

    static OfTurn of(Turn turn, TextRange range) {
        return new OfTurn(
                new Span(turn.id(), range.start(), range.end()), turn.text().length());
    }

    static Optional<ErasureMatch> parse(String id) {
        Matcher parts = ID.matcher(id.strip());
        if (!parts.matches()) {
            return Optional.empty();
        }
        if (parts.group(1) != null) {
            return Optional.of(new OfMemory(new MemoryId(Long.parseLong(parts.group(1)))));
        }
        Span span = new Span(
                Long.parseLong(parts.group(2)), Integer.parseInt(parts.group(3)), Integer.parseInt(parts.group(4)));
        return span.start() < span.end()
                ? Optional.of(new OfTurn(span, Integer.parseInt(parts.group(5))))
                : Optional.empty();
    }
}
