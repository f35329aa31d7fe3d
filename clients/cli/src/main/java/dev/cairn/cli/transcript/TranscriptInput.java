package dev.cairn.cli.transcript;

import dev.cairn.cli.command.TextInput;
import dev.cairn.cli.sqlite.SqliteFile;
import dev.cairn.cli.workspace.Workspace;
import dev.cairn.core.error.CairnException;
import dev.cairn.formats.transcript.ChatExportReader;
import dev.cairn.formats.transcript.LogSource;
import dev.cairn.formats.transcript.Transcript;
import dev.cairn.formats.transcript.TranscriptFormat;
import dev.cairn.formats.transcript.TranscriptReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads the transcript that an argument names: a log, opencode's database, a pipe, or {@code -} for standard input. */
public final class TranscriptInput {
    public static final String STANDARD_INPUT = "-";

    private TranscriptInput() {}

    /** Reads one conversation. From a database or a chat export, it reads the named session, or else the last one. */
    public static Transcript one(String name, @Nullable TranscriptFormat adapter, @Nullable String session) {
        return isDatabase(name) ? file(name, adapter, session) : one(source(name), adapter, session);
    }

    /** Reads one conversation like {@link #one}, but never from standard input or a pipe. */
    public static Transcript file(String name, @Nullable TranscriptFormat adapter, @Nullable String session) {
        if (!isDatabase(name)) {
            return one(LogSource.of(path(name)), adapter, session);
        }
        try (OpencodeDatabase database = OpencodeDatabase.open(path(name))) {
            List<OpencodeDatabase.Session> sessions = database.sessions().stream()
                    .filter(found -> session == null || found.id().equals(session))
                    .toList();
            if (sessions.isEmpty()) {
                throw noSession(name, session);
            }
            return database.read(sessions.get(sessions.size() - 1));
        }
    }

    /** Passes each conversation of the file to the consumer, one at a time. */
    public static void each(String name, @Nullable TranscriptFormat adapter, Consumer<Transcript> reader) {
        if (!isDatabase(name)) {
            LogSource source = source(name);
            if (!ChatExportReader.each(source, reader)) {
                reader.accept(TranscriptReader.read(source, adapter));
            }
            return;
        }
        try (OpencodeDatabase database = OpencodeDatabase.open(path(name))) {
            database.sessions().forEach(session -> reader.accept(database.read(session)));
        }
    }

    private static Transcript one(LogSource source, @Nullable TranscriptFormat adapter, @Nullable String session) {
        List<Transcript> chosen = new ArrayList<>();
        boolean export = ChatExportReader.each(source, read -> {
            if (session == null || session.equals(read.facts().sessionId())) {
                chosen.clear();
                chosen.add(read);
            }
        });
        if (export && chosen.isEmpty()) {
            throw noSession(source.label(), session);
        }
        return export ? chosen.get(0) : TranscriptReader.read(source, adapter);
    }

    private static CairnException noSession(String name, @Nullable String session) {
        return CairnException.notFound(
                "session_not_found", name + " holds no session" + (session == null ? "." : " " + session + "."));
    }

    private static boolean isDatabase(String name) {
        return !name.equals(STANDARD_INPUT) && SqliteFile.isDatabase(path(name));
    }

    /** Parses a path and expands {@code ~/}, since no shell has expanded a path that comes from an agent. */
    public static Path path(String name) {

        try {
            return name.startsWith("~/") ? Path.of(Workspace.userHome().toString(), name.substring(2)) : Path.of(name);
        } catch (InvalidPathException e) {
            throw CairnException.invalid("unreadable_input", "Cannot read " + name + ": it is not a valid path.");
        }
    }

    /** Opens the input. A pipe is read into memory, because detecting the format reads the input more than once. */
    private static LogSource source(String name) {
        try {
            if (name.equals(STANDARD_INPUT)) {
                return LogSource.of(new TextInput(name).label(), System.in.readAllBytes());
            }
            Path file = path(name);
            boolean pipe = name.startsWith("/dev/fd/") || name.equals("/dev/stdin");
            return pipe ? LogSource.of(name, Files.readAllBytes(file)) : LogSource.of(file);
        } catch (IOException e) {
            throw CairnException.invalid(
                    "unreadable_input", "Cannot read " + new TextInput(name).label() + ": " + e.getMessage());
        }
    }
}
