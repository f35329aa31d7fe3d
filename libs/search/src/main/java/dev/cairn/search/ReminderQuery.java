package dev.cairn.search;

import dev.cairn.core.scope.Scope;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A request for the remembered rules (constraints, decisions and preferences) that an agent might break by acting on a
 * message. It is answered without an LLM.
 *
 * @param scope the scope to search, together with {@code global}; null for every scope
 * @param previous the turn before the message, which a bare "go ahead" refers to; may be empty
 */
public record ReminderQuery(@Nullable Scope scope, String message, String previous) {
    /**
     * Asks for every memory that might be relevant, for an LLM to choose from. {@code cues} are extra phrases to search
     * for, and {@code within} is the time limit for the searches.
     */
    public record Widened(ReminderQuery query, List<String> cues, Duration within) {}
}
