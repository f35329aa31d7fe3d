package dev.cairn.cli.capture;

import dev.cairn.cli.transcript.OpencodeDatabase;
import dev.cairn.formats.transcript.LogPosition;
import dev.cairn.formats.transcript.LogSource;
import dev.cairn.formats.transcript.Transcript;
import dev.cairn.formats.transcript.TranscriptReader;
import java.io.File;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Where one conversation is written: a file, or a session of opencode's database.
 *
 * @param stamp how it stood before it was read, so that what is added during a reading shows as a change
 */
record HostLog(Path file, OpencodeDatabase.@Nullable Session session, String stamp) {
    static HostLog of(Path file) {
        File now = file.toFile();
        return new HostLog(file.toAbsolutePath().normalize(), null, now.length() + "@" + now.lastModified());
    }

    /** A session's own time does not move while a reply is written, so the database's files count too. */
    static HostLog of(Path database, OpencodeDatabase.Session session, boolean active) {
        String files =
                active ? of(database).stamp() + of(Path.of(database + "-wal")).stamp() : "";
        return new HostLog(database, session, session.updated() + files);
    }

    String name() {
        return session == null ? file.toString() : file + "#" + session.id();
    }

    String stem() {
        return LogSource.of(file).stem();
    }

    Transcript readOn(LogPosition from, int maxChars) {
        if (session == null) {
            return TranscriptReader.readOn(file, from, maxChars);
        }
        try (OpencodeDatabase database = OpencodeDatabase.open(file)) {
            return database.read(session);
        }
    }
}
