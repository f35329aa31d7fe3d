package dev.cairn.models.injection.reading;

import java.util.Set;

/**
 * One token of a text that is checked for planted instructions: a known phrase, an unknown word or a punctuation mark.
 * It has its {@link Concept}s and its start position in the text.
 */
record ConceptToken(Set<Concept> concepts, boolean quoted, boolean chinese, int start) {
    boolean is(Concept concept) {
        return concepts.contains(concept);
    }
}
