package dev.cairn.search.analysis;

/**
 * One term of a text.
 *
 * @param text the term in lower case, stemmed and without accents
 */
public record Term(String text, Form form) {
    /** The kinds of token that a term can be made from. */
    public enum Form {
        /** A word, a part of an identifier, or two neighbouring characters of a script without spaces. */
        WORD,
        /** Words joined by punctuation, such as {@code well-known}, taken whole. */
        COMPOUND,
        /** An error code, version, path or name from code, taken whole. */
        IDENTIFIER,
        /** One character out of a longer run, which may or may not be a word by itself. */
        CHARACTER
    }
}
