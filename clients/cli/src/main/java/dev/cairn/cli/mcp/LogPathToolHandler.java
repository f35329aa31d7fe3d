package dev.cairn.cli.mcp;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cairn.cli.transcript.OutgoingConversation;
import dev.cairn.cli.transcript.TranscriptInput;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.json.Json;
import dev.cairn.formats.transcript.LogTurn;
import dev.cairn.formats.transcript.Transcript;
import dev.cairn.formats.transcript.TranscriptExcerpt;
import dev.cairn.formats.transcript.TranscriptFormat;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Handles MCP tool calls whose {@code log_path} argument names a conversation's log. The log is read on this machine,
 * and only redacted turns are sent to the server.
 */
record LogPathToolHandler(McpServerClient server) {
    private static final String READ = "memory_transcript_read";
    private static final String SYNC = "memory_archive_sync";
    private static final String END = "memory_session_end";
    private static final String PATH = "log_path";
    private static final String TURNS = "conversation_json";
    private static final String SESSION = "session_id";

    /**
     * Whether this class handles the call. It must have a {@code log_path}, and either read a transcript, or sync or
     * end a session without giving the turns itself. The "core" tool set has no tool to read a transcript, so there
     * that call is left for the server to refuse.
     */
    boolean handles(String tool, ObjectNode arguments) {
        boolean hasTurns =
                text(arguments, TURNS) != null || !arguments.path(TURNS).isEmpty();
        return text(arguments, PATH) != null
                && (tool.equals(READ)
                        ? !server.toolSet().equals("core")
                        : (tool.equals(SYNC) || tool.equals(END)) && !hasTurns);
    }

    ObjectNode call(String tool, ObjectNode arguments) {
        // The path is made absolute, so that "-" cannot name standard input, which carries the protocol.
        String path = TranscriptInput.path(arguments.path(PATH).asText())
                .toAbsolutePath()
                .normalize()
                .toString();
        Transcript read = TranscriptInput.file(
                path, TranscriptFormat.parse(text(arguments, "adapter")), text(arguments, SESSION));
        if (tool.equals(READ)) {
            return RpcReplies.toolResult(TranscriptExcerpt.of(read, sinceTurn(arguments)));
        }
        OutgoingConversation outgoing = OutgoingConversation.of(read.requireTurns(), server.home())
                .orElseThrow(() -> CairnException.forbidden(
                        "capture_excluded",
                        "Nothing was sent: the user's capture rules keep this conversation on their machine."));
        arguments.put("adapter", read.adapter().id()).remove(PATH);
        if (text(arguments, "scope") == null) {
            arguments.put("scope", server.scopes().scope(outgoing.project()));
        }
        fill(arguments, "source", read.source());
        fill(arguments, SESSION, read.sessionId(TranscriptInput.path(path)));
        List<List<LogTurn>> batches = outgoing.batches(true);
        return tool.equals(SYNC) ? sync(arguments, batches, path) : end(arguments, batches);
    }

    private ObjectNode sync(ObjectNode arguments, List<List<LogTurn>> batches, String path) {
        ObjectNode total = Json.MAPPER.createObjectNode();
        for (List<LogTurn> batch : batches) {
            ObjectNode answer = send(SYNC, arguments, batch);
            ObjectNode part = RpcReplies.content(answer);
            if (part == null) {
                return answer;
            }
            for (String count : List.of("offset", "count", "new_turns")) {
                part.put(count, part.path(count).asLong() + total.path(count).asLong());
            }
            total = part;
            // Send the request id (an idempotency key) only with the first call. The later calls are safe to repeat
            // without it, because their turns have ids.
            arguments.remove("request_id");
        }
        return RpcReplies.toolResult(total.put("path", path));
    }

    /**
     * Ends the session by a tool call that carries the first batch of turns, and then archives the other batches. If
     * the server refuses to end the session, as it does while todos are open, the other batches are not sent.
     */
    private ObjectNode end(ObjectNode arguments, List<List<LogTurn>> batches) {
        ObjectNode answer = send(END, arguments, batches.get(0));
        ObjectNode ended = RpcReplies.content(answer);
        if (ended != null && !ended.path("status").asText().equals("vetoed")) {
            ObjectNode body = arguments.deepCopy().retain("scope", "space", "source", SESSION);
            for (List<LogTurn> batch : batches.subList(1, batches.size())) {
                server.api().submit("/conversations", body.set("turns", Json.tree(batch)), Duration.ZERO);
            }
        }
        return answer;
    }

    private ObjectNode send(String tool, ObjectNode arguments, List<LogTurn> turns) {
        ObjectNode call = Json.MAPPER.createObjectNode().put("name", tool);
        return server.ask(
                "tools/call", call.set("arguments", arguments.deepCopy().set(TURNS, Json.tree(turns))));
    }

    private static @Nullable Integer sinceTurn(ObjectNode arguments) {
        String since = text(arguments, "since_turn");
        if (since != null && !since.matches("-?\\d{1,9}")) {
            throw CairnException.invalid("invalid_arguments", "since_turn must be a whole number.");
        }
        return since == null ? null : Integer.valueOf(since);
    }

    private static void fill(ObjectNode arguments, String name, @Nullable String value) {
        if (text(arguments, name) == null) {
            arguments.put(name, value);
        }
    }

    private static @Nullable String text(ObjectNode arguments, String name) {
        String text = arguments.path(name).asText("");
        return text.isBlank() ? null : text;
    }
}
