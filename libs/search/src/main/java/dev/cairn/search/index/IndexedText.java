package dev.cairn.search.index;

import dev.cairn.core.archive.Turn;
import dev.cairn.core.memory.Claim;
import dev.cairn.search.analysis.TermCounts;
import dev.cairn.store.index.EntryTerms;
import java.util.Objects;

/** Builds the text under which a passage or a memory is indexed. */
final class IndexedText {
    private IndexedText() {}

    /** Prefixes the speaker's name, because a question uses the name where the speaker said "I". */
    static String ofPassage(Turn turn, String words) {
        return turn.speaker() == null ? words : turn.speaker() + ": " + words;
    }

    /**
     * Returns a memory's text for keyword search: its content, detail, cues (extra search terms) and tags. Vector
     * search does not use this text, and embeds the content alone.
     */
    static String ofClaim(Claim claim) {
        return String.join(
                "\n",
                claim.content(),
                Objects.requireNonNullElse(claim.detail(), ""),
                String.join("\n", claim.cues()),
                String.join("\n", claim.tags()));
    }

    static EntryTerms terms(String text) {
        TermCounts terms = TermCounts.withStems(text);
        return new EntryTerms(terms.counts(), terms.length());
    }
}
