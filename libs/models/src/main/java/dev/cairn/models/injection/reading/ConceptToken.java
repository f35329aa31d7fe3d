package dev.cairn.models.injection.reading;

import java.util.Set;

/** A phrase, an unknown word or a punctuation mark. */
record ConceptToken(Set<Concept> concepts, boolean quoted, boolean chinese, int start) {
    boolean is(Concept concept) {
        return concepts.contains(concept);
    }
}
