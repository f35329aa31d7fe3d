package dev.cairn.search.index;

import dev.cairn.core.archive.Role;
import dev.cairn.core.archive.ToolNote;
import dev.cairn.core.archive.Turn;
import dev.cairn.core.text.TextRange;
import dev.cairn.search.analysis.PassageSplitter;
import dev.cairn.search.analysis.PassageSplitter.Size;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Chooses the parts of a turn that are indexed for search. The other parts are only archived. */
final class TurnPassageSelector {
    private static final Pattern RUNS_CAIRN =
            Pattern.compile("(?:^\\[\\w+] |[;&|(↵] ?)(?:\\w+=\\S* )*+(?:\\S*/)?cairn [a-z-]");

    private TurnPassageSelector() {}

    /**
     * Whether the passage is indexed by keywords only, with no vector. This applies to a tool's output, except for a
     * short error, and to the names of the files that a tool read. These are most of a coding log, and are searched for
     * by exact words.
     */
    static boolean isWordsOnly(Turn turn, TextRange passage) {
        ToolNote note = turn.role() == Role.TOOL ? ToolNote.of(turn.text()) : null;
        if (note == null) {
            return false;
        }
        int output = ToolNote.outputStart(turn.text());
        boolean shortError = note == ToolNote.FAILED && turn.text().length() - output <= Size.SHORT.target();
        return note == ToolNote.USED || (passage.start() >= output && !shortError);
    }

    /**
     * Splits a user's or assistant's turn into short passages. A tool call gives one passage for its summary line, and
     * long passages for its output.
     */
    static List<TextRange> of(Turn turn) {
        String text = turn.text();
        if (turn.role() != Role.TOOL) {
            return PassageSplitter.cut(text, 0, Size.SHORT);
        }
        int output = ToolNote.outputStart(text);
        String note = text.substring(0, output).stripTrailing();
        // Cairn's own output is not indexed, because that copy would stay searchable after the original is deleted.
        if (ToolNote.isCairnTool(turn.speaker()) || RUNS_CAIRN.matcher(note).find()) {
            return List.of();
        }
        List<TextRange> units = new ArrayList<>(PassageSplitter.cut(note));
        if (!ToolNote.isEditor(turn.speaker())) {
            units.addAll(PassageSplitter.cut(text, output, Size.LONG));
        }
        return units;
    }
}
