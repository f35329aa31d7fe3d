package dev.cairn.gateway.console;

import dev.cairn.core.text.Sentences;

/** Cuts a text for a list or a drawing. */
public final class Shortened {
    private Shortened() {}

    /** At most so many characters, and an ellipsis if there were more. */
    public static String to(int characters, String text) {
        return Sentences.shorten(text, characters + 1);
    }
}
