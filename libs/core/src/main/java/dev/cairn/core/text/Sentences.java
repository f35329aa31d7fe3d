package dev.cairn.core.text;

import java.util.List;
import java.util.regex.Pattern;

/** Cuts English or Chinese text into sentences and lines. A dot inside a name, path or version does not end one. */
public final class Sentences {
    private static final Pattern END = Pattern.compile("\\R|(?<=[。！？])|(?<=[.!?])(?<!\\b(?:e\\.g|i\\.e|vs)\\.)\\h");

    private Sentences() {}

    public static List<String> of(String text) {
        return END.splitAsStream(text)
                .map(String::strip)
                .filter(sentence -> !sentence.isEmpty())
                .toList();
    }

    /** At most the first {@code chars} characters, never ending inside a surrogate pair. */
    public static String head(String text, int chars) {
        return text.length() <= chars
                ? text
                : text.substring(0, Character.isLowSurrogate(text.charAt(chars)) ? chars - 1 : chars);
    }
}
