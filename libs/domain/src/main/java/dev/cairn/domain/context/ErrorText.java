package dev.cairn.domain.context;

import dev.cairn.core.archive.ErrorLineFinder;
import dev.cairn.core.archive.ToolCallLabel;
import dev.cairn.core.archive.Turn;
import dev.cairn.core.text.Sentences;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * The error lines of a tool's output. Comparisons ignore the paths, line numbers and ids that differ each time the
 * error occurs.
 */
record ErrorText(List<String> lines) {
    private static final Pattern INCIDENTAL = Pattern.compile(
            "[\\w.~@:-]*+[/\\\\][\\w.~@:/\\\\-]*|[\\w-]++\\.\\w{1,6}:\\[?\\d[\\d:,]*|\\b(?:0x)?(?=[a-f]*\\d)[\\da-f-]{6,}\\b");
    private static final Pattern WORD = Pattern.compile("\\p{L}[\\p{L}\\p{N}_]*");

    /** Matches an error code, such as ECONNREFUSED, TS2345 or ORA-00904. */
    private static final Pattern CODE = Pattern.compile("\\b(?:E[A-Z_]{7,}|[A-Z]{1,4}-?\\d{4,})\\b");

    /**
     * Two errors match if the words that they share hold at least this fraction of all their letters. Counting letters
     * gives long words more weight.
     */
    private static final double MIN_SHARED = 0.7;

    /** The shared words must have at least this many letters, because "BUILD FAILURE", say, fits many errors. */
    private static final int MIN_MATCH_CHARS = 20;

    static ErrorText in(String output, boolean failed) {
        return new ErrorText(ErrorLineFinder.of(output, failed));
    }

    /** Extracts the error from an archived tool call. The result has no lines if there was no error. */
    static ErrorText of(Turn call) {
        String text = call.text();
        return in(text.substring(ToolCallLabel.outputStart(text)), ToolCallLabel.of(text) == ToolCallLabel.FAILED);
    }

    String text() {
        return String.join("\n", lines);
    }

    /**
     * Whether two errors match. They are compared whole, and also with the longer one cut to the other's number of
     * lines, since it may end in extra lines such as a summary.
     */
    boolean isSameAs(ErrorText other) {
        int shorter = Math.min(lines.size(), other.lines.size());
        return isAlike(lines, other.lines) || isAlike(lines.subList(0, shorter), other.lines.subList(0, shorter));
    }

    /** Whether the prose contains the error's code, or a run of its words that is long enough to identify it. */
    boolean isQuotedIn(String prose) {
        if (CODE.matcher(text()).results().anyMatch(code -> prose.contains(code.group()))) {
            return true;
        }
        String quoting = " " + String.join(" ", words(prose)) + " ";
        for (String line : lines) {
            List<String> words = words(line);
            for (int from = 0; from < words.size(); from++) {
                int to = from + 1;
                while (to < words.size() && width(words.subList(from, to)) <= MIN_MATCH_CHARS) {
                    to++;
                }
                List<String> stretch = words.subList(from, to);
                if (width(stretch) > MIN_MATCH_CHARS && quoting.contains(" " + String.join(" ", stretch) + " ")) {
                    return true;
                }
            }
        }
        return false;
    }

    private static boolean isAlike(List<String> some, List<String> others) {
        Set<String> first = Set.copyOf(words(String.join("\n", some)));
        Set<String> second = Set.copyOf(words(String.join("\n", others)));
        int shared = width(first.stream().filter(second::contains).toList());
        return shared >= MIN_MATCH_CHARS && 2 * shared >= MIN_SHARED * (width(first) + width(second));
    }

    private static List<String> words(String text) {
        return WORD.matcher(INCIDENTAL.matcher(text).replaceAll(" "))
                .results()
                .map(word -> word.group().toLowerCase(Locale.ROOT))
                .toList();
    }

    private static int width(Collection<String> words) {
        return words.stream().mapToInt(Sentences::width).sum();
    }
}
