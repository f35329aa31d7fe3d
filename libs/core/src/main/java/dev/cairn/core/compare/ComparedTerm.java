package dev.cairn.core.compare;

import java.util.regex.Pattern;

/**
 * A word, a number, a sign or a Chinese character.
 *
 * @param text the form in which two texts are compared
 * @param written the form that a restatement must keep
 */
public record ComparedTerm(String text, Role role, String written, Casing casing) {
    private static final Pattern SYMBOL = Pattern.compile("\\p{S}");

    ComparedTerm(String text, Role role) {
        this(text, role, text, Casing.WORD);
    }

    /** How much the case of its letters says. */
    public enum Casing {
        /** Code or a unit, in which every letter counts. */
        EXACT,
        /** It opens a sentence, so its capital says nothing. */
        OPENING,
        WORD
    }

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
        /** Articles, backticks and the possessive: they guide a rephrasing and are then left out. */
        SILENT
    }

    boolean is(String word) {
        return text.equals(word);
    }

    public boolean isGrammar() {
        return role == Role.PREPOSITION || role == Role.BE || role == Role.SILENT || is(",") || is("\"");
    }

    /** A sign that prose does not use, such as an operator or a currency. */
    public boolean isSymbol() {
        return isSign() && ("#%&*/@\\".contains(text) || SYMBOL.matcher(text).find());
    }

    boolean isPunctuation() {
        return isSign() && !isSymbol();
    }

    private boolean isSign() {
        return text.codePoints().noneMatch(Character::isLetterOrDigit);
    }
}
