package dev.cairn.search.rank;

import dev.cairn.core.archive.Role;
import dev.cairn.core.archive.ToolCallLabel;
import dev.cairn.store.index.NewPassage;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A passage that a search has found, with what ranking needs to know about it.
 *
 * @param ordinal the passage's position in its turn, from 0
 * @param exchange identifies the passage's exchange (a user's prompt with the tool calls and replies that follow it) by
 *     the line number of that prompt
 * @param length the passage's length in characters
 * @param traits the bits of the passage's {@link PassageTrait}s
 */
public record PassageCandidate(
        long entryId,
        MatchScores match,
        long sessionId,
        int line,
        int ordinal,
        int exchange,
        int length,
        Role role,
        @Nullable String speaker,
        Instant at,
        int traits) {
    @Nullable
    ToolCallLabel note() {
        return PassageTrait.noteIn(traits);
    }

    boolean isWordsOnly() {
        return (traits & NewPassage.WORDS_ONLY) != 0;
    }

    boolean sharesExchange(PassageCandidate other) {
        return sessionId == other.sessionId && exchange == other.exchange;
    }

    boolean has(PassageTrait trait) {
        return trait.isIn(traits);
    }
}
