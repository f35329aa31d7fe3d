package dev.cairn.search;

import dev.cairn.core.scope.Scope;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Asks, by rule, which memories a message is about to go against.
 *
 * @param scope read together with {@code global}; null for every scope
 * @param previous the turn before the message, which a bare "go ahead" refers to; may be empty
 */
public record ReminderQuery(@Nullable Scope scope, String message, String previous) {
    /** Asks for all that might bear on the message, for an LLM to judge. Searching stops when the time is up. */
    public record Widened(ReminderQuery query, List<String> cues, Duration within) {}
}
