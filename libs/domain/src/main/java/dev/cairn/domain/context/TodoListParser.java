package dev.cairn.domain.context;

import dev.cairn.core.archive.Role;
import dev.cairn.core.archive.Span;
import dev.cairn.core.archive.ToolNote;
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

/** Reads what an agent wrote into its todo tool. The tool's own output is no part of that. */
final class TodoListParser {
    /** The tool's name must match too, because another tool's output could imitate a todo list. */
    private static final Pattern WHOLE_LIST = Pattern.compile("(?i)todo|update_plan");

    private static final Pattern ONE_ENTRY = Pattern.compile("^Task(?:Create|Update)$");
    private static final Pattern CHANGE = Pattern.compile("#(\\d+) (.*)\\(([a-z_-]+)\\)");
    private static final Comparator<Turn> IN_ORDER =
            Comparator.comparing(Turn::at).thenComparingLong(Turn::id);

    private static final Pattern ENTRY = Pattern.compile("(.+?) \\(([a-z_-]+)\\)(?:; |$)");
    private static final Pattern UNFINISHED = Pattern.compile("pending|in[_-]progress|blocked");

    /** A todo list scores higher than nearly any sentence, so that it is included even when the opening is full. */
    private static final double WORTH = 8;

    private record Entry(Turn turn, String text, String status) {}

    private TodoListParser() {}

    /** The unfinished entries of the latest list in these turns as one open item, if there are any. */
    static Optional<Statement> unfinished(Collection<Turn> turns) {
        List<Turn> lists = turns.stream()
                .filter(turn -> isFrom(WHOLE_LIST, turn) || isFrom(ONE_ENTRY, turn))
                .sorted(IN_ORDER)
                .toList();
        if (lists.isEmpty()) {
            return Optional.empty();
        }
        Turn last = lists.get(lists.size() - 1);
        List<Entry> open = (isFrom(WHOLE_LIST, last) ? entriesOf(last) : afterChanges(lists, last.sessionId()))
                .stream()
                        .filter(entry -> UNFINISHED.matcher(entry.status()).matches())
                        .map(entry -> new Entry(entry.turn(), ownWords(entry.text()), entry.status()))
                        .filter(entry ->
                                !entry.text().isEmpty() && !entry.text().contains(RemovedRanges.PLACEHOLDER))
                        .toList();
        String text = open.stream()
                .map(Entry::text)
                .collect(Collectors.joining("; ", "[the agent's todo list, not ticked off: ", "]"));
        return open.stream()
                .map(Entry::turn)
                .max(IN_ORDER)
                .map(turn -> new Statement(turn, note(turn), text, true, WORTH));
    }

    private static boolean isFrom(Pattern tool, Turn turn) {
        return ToolNote.of(turn.text()) == ToolNote.TODO
                && turn.speaker() != null
                && tool.matcher(turn.speaker()).find();
    }

    private static Span note(Turn turn) {
        return new Span(turn.id(), ToolNote.TODO.line("").length(), ToolNote.outputStart(turn.text()));
    }

    private static List<Entry> entriesOf(Turn list) {
        return ENTRY.matcher(note(list).of(list.text()))
                .results()
                .map(entry -> new Entry(list, entry.group(1), entry.group(2)))
                .toList();
    }

    /**
     * Rebuilds a session's todo list from calls that each change one entry. Each entry keeps the turn that wrote its
     * text.
     */
    private static List<Entry> afterChanges(List<Turn> turns, long sessionId) {
        Map<String, Entry> entries = new LinkedHashMap<>();
        for (Turn turn : turns) {
            Matcher change = CHANGE.matcher(note(turn).of(turn.text()).strip());
            if (turn.sessionId() == sessionId && isFrom(ONE_ENTRY, turn) && change.matches()) {
                entries.merge(
                        change.group(1), new Entry(turn, change.group(2).strip(), change.group(3)), (old, now) -> {
                            Entry worded = now.text().isEmpty() ? old : now;
                            String status = now.status().equals("unchanged") ? old.status() : now.status();
                            return new Entry(worded.turn(), worded.text(), status);
                        });
            }
        }
        return List.copyOf(entries.values());
    }

    private static String ownWords(String entry) {
        return PastedTextFilter.within(PastedTextFilter.sentences(Role.ASSISTANT, entry), entry, 0, entry.length());
    }
}
