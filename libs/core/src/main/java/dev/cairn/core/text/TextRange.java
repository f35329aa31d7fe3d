package dev.cairn.core.text;

/** A stretch of a text that is to go, in UTF-16 units, the end excluded. */
public record TextRange(int start, int end) {
    public String of(String text) {
        return text.substring(start, end);
    }
}
