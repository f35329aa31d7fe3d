package dev.cairn.formats.transcript;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.archive.Role;
import dev.cairn.core.archive.ToolCallLabel;
import dev.cairn.formats.transcript.LogMetadata.Envelope;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Collects the turns, tool calls and metadata that a {@link LogParser} finds in a log's records. */
final class TurnCollector {
    private static final int MAX_NAME_CHARS = 100;

    /**
     * At most this many tool calls that have no result yet are remembered, because they are saved in the {@link
     * LogPosition} from which reading resumes.
     */
    private static final int MAX_OPEN_CALLS = 64;

    /** This is about how much memory a turn takes besides its text. */
    private static final int TURN_OVERHEAD_CHARS = 200;

    /**
     * The name of Cairn's tool for erasing. It is matched as a suffix, because each host puts the MCP server's name
     * before it in its own way.
     */
    private static final String FORGET_TOOL = "memory_forget_request";

    /** This replaces the forget tool's result, which may quote the very text that is to be erased. */
    private static final String RECEIPT = "(the erasure's receipt is not kept)";

    /**
     * A turn, or a part of one, with the number of the log record that it came from. {@code reply} is an id that all
     * the parts of one reply share, and is null for a whole turn.
     */
    private record Piece(long record, @Nullable String reply, LogTurn turn) {}

    private final List<Piece> pieces = new ArrayList<>();
    private final Map<String, String> openCalls = new LinkedHashMap<>();
    private final Set<String> directories = new LinkedHashSet<>();
    private final Set<String> warnings = new LinkedHashSet<>();

    private @Nullable String sessionId;
    private @Nullable String gitRemote;
    private boolean subAgent;
    private Envelope envelope = Envelope.NONE;

    private long record;
    private long chars;
    private @Nullable Instant ownTime;
    private @Nullable Instant latestTime;
    private boolean unreadableTime;

    void beginRecord(long number) {
        record = number;
        ownTime = null;
        unreadableTime = false;
    }

    long record() {
        return record;
    }

    /** Sets the time of the current record's turns. A record without a time inherits the previous record's. */
    void time(JsonNode value) {
        ownTime = LogTimes.of(value);
        unreadableTime = ownTime == null && !value.asText("").isBlank();
        latestTime = ownTime == null ? latestTime : ownTime;
    }

    /** Sets the session id. The first value wins, because a forked log repeats its parent's header later. */
    void sessionId(@Nullable String id) {
        sessionId = sessionId == null ? usable(id) : sessionId;
    }

    void directory(@Nullable String directory) {
        if (directory != null) {
            directories.add(directory);
        }
    }

    void gitRemote(@Nullable String url) {
        gitRemote = gitRemote == null ? url : gitRemote;
    }

    void subAgent(boolean isOne) {
        subAgent = isOne;
    }

    void envelope(@Nullable String givenSessionId, Envelope given) {
        sessionId = givenSessionId;
        envelope = given;
    }

    void warn(String warning) {
        warnings.add(warning);
    }

    void user(@Nullable String id, String text) {
        addMessage(id, Role.USER, null, text);
    }

    void assistant(@Nullable String id, String text) {
        addMessage(id, Role.ASSISTANT, null, text);
    }

    /** Adds part of a reply. It is appended unchanged to the previous part if that has the same {@code reply}. */
    void assistantPiece(@Nullable String id, String reply, String text) {
        if (!text.isEmpty()) {
            addMessage(id, Role.ASSISTANT, reply, text);
        }
    }

    void call(@Nullable String callId, @Nullable String tool, JsonNode args) {
        String id = usable(callId);
        String name = toolName(tool);
        if (id != null && name != null) {
            openCalls.put(id, (name + " " + note(name, args)).strip());
            if (openCalls.size() > MAX_OPEN_CALLS) {
                openCalls.remove(openCalls.keySet().iterator().next());
            }
        }
    }

    void result(@Nullable String id, @Nullable String callId, String output, boolean failed) {
        String call = callId == null ? null : openCalls.remove(callId);
        String[] nameAndNote = call == null ? new String[0] : call.split(" ", 2);
        addResult(
                id, call == null ? null : nameAndNote[0], nameAndNote.length < 2 ? "" : nameAndNote[1], output, failed);
    }

    /** Adds a tool's result that is logged in the same record as its call. */
    void callWithResult(@Nullable String id, @Nullable String tool, JsonNode args, String output, boolean failed) {
        addResult(id, tool, note(tool, args), output, failed);
    }

    private void addResult(@Nullable String id, @Nullable String tool, String note, String output, boolean failed) {
        String kept = isForgetTool(tool) ? RECEIPT : ToolCallSummarizer.turn(note, TurnText.toolOutput(output), failed);
        add(null, new LogTurn(idOrPosition(id), Role.TOOL, toolName(tool), time(), kept));
    }

    /** Summarizes a tool call. Calls to Cairn's own tools get no summary, since they may contain text to be erased. */
    private static String note(@Nullable String tool, JsonNode args) {
        return ToolCallLabel.isCairnTool(tool) ? "" : ToolCallSummarizer.note(tool, args);
    }

    static boolean isForgetTool(@Nullable String tool) {
        return tool != null && tool.endsWith(FORGET_TOOL);
    }

    void closeCalls() {
        openCalls.clear();
    }

    boolean isCallOpen(@Nullable String callId) {
        return openCalls.containsKey(callId);
    }

    /** Adds a turn from a hand-written format, and keeps its id, name and time as given, even if they are absent. */
    void addPlainTurn(LogTurn turn) {
        add(null, turn.role() == Role.TOOL ? turn.withContent(TurnText.toolOutput(turn.content())) : turn);
    }

