package dev.cairn.search.rank;

import dev.cairn.core.archive.Role;
import dev.cairn.core.archive.ToolNote;
import dev.cairn.store.index.NewPassage;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A passage that may be returned.
 *
 * @param ordinal its place in its turn, from 0
 * @param exchange the line of the user's turn that it follows, or its own
 * @param length in characters, which is what it costs of the budget
 * @param traits the bits of its {@link PassageTrait}s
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
    ToolNote note() {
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
