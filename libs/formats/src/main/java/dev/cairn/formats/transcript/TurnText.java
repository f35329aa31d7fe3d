package dev.cairn.formats.transcript;

import dev.cairn.core.archive.ErrorLineFinder;
import dev.cairn.core.redact.Redactor;
import dev.cairn.core.text.CleanText;
import dev.cairn.core.text.RecalledBlockRemover;
import dev.cairn.core.text.Sentences;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Pattern;

/** Cleans a turn's text for storage. It shortens long tool output, and splits very long messages. */
public final class TurnText {
    /**
     * The characters that are kept from the start of a long output, which shows what ran. {@link #TOOL_TAIL} is the
     * same for its end, which shows the outcome.
     */
    private static final int TOOL_HEAD = 2_500;

    private static final int TOOL_TAIL = 1_400;

    /** Error lines from the middle of the output may use this much of {@link #TOOL_HEAD}. */
    private static final int FAILING_CHARS = 1_200;

    private static final int FAILING_LINE_CHARS = 240;
    static final int TOOL_CHARS = 4_000;

    /**
     * When output is cut, this many characters beyond the cut are redacted with the part that is kept. That is longer
     * than a private key, so a secret that spans the cut is still recognized.
     */
    static final int SECRET_MARGIN = 8_000;

    /** The most characters in one turn. At three bytes each, that stays below the 1 MiB that the server allows. */
    static final int SPOKEN_CHARS = 300_000;

    private static final String NO_OUTPUT = "(no text output)";

    private TurnText() {}

    static String cleaned(String text) {
        String clean = CleanText.of(text).replace("\r\n", "\n");
        return (clean.indexOf('<') < 0 ? clean : RecalledBlockRemover.strip(clean)).strip();
    }

    static String withoutColours(String text) {
        return text.indexOf('\u001B') < 0 ? text : Ansi.CODES.matcher(text).replaceAll("");
    }

    public static String toolOutput(String text) {
        String clean = cleaned(withoutColours(text));
        if (clean.length() <= TOOL_CHARS) {
            return clean.isEmpty() ? NO_OUTPUT : clean;
        }
        Redactor redactor = new Redactor(false);
        if (clean.length() <= TOOL_CHARS + 2 * SECRET_MARGIN) {
            String whole = redactor.redact(clean).text();
            return whole.length() <= TOOL_CHARS
                    ? whole
                    : headAndTail(whole, failingLines(whole), whole, clean.length());
        }
        return headAndTail(
                redactor.redact(clean.substring(0, TOOL_HEAD + SECRET_MARGIN)).text(),
                failingLines(clean),
                redactor.redact(clean.substring(clean.length() - TOOL_TAIL - SECRET_MARGIN))
                        .text(),
                clean.length());
    }

    /** Splits a text that is too long for one turn, at a line break or else at a space. Nothing is dropped. */
    static List<String> parts(String text) {
        List<String> parts = new ArrayList<>();
        int start = 0;
        while (text.length() - start > SPOKEN_CHARS) {
            String window = text.substring(start, start + SPOKEN_CHARS);
            int cut = window.lastIndexOf('\n') + 1;
            cut = cut > SPOKEN_CHARS / 2 ? cut : window.lastIndexOf(' ') + 1;
            cut = cut > SPOKEN_CHARS / 2 ? cut : boundary(window, SPOKEN_CHARS - 1);
            parts.add(window.substring(0, cut));
            start += cut;
        }
        parts.add(text.substring(start));
        return parts;
    }

    /** Returns the first error line of a failed call's output with the line after it, or else the last two lines. */
    static String cause(String output) {
        List<String> lines = output.lines().filter(line -> !line.isBlank()).toList();
        for (int at = 0; at < lines.size(); at++) {
            if (ErrorLineFinder.namesFailure(lines.get(at))) {
                return String.join("\n", lines.subList(at, Math.min(lines.size(), at + 2)));
            }
        }
        return String.join("\n", lines.subList(Math.max(0, lines.size() - 2), lines.size()));
    }

    /** Returns the distinct error lines from the middle of a long output. Each is redacted before it is shortened. */
    private static String failingLines(String text) {
        int from = text.indexOf('\n', TOOL_HEAD - FAILING_CHARS) + 1;
        int to = text.lastIndexOf('\n', text.length() - TOOL_TAIL / 2);
        StringBuilder kept = new StringBuilder();
        Iterator<String> lines = (from == 0 || to < from ? "" : text.substring(from, to))
                .lines()
                .filter(ErrorLineFinder::namesFailure)
                .distinct()
                .iterator();
        while (lines.hasNext() && kept.length() + FAILING_LINE_CHARS < FAILING_CHARS) {
            String line = new Redactor(false)
                    .redact(Sentences.head(lines.next().strip(), SECRET_MARGIN))
                    .text();
            kept.append(Sentences.head(line, FAILING_LINE_CHARS)).append('\n');
        }
        return kept.toString();
    }

    private static String headAndTail(String start, String failing, String end, int length) {
        String head = start.substring(0, boundary(start, Math.min(TOOL_HEAD - failing.length(), start.length())));
        String tail = end.substring(boundary(end, Math.max(0, end.length() - TOOL_TAIL)));
        int leftOut = length - head.length() - failing.length() - tail.length();
        return head + "\n[… " + leftOut + " characters left out …]\n" + (failing.isEmpty() ? "" : failing + "[…]\n")
                + tail;
    }

    private static int boundary(String text, int at) {
        return at > 0 && at < text.length() && Character.isLowSurrogate(text.charAt(at)) ? at - 1 : at;
    }

    /** Holds the pattern in its own class, so that it is compiled only when output has colour codes. */
    private static final class Ansi {
        static final Pattern CODES = Pattern.compile(
                "\\x1B(?:\\[[0-?]{0,64}+[ -/]{0,8}+[@-~]|\\][^\\x07\\x1B]{0,2000}+(?:\\x07|\\x1B\\\\))");

        private Ansi() {}
    }
}
