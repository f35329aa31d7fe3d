package dev.cairn.cli.ingest;

import dev.cairn.cli.transcript.TranscriptInput;
import dev.cairn.core.error.CairnException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Expands the paths given to {@code cairn ingest} into the files to read. */
final class IngestFileFinder {
    private static final Pattern CANDIDATE =
            Pattern.compile("(?i).*\\.(jsonl|ndjson|json|zstd?|zip|md|markdown|txt)|opencode.*\\.db");

    /**
     * These folders are skipped. Their files may quote a conversation without naming its working folder, so the capture
     * rules could not be applied.
     */
    private static final Set<String> SIDE_FOLDERS =
            Set.of("subagents", "tool-results", "tool-output", "file-history", "paste-cache", "node_modules", ".git");

    /** These files of a ChatGPT export are skipped. They look like conversations but are not. */
    private static final Set<String> SIDE_FILES = Set.of("message_feedback.json", "model_comparisons.json");

    /**
     * Matches the name of a DeepSeek harness log, and captures its format version. The harness keeps a session in older
     * formats too, so only the highest version in a folder is read.
     */
    private static final Pattern GENERATION = Pattern.compile("session(?:\\.v(\\d{1,4}))?\\.jsonl(?:\\.zstd)?");

    /** A file to read. {@code named} is false if it was found in a folder, and so need not be a conversation. */
    record InputFile(String name, boolean named) {
        /** Returns the file's size, or 0 for standard input or a missing file. */
        long bytes() {
            return new File(name).length();
        }
    }

    private IngestFileFinder() {}

    static List<InputFile> of(List<String> paths) {
        List<InputFile> found = new ArrayList<>();
        for (String path : paths) {
            if (!path.equals(TranscriptInput.STANDARD_INPUT) && Files.isDirectory(TranscriptInput.path(path))) {
                walk(TranscriptInput.path(path), found);
            } else {
                found.add(new InputFile(path, true));
            }
        }
        return found;
    }

    private static void walk(Path folder, List<InputFile> found) {
        List<Path> entries;
        try (Stream<Path> listing = Files.list(folder)) {
            entries = listing.sorted().toList();
        } catch (IOException e) {
            throw CairnException.invalid("unreadable_input", "Cannot list the folder " + folder + ".");
        }
        int newest =
                entries.stream().mapToInt(IngestFileFinder::generation).max().orElse(-1);
        for (Path entry : entries) {
            String name = String.valueOf(entry.getFileName());
            if (Files.isDirectory(entry)) {
                if (!Files.isSymbolicLink(entry) && !SIDE_FOLDERS.contains(name)) {
                    walk(entry, found);
                }
            } else if (CANDIDATE.matcher(name).matches()
                    && !SIDE_FILES.contains(name)
                    && (generation(entry) < 0 || generation(entry) == newest)) {
                found.add(new InputFile(entry.toString(), false));
            }
        }
    }

    private static int generation(Path file) {
        Matcher name = GENERATION.matcher(String.valueOf(file.getFileName()));
        if (!name.matches()) {
            return -1;
        }
        return name.group(1) == null ? 0 : Integer.parseInt(name.group(1));
    }
}
