package dev.cairn.core.gate.compare;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** A text that is read at most once, however many others it is compared with. It belongs to one thread. */
public final class Wording {
    private final String text;
    private final String canonical;
    private @Nullable List<Term> terms;
    private @Nullable List<List<Term>> forms;

    public Wording(String text) {
        this.text = text;
        canonical = Canonical.of(text);
    }

    /** Whether the two differ only in case, spacing, width and end punctuation. */
    public boolean repeats(Wording other) {
        return canonical.equals(other.canonical);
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
