package dev.cairn.core.compare;

import java.util.regex.Pattern;

/**
 * One unit of a text that is being compared: a word, a number, a symbol or a Chinese character.
 *
 * @param text the normalized form, in which terms are compared
 * @param written the spelling, with its case and ending, which must also agree for two texts to count as the same
 */
public record ComparedTerm(String text, Role role, String written, Casing casing) {
    private static final Pattern SYMBOL = Pattern.compile("\\p{S}");

    ComparedTerm(String text, Role role) {
        this(text, role, text, Casing.WORD);
    }

    /** Says whether upper and lower case matter when the term is compared. */
    public enum Casing {
        /** The term is code or a unit, so the case of every letter matters. */
        EXACT,
        /** The term starts a sentence, so its first capital means nothing. */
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
        /** The verbs am, is and are. "Was" counts as an ordinary word, since "was" and "is" state different facts. */
        BE,
        /** Articles, backticks and the possessive. They are used to parse a sentence, but are not compared. */
        SILENT
    }

    public boolean is(String word) {
        return text.equals(word);
    }

    public boolean isGrammar() {
        return role == Role.PREPOSITION || role == Role.BE || role == Role.SILENT || is(",") || is("\"");
    }

    /** Whether the term is a symbol that prose does not use, such as an operator or a currency sign. */
    public boolean isSymbol() {
        return isSign() && ("#%&*/@\\".contains(text) || SYMBOL.matcher(text).find());
    }

    public boolean isPunctuation() {
        return isSign() && !isSymbol();
    }

    private boolean isSign() {
        return text.codePoints().noneMatch(Character::isLetterOrDigit);
    }
}
