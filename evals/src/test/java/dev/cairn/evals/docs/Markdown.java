package dev.cairn.evals.docs;

import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Collectors;

/** The little Markdown that the reference is written in. */
final class Markdown {
    private Markdown() {}

    static String header(String... titles) {
        return "\n" + row(titles) + "|---".repeat(titles.length) + "|\n";
    }

    static String row(String... cells) {
        return Arrays.stream(cells)
                .map(cell -> text(cell).replace("|", "\\|"))
                .collect(Collectors.joining(" | ", "| ", " |\n"));
    }

    /** One line, in which a placeholder such as {@code <name>} is not taken for HTML unless it stands in code. */
    static String text(String plain) {
        return plain.replaceAll("\\s+", " ").strip().replaceAll("<(?=[^`]*(`[^`]*`[^`]*)*$)", "&lt;");
    }

    static String code(String text) {
        return text.isEmpty() ? "" : "`" + text + "`";
    }

    /** The anchor that GitHub gives a heading. */
    static String anchor(String heading) {
        return heading.toLowerCase(Locale.ROOT)
                .replaceAll("[^\\p{L}\\p{N}_ -]", "")
                .replace(' ', '-');
    }
}
