package dev.cairn.search.index;

import dev.cairn.core.archive.Role;
import dev.cairn.core.archive.ToolCallLabel;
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
     * Whether the passage is indexed for keyword search only, with no vector. This applies to a labelled tool call's
     * output, unless that is a short error, and to the whole of a {@link ToolCallLabel#USED} call, such as a file read. Such
     * text is most of a coding log, and people search for it by exact words.
     */
    static boolean isWordsOnly(Turn turn, TextRange passage) {
        ToolCallLabel note = turn.role() == Role.TOOL ? ToolCallLabel.of(turn.text()) : null;
        if (note == null) {
            return false;
        }
        int output = ToolCallLabel.outputStart(turn.text());
        boolean shortError = note == ToolCallLabel.FAILED && turn.text().length() - output <= Size.SHORT.target();
        return note == ToolCallLabel.USED || (passage.start() >= output && !shortError);
    }

    /**
     * Returns the passages to index. A user's or assistant's turn is cut into short passages. A tool call gives its
     * summary line, and its output in long passages. The output of editing tools is left out, and so are calls to Cairn
     * itself.
     */
    static List<TextRange> of(Turn turn) {
        String text = turn.text();
        if (turn.role() != Role.TOOL) {
            return PassageSplitter.cut(text, 0, Size.SHORT);
        }
        int output = ToolCallLabel.outputStart(text);
        String note = text.substring(0, output).stripTrailing();
        // Cairn's own output is not indexed, because that copy would stay searchable after the original is deleted.
        if (ToolCallLabel.isCairnTool(turn.speaker())
                || RUNS_CAIRN.matcher(note).find()) {
            return List.of();
        }
        List<TextRange> units = new ArrayList<>(PassageSplitter.cut(note));
        if (!ToolCallLabel.isEditor(turn.speaker())) {
            units.addAll(PassageSplitter.cut(text, output, Size.LONG));
        }
        return units;
    }
}
