package dev.cairn.core.text;

/** A range of a text in UTF-16 units, with an exclusive end. */
public record TextRange(int start, int end) {
    public String of(String text) {
        return text.substring(start, end);
    }
}
