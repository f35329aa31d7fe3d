package dev.cairn.formats.transcript;

import dev.cairn.core.scope.Scope;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a log says about itself.
 *
 * @param directories every working directory that the part read names, the session's own first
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

    /** For a reader that cannot look into the folder: the file's own scope, else the folder's name, else global. */
    public Scope scopeByFolderName() {
        if (envelope.scope() != null) {
            return Scope.parse(envelope.scope());
        }
        String[] names =
                directories.isEmpty() ? new String[0] : directories.get(0).split("[/\\\\]+", 0);
        String slug = names.length < 2 ? "" : Scope.slug(names[names.length - 1]);
        return slug.isEmpty() ? Scope.GLOBAL : Scope.ofProject(slug);
    }

    /** Where the session began. */
    public @Nullable String workingDirectory() {
        return directories.isEmpty() ? null : directories.get(0);
    }
}
