package dev.cairn.formats.transcript;

import dev.cairn.core.scope.Scope;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The session id, working directories and other facts that a log records besides its turns.
 *
 * @param directories the working directories in the part that was read, starting with the session's own
 */
public record LogMetadata(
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

    /**
     * Chooses a scope without looking at the project's folder: the scope that the file names, or else one made from the
     * folder's name, or else global.
     */
    public Scope scopeByFolderName() {
        if (envelope.scope() != null) {
            return Scope.parse(envelope.scope());
        }
        String[] names =
                directories.isEmpty() ? new String[0] : directories.get(0).split("[/\\\\]+", 0);
        String slug = names.length < 2 ? "" : Scope.slug(names[names.length - 1]);
        return slug.isEmpty() ? Scope.GLOBAL : Scope.ofProject(slug);
    }

    /** Returns the directory in which the session began. */
    public @Nullable String workingDirectory() {
        return directories.isEmpty() ? null : directories.get(0);
    }
}
