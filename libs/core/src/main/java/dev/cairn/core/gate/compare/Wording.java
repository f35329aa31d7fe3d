package dev.cairn.core.gate.compare;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A text that is read at most once, however many others it is compared with. It belongs to one thread. */
public final class Wording {
    private final String text;
    private final String exact;
    private @Nullable List<Term> terms;
    private @Nullable List<List<Term>> forms;

    public Wording(String text) {
        this.text = text;
        exact = Canonical.keepingCase(text);
    }

    /** Whether the two differ only in spacing, width and end punctuation. */
    public boolean repeats(Wording other) {
        return exact.equals(other.exact);
    }

    /** Whether it is written all in one case, where the other is a sentence with a capital. */
    boolean dropsCaseOf(Wording other) {
        boolean oneCase = exact.equals(exact.toLowerCase(Locale.ROOT)) || exact.equals(exact.toUpperCase(Locale.ROOT));
        return oneCase && other.exact.codePoints().limit(1).anyMatch(Character::isUpperCase) && exact.contains(" ");
    }

    public List<Term> terms() {
        if (terms == null) {
            terms = Terms.of(text);
        }
        return terms;
    }

    List<List<Term>> forms() {
        if (forms == null) {
            forms = Rephrasings.formsOf(terms());
        }
        return forms;
    }
}
