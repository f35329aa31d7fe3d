package dev.cairn.gateway.console;

/** A stretch of text and its highlighting. The template tag {@code pieces} renders a list of these, escaped. */
public record TextPiece(String text, Look look) {
    /** ADDED and REMOVED mark the parts of a diff. */
    public enum Look {
        PLAIN,
        ADDED,
        REMOVED
    }
}
