package dev.cairn.cli.capture;

import dev.cairn.cli.transcript.OpencodeDatabase;
import dev.cairn.core.transcript.Cursor;
import dev.cairn.core.transcript.LogSource;
import dev.cairn.core.transcript.Transcript;
import dev.cairn.core.transcript.Transcripts;
import java.io.File;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Where one conversation is written: a file, or a session of opencode's database.
 *
 * @param stamp how it stood before it was read, so that what is added during a reading shows as a change
 */
record Log(Path file, OpencodeDatabase.@Nullable Session session, String stamp) {
    static Log of(Path file) {
        File now = file.toFile();
        return new Log(file.toAbsolutePath().normalize(), null, now.length() + "@" + now.lastModified());
    }

    /** A session's own time does not move while a reply is written, so the database's files count too. */
    static Log of(Path database, OpencodeDatabase.Session session, boolean active) {
        String files =
                active ? of(database).stamp() + of(Path.of(database + "-wal")).stamp() : "";
        return new Log(database, session, session.updated() + files);
    }

    String name() {
        return session == null ? file.toString() : file + "#" + session.id();
    }

    String stem() {
        return LogSource.of(file).stem();
    }

    Transcript readOn(Cursor from, int maxChars) {
        if (session == null) {
            return Transcripts.readOn(file, from, maxChars);
        }
        try (OpencodeDatabase database = OpencodeDatabase.open(file)) {
            return database.read(session);
        }
    }
}
