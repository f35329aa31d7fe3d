package dev.cairn.search.analysis;

/**
 * A word or other token of a text, in the form that keyword search indexes.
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
        /** One character of a text in a script without spaces, such as Chinese. It may or may not be a word. */
        CHARACTER
    }
}
