package dev.cairn.search.index;

import dev.cairn.core.archive.Turn;
import dev.cairn.core.memory.Claim;
import dev.cairn.search.analysis.TermCounts;
import dev.cairn.store.index.EntryTerms;
import java.util.Objects;

/** The text that an entry is found by. */
final class IndexedText {
    private IndexedText() {}

    /** With the speaker, who says "I" where a question uses their name. */
    static String ofPassage(Turn turn, String words) {
        return turn.speaker() == null ? words : turn.speaker() + ": " + words;
    }

    /** For the lexical leg. Only the content is embedded, so that a restatement with other cues is as near. */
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
