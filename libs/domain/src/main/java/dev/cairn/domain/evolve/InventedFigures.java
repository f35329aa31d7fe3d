package dev.cairn.domain.evolve;

import dev.cairn.core.text.Figures;
import java.util.regex.Pattern;

/** Detects numbers that a model made up, which is the one kind of invention that code can be sure of. */
final class InventedFigures {
    private static final Pattern LIST_MARK = Pattern.compile("(?<=^|[\\n.:;。：；])\\s*\\(?\\d{1,2}[.)、](?!\\d)");

    private InventedFigures() {}

    /** Whether every figure of the text is in its sources. The numbering of a list is no figure. */
    static boolean areAllFrom(String text, String sources) {
        return Figures.in(sources)
                .containsAll(Figures.besidesDates(LIST_MARK.matcher(text).replaceAll(" ")));
    }
}
