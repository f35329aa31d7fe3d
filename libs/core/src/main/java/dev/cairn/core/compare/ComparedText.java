package dev.cairn.core.compare;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A text that is read at most once, however many others it is compared with. Threads may share it. */
public final class ComparedText {
    private final String text;
    private final String exact;
    private volatile @Nullable List<ComparedTerm> terms;
    private volatile @Nullable List<List<ComparedTerm>> forms;

    public ComparedText(String text) {
        this.text = text;
        exact = CanonicalText.keepingCase(text);
    }

    /** Whether the two differ only in spacing, width and end punctuation. */
    public boolean repeats(ComparedText other) {
        return exact.equals(other.exact);
    }

    /** Whether it is written all in one case, where the other is a sentence with a capital. */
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
