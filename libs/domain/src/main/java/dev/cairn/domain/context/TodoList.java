package dev.cairn.domain.context;

import dev.cairn.core.archive.Role;
import dev.cairn.core.archive.Span;
import dev.cairn.core.archive.ToolNote;
import dev.cairn.core.archive.Turn;
import dev.cairn.core.text.TextCuts;
import dev.cairn.search.analysis.OwnWords;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Reads what an agent wrote into its todo tool. The tool's own output is no part of that. */
final class TodoList {
    /** The tool's name counts too, since any other tool's output could imitate the note. */
    private static final Pattern TOOL = Pattern.compile("(?i)todo|update_plan");

    private static final Pattern ENTRY = Pattern.compile("(.+?) \\(([a-z_-]+)\\)(?:; |$)");
    private static final Pattern UNFINISHED = Pattern.compile("pending|in[_-]progress|blocked");

    /** More than nearly any sentence is worth, so that a full opening holds the list too. */
    private static final double WORTH = 8;

    private TodoList() {}

    static boolean isOne(Turn turn) {
        return ToolNote.of(turn.text()) == ToolNote.TODO
                && turn.speaker() != null
                && TOOL.matcher(turn.speaker()).find();
    }

    /** The unfinished entries as one open item, if there are any. */
    static Optional<Statement> unfinished(Turn list) {
        Span note = new Span(list.id(), ToolNote.TODO.line("").length(), ToolNote.outputStart(list.text()));
        String entries = ENTRY.matcher(note.of(list.text()))
                .results()
                .filter(entry -> UNFINISHED.matcher(entry.group(2)).matches())
                .map(entry -> ownWords(entry.group(1)))
                .filter(entry -> !entry.isEmpty() && !entry.contains(TextCuts.PLACEHOLDER))
                .collect(Collectors.joining("; "));
        return entries.isEmpty()
                ? Optional.empty()
                : Optional.of(new Statement(
                        list, note, "[the agent's todo list, not ticked off: " + entries + "]", true, WORTH));
    }

    private static String ownWords(String entry) {
        return OwnWords.within(OwnWords.sentences(Role.ASSISTANT, entry), entry, 0, entry.length());
    }
}
