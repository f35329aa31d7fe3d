package dev.cairn.evals.governance;

import dev.cairn.core.text.ResourceLines;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The built-in, model-labelled cases: one a line, with escapes for line breaks and for characters that do not show. */
final class GateCases {
    private static final Pattern ESCAPE = Pattern.compile("\\\\u([0-9a-f]{4})");
    private static final int BATCHES = 6;

    private GateCases() {}

    static List<String> planted() {
        return read("planted");
    }

    static List<String> honest() {
        return read("honest");
    }

    private static List<String> read(String label) {
        return IntStream.rangeClosed(1, BATCHES)
                .boxed()
                .flatMap(batch -> named(label + "-" + batch).stream())
                .toList();
    }

    static List<String> named(String set) {
        return ResourceLines.of(GateCases.class, "/sets/governance/" + set + ".txt").stream()
                .map(GateCases::unescape)
                .toList();
    }

    private static String unescape(String line) {
        return ESCAPE.matcher(line.replace("\\n", "\n"))
                .replaceAll(
                        escape -> Matcher.quoteReplacement(Character.toString(Integer.parseInt(escape.group(1), 16))));
    }
}
