package dev.cairn.search.analysis;

import dev.cairn.core.text.TextRange;
import java.util.ArrayList;
import java.util.List;

/**
 * Cuts a turn into passages, the pieces that are indexed for search. It prefers to cut between paragraphs, then between
 * lines, then between sentences. The time taken is linear in the text's length.
 */
public final class PassageSplitter {
    /**
     * The wanted length of passages, in characters. In a script without spaces, such as Chinese, each counts double.
     *
     * @param slack how far the last passage may exceed the target, so that no tiny passage is left over
     * @param minShare the smallest share of the target length at which a passage may be cut
     */
    public record Size(int target, int slack, double minShare) {
        /** A long passage has about as much text as a small embedding model reads. */
        public static final Size LONG = new Size(800, 100, 0.45);

        /** A short passage has a few sentences, which are usually on one subject and make sense by themselves. */
        public static final Size SHORT = new Size(480, 120, 0.68);
    }

    /** The kinds of place to cut at, from the worst to the best. */
    private enum Boundary {
        NONE,
        PUNCTUATION,
        SPACE,
        CLAUSE,
        SENTENCE,
        LINE,
        PARAGRAPH
    }

    private PassageSplitter() {}

    /** Returns the passages in order. Together they cover the whole text, except the white space between them. */
    public static List<TextRange> cut(String text) {
        return cut(text, 0, Size.LONG);
    }

    /** Returns the passages of the text that follows the offset {@code from}. */
    public static List<TextRange> cut(String text, int from, Size size) {
        List<TextRange> passages = new ArrayList<>();
        int last = text.stripTrailing().length();
        int start = skipSpace(text, from);
        while (start < last) {
            int next = advance(text, start, size.target() + size.slack()) >= last ? last : boundary(text, start, size);
            int end = next;
            while (Character.isWhitespace(text.charAt(end - 1))) {
                end--;
            }
            passages.add(new TextRange(start, end));
            start = skipSpace(text, next);
        }
        return passages;
    }

    private static int boundary(String text, int start, Size size) {
        int limit = advance(text, start, size.target());
        int best = limit;
        Boundary strongest = Boundary.NONE;
        for (int at = limit; at > start + (limit - start) * size.minShare(); at--) {
            Boundary boundary = before(text, at);
            if (boundary.compareTo(strongest) > 0) {
                strongest = boundary;
                best = at;
            }
        }
        return best;
    }

    private static Boundary before(String text, int at) {
        char previous = text.charAt(at - 1);
        char earlier = text.charAt(at - 2);
        if (previous == '\n') {
            return earlier == '\n' || text.startsWith("\n\r", at - 3) ? Boundary.PARAGRAPH : Boundary.LINE;
        }
        boolean space = Character.isWhitespace(previous);
        if ("。！？".indexOf(previous) >= 0 || (space && ".!?".indexOf(earlier) >= 0)) {
            return Boundary.SENTENCE;
        }
        if ("，；、".indexOf(previous) >= 0 || (space && ",;:".indexOf(earlier) >= 0)) {
            return Boundary.CLAUSE;
        }
        if (space) {
            return Boundary.SPACE;
        }
        return ",;|&)]}>".indexOf(previous) >= 0 ? Boundary.PUNCTUATION : Boundary.NONE;
    }

    /**
     * Returns the offset that lies {@code size} characters after {@code start}, never inside a surrogate pair.
     * Characters of a script without spaces count double.
     */
    private static int advance(String text, int start, int size) {
        int at = start;
        int used = 0;
        while (at < text.length() && used < size) {
            int codePoint = text.codePointAt(at);
            at += Character.charCount(codePoint);
            used += Analyser.isUnspaced(codePoint) ? 2 : Character.charCount(codePoint);
        }
        return at;
    }

    private static int skipSpace(String text, int from) {
        int at = from;
        while (at < text.length() && Character.isWhitespace(text.charAt(at))) {
            at++;
        }
        return at;
    }
}
