package dev.cairn.domain.context;

import dev.cairn.core.archive.Role;
import dev.cairn.core.archive.Span;
import dev.cairn.core.archive.ToolCallLabel;
import dev.cairn.core.archive.Turn;
import dev.cairn.core.text.RemovedRanges;
import dev.cairn.search.analysis.PastedTextFilter;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Parses the todo list that an agent wrote with its todo tool. Only the call's input is read, and the tool's output is
 * ignored.
 */
final class TodoListParser {
    /**
     * Matches the names of the tools that write a whole todo list in one call. The name is checked as well as the text,
     * because another tool's output could imitate a todo list.
     */
    private static final Pattern WHOLE_LIST = Pattern.compile("(?i)todo|update_plan");

    private static final Pattern ONE_ENTRY = Pattern.compile("^Task(?:Create|Update)$");
    private static final Pattern CHANGE = Pattern.compile("#(\\d+) (.*)\\(([a-z_-]+)\\)");
    private static final Comparator<Turn> IN_ORDER =
            Comparator.comparing(Turn::at).thenComparingLong(Turn::id);

    private static final Pattern ENTRY = Pattern.compile("(.+?) \\(([a-z_-]+)\\)(?:; |$)");
    private static final Pattern UNFINISHED = Pattern.compile("pending|in[_-]progress|blocked");

    /**
     * The {@link UserStatement#score} of a todo list. It is higher than that of nearly any sentence, so that the list is
     * among the first quotes chosen for the session-start context.
     */
    private static final double SCORE = 8;

    private record TodoEntry(Turn turn, String text, String status) {}

    private TodoListParser() {}

    /**
     * Finds the latest todo list in these turns, and returns its unfinished entries joined into one {@link UserStatement}.
     * Returns empty if there are none.
     */
    static Optional<UserStatement> unfinished(Collection<Turn> turns) {
        List<Turn> lists = turns.stream()
                .filter(turn -> isFrom(WHOLE_LIST, turn) || isFrom(ONE_ENTRY, turn))
                .sorted(IN_ORDER)
                .toList();
        if (lists.isEmpty()) {
            return Optional.empty();
        }
        Turn last = lists.get(lists.size() - 1);
        List<TodoEntry> open = (isFrom(WHOLE_LIST, last) ? entriesOf(last) : afterChanges(lists, last.sessionId()))
                .stream()
                        .filter(entry -> UNFINISHED.matcher(entry.status()).matches())
                        .map(entry -> new TodoEntry(entry.turn(), ownWords(entry.text()), entry.status()))
                        .filter(entry ->
                                !entry.text().isEmpty() && !entry.text().contains(RemovedRanges.PLACEHOLDER))
                        .toList();
        String text = open.stream()
                .map(TodoEntry::text)
                .collect(Collectors.joining("; ", "[the agent's todo list, not ticked off: ", "]"));
        return open.stream()
                .map(TodoEntry::turn)
                .max(IN_ORDER)
                .map(turn -> new UserStatement(turn, note(turn), text, true, SCORE));
    }

    private static boolean isFrom(Pattern tool, Turn turn) {
        return ToolCallLabel.of(turn.text()) == ToolCallLabel.TODO
                && turn.speaker() != null
                && tool.matcher(turn.speaker()).find();
    }

    private static Span note(Turn turn) {
        return new Span(turn.id(), ToolCallLabel.TODO.line("").length(), ToolCallLabel.outputStart(turn.text()));
    }

    private static List<TodoEntry> entriesOf(Turn list) {
        return ENTRY.matcher(note(list).of(list.text()))
                .results()
                .map(entry -> new TodoEntry(list, entry.group(1), entry.group(2)))
                .toList();
    }

    /**
     * Rebuilds a session's todo list from calls that each change one entry. Each entry keeps the turn that wrote its
     * text.
     */
    private static List<TodoEntry> afterChanges(List<Turn> turns, long sessionId) {
        Map<String, TodoEntry> entries = new LinkedHashMap<>();
        for (Turn turn : turns) {
            Matcher change = CHANGE.matcher(note(turn).of(turn.text()).strip());
            if (turn.sessionId() == sessionId && isFrom(ONE_ENTRY, turn) && change.matches()) {
                entries.merge(
                        change.group(1), new TodoEntry(turn, change.group(2).strip(), change.group(3)), (old, now) -> {
                            TodoEntry worded = now.text().isEmpty() ? old : now;
                            String status = now.status().equals("unchanged") ? old.status() : now.status();
                            return new TodoEntry(worded.turn(), worded.text(), status);
                        });
            }
        }
        return List.copyOf(entries.values());
    }

    private static String ownWords(String entry) {
        return PastedTextFilter.within(PastedTextFilter.sentences(Role.ASSISTANT, entry), entry, 0, entry.length());
    }
}
