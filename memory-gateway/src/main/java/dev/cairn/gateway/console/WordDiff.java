package dev.cairn.gateway.console;

import com.github.difflib.DiffUtils;
import com.github.difflib.patch.AbstractDelta;
import com.github.difflib.patch.DeltaType;
import dev.cairn.gateway.console.WordDiff.TextPiece.Look;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Compares two texts word by word, or character by character in Chinese. */
final class WordDiff {
    private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}&&[^\\p{IsHan}]]++|\\s++|.", Pattern.DOTALL);

    /** The comparison is quadratic at worst, so longer texts are compared by line. */
    private static final int MAX_WORDS = 2000;

    private WordDiff() {}

    /** A stretch of text and its highlighting. The template tag {@code pieces} renders a list of these, escaped. */
    public record TextPiece(String text, Look look) {
        public enum Look {
            PLAIN,
            ADDED,
            REMOVED
        }
    }

    static List<TextPiece> between(String before, String after) {
        List<String> old = words(before);
        List<String> current = words(after);
        if (old.size() + current.size() > MAX_WORDS) {
            old = lines(before);
            current = lines(after);
        }
        List<TextPiece> pieces = new ArrayList<>();
        StringBuilder removed = new StringBuilder();
        StringBuilder added = new StringBuilder();
        for (AbstractDelta<String> delta : DiffUtils.diff(old, current, true).getDeltas()) {
            String source = String.join("", delta.getSource().getLines());
            // A lone space between two changes joins them, so that a reworded phrase reads as one.
            boolean joins = source.equals(" ") && !removed.isEmpty() && !added.isEmpty();
            if (delta.getType() == DeltaType.EQUAL && !joins) {
                flush(removed, added, pieces);
                pieces.add(new TextPiece(source, Look.PLAIN));
            } else {
                removed.append(source);
                added.append(String.join("", delta.getTarget().getLines()));
            }
        }
        flush(removed, added, pieces);
        return pieces.stream().filter(piece -> !piece.text().isEmpty()).toList();
    }

    /** Returns the new text with its added words marked, or the old text with its removed words marked. */
    static List<TextPiece> side(String before, String after, Look side) {
        return between(before, after).stream()
                .filter(piece -> piece.look() == side || piece.look() == Look.PLAIN)
                .toList();
    }

    private static void flush(StringBuilder removed, StringBuilder added, List<TextPiece> pieces) {
        pieces.add(new TextPiece(removed.toString(), Look.REMOVED));
        pieces.add(new TextPiece(added.toString(), Look.ADDED));
        removed.setLength(0);
        added.setLength(0);
    }

    private static List<String> words(String text) {
        return WORD.matcher(text).results().map(MatchResult::group).toList();
    }

    private static List<String> lines(String text) {
        List<String> lines = List.of(text.split("(?<=\n)", -1));
        return lines.size() > MAX_WORDS / 2 ? List.of(text) : lines;
    }
}
