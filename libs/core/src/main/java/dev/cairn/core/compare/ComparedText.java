package dev.cairn.core.compare;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A text that caches its parsed terms, so that it can be compared with many others cheaply. It is thread-safe. */
public final class ComparedText {
    private final String text;
    private final String exact;
    private volatile @Nullable List<ComparedTerm> terms;
    private volatile @Nullable List<List<ComparedTerm>> forms;

    public ComparedText(String text) {
        this.text = text;
        exact = CanonicalText.keepingCase(text);
    }

    /** Whether the two texts differ only in spacing, character width and end punctuation. */
    public boolean repeats(ComparedText other) {
        return exact.equals(other.exact);
    }

    /**
     * Whether this text was typed without regard to case: it has several words, all in lower or all in upper case,
     * while the other text starts with a capital.
     */
    boolean dropsCaseOf(ComparedText other) {
        boolean oneCase = exact.equals(exact.toLowerCase(Locale.ROOT)) || exact.equals(exact.toUpperCase(Locale.ROOT));
        return oneCase && other.exact.codePoints().limit(1).anyMatch(Character::isUpperCase) && exact.contains(" ");
    }

    public List<ComparedTerm> terms() {
        if (terms == null) {
            terms = TermSplitter.of(text);
        }
        return terms;
    }

    List<List<ComparedTerm>> forms() {
        if (forms == null) {
            forms = Rephrasings.formsOf(terms());
        }
        return forms;
    }
}
