package dev.cairn.models.injection.reading;

import java.util.Collections;
import java.util.Set;

/** A phrase, an unknown word or a punctuation mark. */
record Token(Set<Concept> concepts, boolean quoted, boolean chinese, int start) {
    boolean isAnyOf(Set<Concept> wanted) {
        return !concepts.contains(Concept.OTHER) && !Collections.disjoint(wanted, concepts);
    }
}
