package dev.cairn.formats.export;

import dev.cairn.core.scope.Scope;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An uploaded notes file, after parsing and redaction.
 *
 * @param path a keyed hash of the file's path, which identifies the file within its scope; null if the sender gave no
 *     path
 * @param name a keyed hash of the file's name, which other files may share
 */
public record NotesFile(
        Scope scope, @Nullable String path, @Nullable String name, List<Note> notes) {}
