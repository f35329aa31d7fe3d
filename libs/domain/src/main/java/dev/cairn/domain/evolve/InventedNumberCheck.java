package dev.cairn.domain.evolve;

import dev.cairn.core.text.NumberExtractor;
import java.util.regex.Pattern;

/** Detects numbers that a model made up. They are the only kind of invention that code can detect for certain. */
final class InventedNumberCheck {
    private static final Pattern LIST_MARK = Pattern.compile("(?<=^|[\\n.:;。：；])\\s*\\(?\\d{1,2}[.)、](?!\\d)");

    private InventedNumberCheck() {}

    /** Returns whether every number in the text also occurs in the sources. The numbering of a list is ignored. */
    static boolean areAllFrom(String text, String sources) {
        return NumberExtractor.in(sources)
                .containsAll(
                        NumberExtractor.besidesDates(LIST_MARK.matcher(text).replaceAll(" ")));
    }
}
