package dev.cairn.formats.transcript;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Drops the turns that a forked session's log copied from its parent's log, so that they are not stored twice. They are
 * kept if the parent's log no longer exists. It works on logs named {@code <session id>.jsonl}.
 */
final class ForkedSessionFilter {
    static final Pattern SESSION_ID = Pattern.compile("[0-9a-f-]{36}");

    /** The JSON pointers at which a copied record may name its original session. */
    private static final List<String> ORIGINS = List.of("/forkedFrom/sessionId", "/requestSessionId", "/sessionId");

    private final Map<Long, String> uuids = new HashMap<>();
    private final Set<Path> parents = new HashSet<>();
    private @Nullable Path log;

    void locate(Path file) {
        log = SESSION_ID.matcher(LogSource.of(file).stem()).matches() ? file : null;
    }

    void read(JsonNode record, long number) {
        String uuid = JsonRecords.text(record, "uuid");
        if (log == null || uuid == null) {
            return;
        }
        uuids.put(number, uuid);
        for (String origin : ORIGINS) {
            String session = record.at(origin).asText();
            if (SESSION_ID.matcher(session).matches()
                    && !session.equals(LogSource.of(log).stem())) {
                parents.add(log.resolveSibling(session + ".jsonl"));
            }
        }
    }

    void discardFrom(TurnCollector collector) {
        Set<String> inherited = new HashSet<>();
        for (Path parent : parents.stream().filter(Files::isRegularFile).toList()) {
            try (LineScanner lines = new LineScanner(LogSource.of(parent).open())) {
                while (lines.next()) {
                    JsonNode record = lines.record();
                    if (record != null) {
                        inherited.add(record.path("uuid").asText());
                    }
                }
            } catch (IOException e) {
                collector.warn(
                        "The log that this one was forked from could not be read, so their shared turns are kept.");
            }
        }
        uuids.values().retainAll(inherited);
        collector.discard(uuids.keySet());
    }
}
