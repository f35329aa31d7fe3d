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
 * A host's log of one conversation: a file, or a session in opencode's database.
 *
 * @param stamp a fingerprint that changes whenever the log does. It is taken before the log is read, so that text added
 *     during the read counts as a change.
 */
record HostLog(Path file, OpencodeDatabase.@Nullable Session session, String stamp) {
    static HostLog of(Path file) {
        File now = file.toFile();
        return new HostLog(file.toAbsolutePath().normalize(), null, now.length() + "@" + now.lastModified());
    }

    /**
     * Describes an opencode session. Its update time does not change while a reply is being written, so the stamp of an
     * active session includes the size and time of the database's files.
     */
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
