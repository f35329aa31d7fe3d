package dev.cairn.cli.transfer;

import dev.cairn.cli.sqlite.SqliteFile;
import dev.cairn.core.error.CairnException;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** A file or folder to import, with its format. */
record ImportSource(Format format, String path) {
    enum Format {
        CAIRN,
        AGENT_MEMORY,
        EVOLVMEM,
        NOTES
    }

    private static final int HEAD_CHARS = 4096;
    private static final String KNOWN =
            "`cairn import` reads a Cairn export (JSON Lines), agent-memory's data folder, EvolvMem's memory.db, and notes in Markdown.";

    static ImportSource of(String path) {
        Path file = Path.of(path);
        if (Files.isDirectory(file)) {
            Path database = file.resolve(EvolvMemDatabaseReader.FILE_NAME);
            return AgentMemoryFolderReader.find(file)
                    .map(folder -> new ImportSource(Format.AGENT_MEMORY, folder.toString()))
                    .or(() -> Optional.of(new ImportSource(Format.EVOLVMEM, database.toString()))
                            .filter(found -> SqliteFile.isDatabase(database)))
                    .orElseThrow(() -> unknown(path));
        }
        if (SqliteFile.isDatabase(file)) {
            return new ImportSource(Format.EVOLVMEM, path);
        }
        if (path.matches("(?i).*\\.(db|sqlite3?|csv|xlsx?|ya?ml|zip|gz|pdf|docx)")) {
            throw Files.exists(file)
                    ? unknown(path)
                    : CairnException.invalid("unreadable_input", "Cannot read " + path + ": there is no such file.");
        }
        if (path.matches("(?i).*\\.(jsonl?|ndjson)")) {
            return new ImportSource(Format.CAIRN, path);
        }
        return new ImportSource(Format.NOTES, path);
    }

    /** Whether a file that was assumed to be notes starts like JSON. The reader's position is not changed. */
    static boolean isJson(BufferedReader text) throws IOException {
        char[] head = new char[HEAD_CHARS];
        text.mark(HEAD_CHARS);
        int length = Math.max(0, text.read(head));
        text.reset();
        return new String(head, 0, length).matches("(?s)\\s*+(\\[\\s*+)?\\{\\s*+\".*");
    }

    private static CairnException unknown(String path) {
        return CairnException.invalid("unknown_format", "Cannot tell what " + path + " is. " + KNOWN);
    }
}
