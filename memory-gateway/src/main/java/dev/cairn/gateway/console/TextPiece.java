package dev.cairn.gateway.console;

/** A stretch of text and how it stands out. The tag {@code pieces} draws a list of them, as text. */
public record TextPiece(String text, Look look) {
    /** MATCH answers a search; ADDED and REMOVED are a difference. */
    public enum Look {
        PLAIN,
        MATCH,
        ADDED,
        REMOVED
    }
}
