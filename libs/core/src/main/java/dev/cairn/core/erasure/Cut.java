package dev.cairn.core.erasure;

/** A stretch of a text that is to go, in UTF-16 units, the end excluded. */
public record Cut(int start, int end) {
    public String of(String text) {
        return text.substring(start, end);
    }
}
