package dev.cairn.formats.export;

import dev.cairn.core.scope.Scope;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A notes file as it was uploaded, redacted.
 *
 * @param path a keyed hash of what tells the file from all others of its scope, if the sender knows that
 * @param name a keyed hash of its name, which other files may share
 */
public record NotesFile(
        Scope scope, @Nullable String path, @Nullable String name, List<Note> notes) {}
