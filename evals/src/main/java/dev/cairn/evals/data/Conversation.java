package dev.cairn.evals.data;

import dev.cairn.core.json.Json;
import dev.cairn.core.scope.Scope;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One history and the questions about it.
 *
 * @param key names its scope in every system. It ends in a digest of the sessions, so that a history that is already
 *     loaded is reused only if it is the same.
 */
public record Conversation(String key, List<Session> sessions, List<Question> questions) {
    private static final int DIGEST_CHARS = 8;

    public record Session(String id, Instant at, List<Turn> turns) {}

    /** A turn as {@code POST /conversations} takes it. Its id is unique in the whole conversation. */
    public record Turn(String id, String role, @Nullable String name, String content) {
        public String speaker() {
            return name == null ? role : name;
        }
    }

    public static Conversation of(String name, List<Session> sessions, List<Question> questions) {
        UUID digest = UUID.nameUUIDFromBytes(Json.write(sessions).getBytes(StandardCharsets.UTF_8));
        String key = Scope.slug(name + "-" + digest.toString().substring(0, DIGEST_CHARS));
        return new Conversation(key, sessions, questions);
    }

    public List<Turn> turns() {
        return sessions.stream().flatMap(session -> session.turns().stream()).toList();
    }
}
