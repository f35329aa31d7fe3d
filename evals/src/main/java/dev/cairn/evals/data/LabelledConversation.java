package dev.cairn.evals.data;

import dev.cairn.core.json.Json;
import dev.cairn.core.scope.Scope;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Holds the sessions of one conversation and the labelled questions about it.
 *
 * @param key the name under which each system stores the conversation. It ends in a hash of the sessions, so that a
 *     conversation loaded by an earlier run is reused only if it has not changed.
 */
public record LabelledConversation(String key, List<Session> sessions, List<LabelledQuestion> questions) {
    private static final int DIGEST_CHARS = 8;

    public record Session(String id, Instant at, List<Turn> turns) {}

    /**
     * Holds a turn in the form that {@code POST /conversations} accepts. Its id is unique in the whole conversation.
     */
    public record Turn(String id, String role, @Nullable String name, String content) {
        public String speaker() {
            return name == null ? role : name;
        }
    }

    public static LabelledConversation of(String name, List<Session> sessions, List<LabelledQuestion> questions) {
        UUID digest = UUID.nameUUIDFromBytes(Json.write(sessions).getBytes(StandardCharsets.UTF_8));
        String key = Scope.slug(name + "-" + digest.toString().substring(0, DIGEST_CHARS));
        return new LabelledConversation(key, sessions, questions);
    }

    /** Drops evidence ids that match no turn, because published data sets can contain such ids. */
    LabelledConversation withoutUnknownEvidence() {
        Set<String> ids = turns().stream().map(Turn::id).collect(Collectors.toSet());
        return new LabelledConversation(
                key,
                sessions,
                questions.stream()
                        .map(question -> question.withEvidenceAmong(ids))
                        .toList());
    }

    public String scope() {
        return "agent:" + key;
    }

    public List<Turn> turns() {
        return sessions.stream().flatMap(session -> session.turns().stream()).toList();
    }
}
