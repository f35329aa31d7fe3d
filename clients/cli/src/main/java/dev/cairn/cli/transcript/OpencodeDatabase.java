package dev.cairn.cli.transcript;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.json.Json;
import dev.cairn.formats.transcript.Transcript;
import dev.cairn.formats.transcript.TranscriptFormat;
import dev.cairn.formats.transcript.TranscriptReader;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteConfig;

/** opencode's SQLite database, which holds all of its sessions. It is opened read-only, beside a running opencode. */
public final class OpencodeDatabase implements AutoCloseable {
    private static final String MAGIC = "SQLite format 3";
    private static final int BUSY_MILLIS = 3_000;

    public record Session(String id, @Nullable String directory, Instant updated) {}

    @FunctionalInterface
    private interface Row {
        void take(ResultSet row) throws SQLException;
    }

    private final Path file;
    private final Connection connection;
    private final Set<String> tables = new HashSet<>();
    private int badRows;

    private OpencodeDatabase(Path file, Connection connection) {
        this.file = file;
        this.connection = connection;
    }

    /** Whether the file is any SQLite database. */
    public static boolean isDatabase(Path file) {
        if (!Files.isRegularFile(file)) {
            return false;
        }
        try (InputStream bytes = Files.newInputStream(file)) {
            return new String(bytes.readNBytes(MAGIC.length()), StandardCharsets.ISO_8859_1).equals(MAGIC);
        } catch (IOException e) {
            // The reader of plain logs meets the same failure, and names it.
            return false;
        }
    }

    public static OpencodeDatabase open(Path file) {
        SQLiteConfig config = new SQLiteConfig();
        config.setReadOnly(true);
        config.setBusyTimeout(BUSY_MILLIS);
        try {
            return new OpencodeDatabase(
                    file,
                    config.createConnection(
                            "jdbc:sqlite:" + file.toAbsolutePath().toUri()));
        } catch (SQLException e) {
            throw unreadable(file, e);
        }
    }

    /** The sessions that are no sub-agent's, the one changed last at the end. */
    public List<Session> sessions() {
        Map<String, Session> sessions = new HashMap<>();
        if (!has("session") && !has("session_v2")) {
            throw notOpencode();
        }
        for (String table : List.of("session", "session_v2")) {
            if (has(table)) {
                query(
                        "select id, directory, time_updated from " + table + " where coalesce(parent_id, '') = ''",
                        null,
                        row -> sessions.put(
                                row.getString(1),
                                new Session(row.getString(1), row.getString(2), Instant.ofEpochMilli(row.getLong(3)))));
            }
        }
        return sessions.values().stream()
                .sorted(Comparator.comparing(Session::updated).thenComparing(Session::id))
                .toList();
    }

    /** Rows change in place, so a session is always read whole. Its turns keep their ids. */
    public Transcript read(Session session) {
        badRows = 0;
        ObjectNode header = Json.MAPPER.createObjectNode();
        header.putObject("info").put("id", session.id()).put("directory", session.directory());
        List<JsonNode> records = new ArrayList<>(List.of(header));
        if (has("session_message")) {
            records.addAll(sequenced(session.id()));
        }
        if (records.size() == 1 && has("message")) {
            records.addAll(withParts(session.id()));
        }
        return TranscriptReader.of(TranscriptFormat.OPENCODE, file.toString(), records)
                .withBadLines(badRows);
    }

    @Override
    public void close() {
        try {
            connection.close();
        } catch (SQLException e) {
            throw unreadable(file, e);
        }
    }

    private List<JsonNode> withParts(String session) {
        Map<String, ObjectNode> messages = new LinkedHashMap<>();
        query(
                "select id, time_created, data from message where session_id = ? order by time_created, id",
                session,
                row -> {
                    ObjectNode info = data(row.getString(3)).put("id", row.getString(1));
                    if (!info.path("time").has("created")) {
                        info.putObject("time").put("created", row.getLong(2));
                    }
                    messages.put(row.getString(1), message(info));
                });
        query("select message_id, data from part where session_id = ? order by id", session, row -> {
            ObjectNode message = messages.get(row.getString(1));
            if (message != null) {
                message.withArrayProperty("parts").add(data(row.getString(2)));
            }
        });
        return List.copyOf(messages.values());
    }

    /** The newer layout, which keeps a message and its parts in one row. */
    private List<JsonNode> sequenced(String session) {
        List<JsonNode> messages = new ArrayList<>();
        query("select seq, type, data from session_message where session_id = ? order by seq", session, row -> {
            String role = row.getString(2);
            if ("user".equals(role) || "assistant".equals(role)) {
                ObjectNode info =
                        data(row.getString(3)).put("id", "seq" + row.getLong(1)).put("role", role);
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
            // Counted below, like a row that holds something other than an object.
        }
        badRows++;
        return Json.MAPPER.createObjectNode();
    }

    private boolean has(String table) {
        if (tables.isEmpty()) {
            query("select name from sqlite_master", null, row -> tables.add(row.getString(1)));
        }
        return tables.contains(table);
    }

    private void query(String sql, @Nullable String argument, Row each) {
        try (PreparedStatement statement = connection.prepareStatement(sql)) {
            if (argument != null) {
                statement.setString(1, argument);
            }
            try (ResultSet rows = statement.executeQuery()) {
                while (rows.next()) {
                    each.take(rows);
                }
            }
        } catch (SQLException e) {
            throw unreadable(file, e);
        }
    }

    private CairnException notOpencode() {
        return CairnException.invalid(
                "unknown_format", "Cannot read " + file + ": it is a database, but has none of opencode's tables.");
    }

    private static CairnException unreadable(Path file, SQLException cause) {
        return CairnException.invalid("unreadable_input", "Cannot read " + file + ": " + cause.getMessage());
    }
}
