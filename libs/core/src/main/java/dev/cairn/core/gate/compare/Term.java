package dev.cairn.core.gate.compare;

/** A word, a number or a Chinese character, in the form in which two texts are compared. */
public record Term(String text, Role role) {
    public enum Role {
        NUMBER,
        /** A unit of time after a number. */
        UNIT,
        NAME,
        NEGATION,
        WORD,
        PREPOSITION,
        /** Am, is and are. The past tense is a word, since "was" and "is" state different facts. */
        BE,
        /** Articles, commas and the possessive: they guide a rephrasing and are then left out. */
        SILENT
    }

    boolean is(String word) {
        return text.equals(word);
    }

    public boolean isGrammar() {
        return role == Role.PREPOSITION || role == Role.BE || role == Role.SILENT;
    }
}