    /** Removes the last {@code count} prompts, and everything after them. */
    void undo(int count) {
        int left = count;
        while (left > 0 && !pieces.isEmpty()) {
            left -= pieces.remove(pieces.size() - 1).turn().role() == Role.USER ? 1 : 0;
        }
    }

    /**
     * Removes the last turn if it is a reply and {@code summary} ends with its text. Codex logs the summary with which
     * it shortens its context as if it were a reply.
     */
    void undoSummary(String summary) {
        LogTurn last = pieces.isEmpty() ? null : pieces.get(pieces.size() - 1).turn();
        if (last != null
                && last.role() == Role.ASSISTANT
                && summary.strip().endsWith(last.content().strip())) {
            pieces.remove(pieces.size() - 1);
        }
    }

    /** Removes the turns that came from these records. */
    void discard(Set<Long> records) {
        pieces.removeIf(piece -> records.contains(piece.record()));
    }

    /**
     * Prepares to read on from a saved position. The log's first records were read again only for their metadata, so
     * their turns and warnings are dropped. The tool calls that had no result at that position are restored.
     */
    void resumeAt(LogPosition cursor) {
        pieces.clear();
        warnings.clear();
        openCalls.clear();
        openCalls.putAll(cursor.openCalls());
        chars = 0;
    }

    /** Whether reading may stop here, because there is enough text and no reply is half read. */
    boolean isFull(int maxChars) {
        return chars >= maxChars
                && (pieces.isEmpty() || pieces.get(pieces.size() - 1).reply() == null);
    }

    long heldChars() {
        return chars + (long) TURN_OVERHEAD_CHARS * pieces.size();
    }

    boolean hasSessionAndDirectory() {
        return sessionId != null && !directories.isEmpty();
    }

    Map<String, String> openCalls() {
        return new LinkedHashMap<>(openCalls);
    }

    List<String> warnings() {
        return List.copyOf(warnings);
    }

    LogMetadata facts() {
        return new LogMetadata(sessionId, List.copyOf(directories), gitRemote, subAgent, envelope);
    }

    /** Returns the turns, with the parts of each reply joined and duplicate records dropped. */
    List<LogTurn> turns() {
        List<LogTurn> turns = new ArrayList<>();
        List<Piece> distinct = subAgent ? List.of() : distinct();
        int next = 0;
        while (next < distinct.size()) {
            Piece first = distinct.get(next++);
            StringBuilder text = new StringBuilder(first.turn().content());
            while (next < distinct.size()
                    && first.reply() != null
                    && first.reply().equals(distinct.get(next).reply())) {
                text.append(distinct.get(next++).turn().content());
            }
            addParts(
                    turns,
                    first.turn(),
                    first.turn().role() == Role.TOOL ? text.toString() : TurnText.cleaned(text.toString()));
        }
        return List.copyOf(turns);
    }

    private static void addParts(List<LogTurn> turns, LogTurn turn, String text) {
        int number = 0;
        for (String part : TurnText.parts(text)) {
            if (!part.isBlank()) {
                number++;
                String id = number == 1 || turn.id() == null ? turn.id() : turn.id() + "+" + number;
                turns.add(turn.withId(id).withContent(part));
            }
        }
    }

    /** Drops duplicates. Different text under a repeated id gets a new id, because the server skips ids it has seen. */
    private List<Piece> distinct() {
        List<Piece> distinct = new ArrayList<>();
        Map<String, LogTurn> seen = new HashMap<>();
        for (Piece piece : pieces) {
            LogTurn turn = piece.turn();
            LogTurn earlier = turn.id() == null ? null : seen.putIfAbsent(turn.id(), turn);
            if (earlier == null) {
                distinct.add(piece);
            } else if (earlier.role() != turn.role() || !earlier.content().equals(turn.content())) {
                String id = turn.id() + "@" + piece.record();
                for (int again = 2; seen.putIfAbsent(id, turn) != null; again++) {
                    id = turn.id() + "@" + piece.record() + "." + again;
                }
                distinct.add(new Piece(piece.record(), piece.reply(), turn.withId(id)));
            }
        }
        return distinct;
    }

    private void addMessage(@Nullable String id, Role role, @Nullable String reply, String text) {
        if (reply != null || !text.isBlank()) {
            add(reply, new LogTurn(idOrPosition(id), role, null, time(), text));
        }
    }

    private void add(@Nullable String reply, LogTurn turn) {
        pieces.add(new Piece(record, reply, turn));
        chars += turn.content().length();
    }

    private @Nullable Instant time() {
        if (unreadableTime) {
            warn("Some times are neither ISO 8601 nor a count since 1970; those turns take the time before them.");
        }
        return latestTime;
    }

    /**
     * The turn's id from the log, or one made from its position and time. It is never a hash of the words, because ids
     * outlive erasure.
     */
    private String idOrPosition(@Nullable String given) {
        String id = usable(given);
        if (id != null) {
            return id;
        }
        int earlier = 0;
        while (earlier < pieces.size()
                && pieces.get(pieces.size() - 1 - earlier).record() == record) {
            earlier++;
        }
        return "r" + record + (earlier == 0 ? "" : "." + earlier)
                + (ownTime == null ? "" : "-" + ownTime.toEpochMilli());
    }

    private static @Nullable String usable(@Nullable String id) {
        if (id == null || id.isBlank() || id.length() > MAX_NAME_CHARS) {
            return null;
        }
        for (int at = 0; at < id.length(); at++) {
            if (Character.isISOControl(id.charAt(at))) {
                return null;
            }
        }
        return id.strip();
    }

    private static @Nullable String toolName(@Nullable String tool) {
        String name = usable(tool);
        return name == null ? null : name.replace(' ', '_');
    }
}
