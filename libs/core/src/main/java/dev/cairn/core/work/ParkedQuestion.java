package dev.cairn.core.work;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.scope.ScopeRef;
import dev.cairn.core.text.KeyedHash;
import dev.cairn.core.text.Labelled;
import java.time.Instant;
import java.util.HexFormat;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A question that an agent has left for a person to decide. Its text is redacted.
 *
 * @param position the sort key, which is also the cursor for paging
 * @param answer null while the question is pending
 */
public record ParkedQuestion(
        long position,
        ScopeRef scopeRef,
        String id,
        Question question,
        Instant queuedAt,
        @Nullable Answer answer) {
    /** The question's text. {@code restatement} says how the agent understood the user's request. */
    public record Question(
            @Nullable String task, String message, @Nullable JsonNode restatement) {
        private static final int ID_BYTES = 6;

        /** Returns an id that is the same whenever the same question is asked in the same scope. */
        public String id(KeyedHash hash, Scope scope) {
            return "cf-"
                    + HexFormat.of()
                            .formatHex(
                                    hash.of(scope.name(), Objects.requireNonNullElse(task, ""), message), 0, ID_BYTES);
        }
    }

    /** The answer to a question. {@code byPerson} is false if an agent relayed it with its own token. */
    public record Answer(Choice decision, @Nullable String reply, boolean byPerson, Instant at) {}

    /** The person's decision. */
    public enum Choice implements Labelled {
        APPROVE,
        REJECT,
        MODIFY
    }

    /** Says whether the question has been answered. */
    public enum Status implements Labelled {
        PENDING,
        RESOLVED
    }

    public Status status() {
        return answer == null ? Status.PENDING : Status.RESOLVED;
    }
}
