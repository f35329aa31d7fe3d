package dev.cairn.core.transcript;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a log says about itself.
 *
 * @param directories every working directory that the part read names, the session's own first
 */
public record LogFacts(
        @Nullable String sessionId,
        List<String> directories,
        @Nullable String gitRemote,
        boolean subAgent,
        Envelope envelope) {

    /** The fields beside {@code turns} in a file that holds a body of {@code POST /conversations}. */
    public record Envelope(
            @Nullable String space,
            @Nullable String scope,
            @Nullable String source,
            @Nullable String occurredAt) {
        static final Envelope NONE = new Envelope(null, null, null, null);
    }

    /** Where the session began. */
    public @Nullable String workingDirectory() {
        return directories.isEmpty() ? null : directories.get(0);
    }
}
