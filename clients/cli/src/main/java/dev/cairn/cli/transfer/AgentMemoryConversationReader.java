package dev.cairn.cli.transfer;

import dev.cairn.cli.command.TextInput;
import dev.cairn.core.archive.Role;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.text.Labelled;
import dev.cairn.formats.export.Citation;
import dev.cairn.formats.export.ItemRefs;
import dev.cairn.formats.export.SessionItem;
import dev.cairn.formats.export.TurnItem;
import java.nio.file.Path;
import java.time.Instant;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Imports the conversations of agent-memory, another memory tool. That tool's memories cite their evidence by line
 * number in a conversation's file, so every turn keeps its line number.
 */
final class AgentMemoryConversationReader {
    private final ImportWriter out;

    /** Maps each imported session's ref (its id within the import) to the line numbers at which it has a turn. */
    private final Map<String, BitSet> linesWithText = new HashMap<>();

    AgentMemoryConversationReader(ImportWriter out) {
        this.out = out;
    }

    void read(String name, Path file, Scope scope, String source, String sessionId, Instant date) {
        SessionItem session = SessionItem.of(ItemRefs.of(source, sessionId), scope, source, sessionId, date);
        BitSet lines = new BitSet();
        linesWithText.put(session.ref(), lines);
        new TextInput(file.toString()).read(text -> {
            int number = 0;
            for (String line = text.readLine(); line != null; line = text.readLine()) {
                int at = ++number;
                String json = line;
                if (!json.isBlank()) {
                    out.attempt(
                            name + ":" + at,
                            () -> add(name, session, turn(session, at, SourceRecord.ofJson("The line", json)), lines));
                }
            }
            return number;
        });
        if (lines.isEmpty()) {
            out.skip(name, "empty_conversation", "It holds no turn.");
        }
    }

    /** Returns a citation for each imported turn in this range of lines. */
    List<Citation> cite(String source, String sessionId, int first, int last) {
        String ref = ItemRefs.of(source, sessionId);
        return linesWithText.getOrDefault(ref, new BitSet()).stream()
                .filter(line -> line >= first && line <= last)
                .mapToObj(line -> new Citation(ref, line, 0, null))
                .toList();
    }

    private void add(String name, SessionItem session, TurnItem turn, BitSet lines) {
        if (lines.isEmpty()) {
            out.add(name, session);
        }
        for (int gap = Math.max(1, lines.length()); gap < turn.line(); gap++) {
            out.add(name + ":" + gap, TurnItem.of(session.ref(), gap, Role.TOOL, null, turn.at(), ""));
        }
        out.add(name + ":" + turn.line(), turn);
        lines.set(turn.line());
    }

    private static TurnItem turn(SessionItem session, int line, SourceRecord message) {
        return TurnItem.of(
                session.ref(),
                line,
                Labelled.parse(Role.class, "role", message.text("role")),
                message.optional("tool_name", "name"),
                session.occurredAt(),
                message.text("content"));
    }
}
