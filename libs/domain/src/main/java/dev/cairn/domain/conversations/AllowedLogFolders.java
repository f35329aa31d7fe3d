package dev.cairn.domain.conversations;

import dev.cairn.core.error.CairnException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The folders from which the server may read agents' log files, as set in CAIRN_TRANSCRIPT_ROOTS. */
record AllowedLogFolders(List<Path> folders) {

    /** Parses absolute paths that are separated by commas or by the system's path separator. */
    static AllowedLogFolders parse(String setting) {
        List<Path> folders = Arrays.stream(setting.split("[," + File.pathSeparator + "]", -1))
                .filter(folder -> !folder.isBlank())
                .map(folder -> Path.of(folder.strip()).normalize())
                .toList();
        if (!folders.stream().allMatch(Path::isAbsolute)) {
            throw CairnException.invalid("invalid_setting", "CAIRN_TRANSCRIPT_ROOTS takes absolute paths only.");
        }
        return new AllowedLogFolders(folders);
    }

    static CairnException refusal() {
        return CairnException.forbidden(
                "log_path_unavailable",
                "The server opens log_path only for an admin's own token, below CAIRN_TRANSCRIPT_ROOTS. Connect through"
                        + " `cairn mcp`, which reads it on your machine, run `cairn ingest PATH` there, or send the turns"
                        + " as conversation_json.");
    }

    /**
     * Returns the file's real path, and throws if the file is outside the allowed folders or too large. A path outside
     * the folders gets the same error whether or not it exists.
     */
    Path admit(String logPath, long maxBytes) {
        try {
            Path named = Path.of(logPath).normalize();
            List<Path> real = new ArrayList<>();
            for (Path folder : folders) {
                if (Files.isDirectory(folder)) {
                    real.add(folder.toRealPath());
                }
            }
            if (!isBelow(named, folders) && !isBelow(named, real)) {
                throw refusal();
            }
            Path file = named.toRealPath();
            if (!isBelow(file, real)) {
                throw refusal();
            }
            if (Files.size(file) > maxBytes) {
                throw CairnException.tooLarge(
                        "transcript_too_large",
                        "The server reads logs of up to " + maxBytes
                                + " bytes (CAIRN_LIMITS_IMPORT_BYTES). Use `cairn ingest`.");
            }
            return file;
        } catch (InvalidPathException e) {
            throw refusal();
        } catch (IOException e) {
            throw CairnException.notFound("log_not_found", "The server has no file at log_path that it may read.");
        }
    }

    private static boolean isBelow(Path path, List<Path> folders) {
        return folders.stream().anyMatch(path::startsWith);
    }
}
