package dev.cairn.cli.transcript;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cairn.cli.sqlite.SqliteFile;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.json.Json;
import dev.cairn.formats.transcript.Transcript;
import dev.cairn.formats.transcript.TranscriptFormat;
import dev.cairn.formats.transcript.TranscriptReader;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads opencode's SQLite database, which holds all its sessions. It is opened read-only, so opencode may be running.
 */
public final class OpencodeDatabase implements AutoCloseable {
    public record Session(String id, @Nullable String directory, Instant updated) {}

    private final Path file;
    private final SqliteFile database;
    private int badRows;

    private OpencodeDatabase(Path file) {
        this.file = file;
        this.database = new SqliteFile(file, false);
    }

    public static OpencodeDatabase open(Path file) {
        return new OpencodeDatabase(file);
    }

    /** Lists the sessions in order of their last change, without those of sub-agents. */
    public List<Session> sessions() {
        Map<String, Session> sessions = new HashMap<>();
        if (!database.has("session") && !database.has("session_v2")) {
            throw CairnException.invalid(
                    "unknown_format", "Cannot read " + file + ": it is a database, but has none of opencode's tables.");
        }
        for (String table : List.of("session", "session_v2")) {
            if (database.has(table)) {
                database.query(
                        "select id, directory, time_updated from " + table + " where coalesce(parent_id, '') = ''",
                        List.of(),
                        row -> sessions.put(
                                row.getString(1),
                                new Session(row.getString(1), row.getString(2), Instant.ofEpochMilli(row.getLong(3)))));
            }
        }
        return sessions.values().stream()
                .sorted(Comparator.comparing(Session::updated).thenComparing(Session::id))
                .toList();
    }

    /**
     * Reads a whole session. Reading only its new rows would not do, because opencode changes rows in place. A turn has
     * the same id on every read, so callers can tell which turns are new.
     */
    public Transcript read(Session session) {
        badRows = 0;
        ObjectNode header = Json.MAPPER.createObjectNode();
        header.putObject("info").put("id", session.id()).put("directory", session.directory());
        List<JsonNode> records = new ArrayList<>(List.of(header));
        if (database.has("session_message")) {
            records.addAll(sequenced(session.id()));
        }
        if (records.size() == 1 && database.has("message")) {
            records.addAll(withParts(session.id()));
        }
        return TranscriptReader.of(TranscriptFormat.OPENCODE, file.toString(), records)
                .withBadLines(badRows);
    }

    @Override
    public void close() {
        database.close();
    }

    private List<JsonNode> withParts(String session) {
        Map<String, ObjectNode> messages = new LinkedHashMap<>();
        database.query(
                "select id, time_created, data from message where session_id = ? order by time_created, id",
                List.of(session),
                row -> {
                    ObjectNode info = data(row.getString(3)).put("id", row.getString(1));
                    if (!info.path("time").has("created")) {
                        info.putObject("time").put("created", row.getLong(2));
                    }
                    messages.put(row.getString(1), message(info));
                });
        messages.keySet().removeAll(inherited(session));
        database.query("select message_id, data from part where session_id = ? order by id", List.of(session), row -> {
            ObjectNode message = messages.get(row.getString(1));
            if (message != null) {
                message.withArrayProperty("parts").add(data(row.getString(2)));
            }
        });
        return List.copyOf(messages.values());
    }

    /**
     * Returns the ids of the messages that this session copied when it was forked from another. A copy is recognised by
     * having the same creation time as a message stored before this session. A single match is ignored as chance, since
     * a fork copies at least a prompt and its reply.
     */
    private List<String> inherited(String session) {
        List<String> copies = new ArrayList<>();
        database.query("""
                select id from message where session_id = ?1 and time_created in (
                    select time_created from message
                    where rowid < (select min(rowid) from message where session_id = ?1))
                """, List.of(session), row -> copies.add(row.getString(1)));
        return copies.size() > 1 ? copies : List.of();
    }

    /** Reads messages from the newer schema, which keeps a message and its parts in one row. */
    private List<JsonNode> sequenced(String session) {
        List<JsonNode> messages = new ArrayList<>();
        database.query(
                "select seq, type, data from session_message where session_id = ? order by seq",
                List.of(session),
                row -> {
                    String role = row.getString(2);
                    if ("user".equals(role) || "assistant".equals(role)) {
                        ObjectNode info = data(row.getString(3))
                                .put("id", "seq" + row.getLong(1))
                                .put("role", role);
                        ObjectNode message = message(info);
                        if (info.has("text")) {
                            message.withArrayProperty("parts")
                                    .addObject()
                                    .put("type", "text")
                                    .set("text", info.get("text"));
                        }
                        info.path("content").forEach(message.withArrayProperty("parts")::add);
                        messages.add(message);
                    }
                });
        return messages;
    }

    private static ObjectNode message(ObjectNode info) {
        ObjectNode message = Json.MAPPER.createObjectNode();
        message.putArray("parts");
        return message.set("info", info);
    }

    private ObjectNode data(@Nullable String json) {
        try {
            if (json != null && Json.MAPPER.readTree(json) instanceof ObjectNode object) {
                return object;
            }
        } catch (JsonProcessingException e) {
            // The row is counted as bad below, like one whose JSON is not an object.
        }
        badRows++;
        return Json.MAPPER.createObjectNode();
    }
}
