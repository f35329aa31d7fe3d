package dev.cairn.cli.ingest;

import dev.cairn.cli.workspace.GitState;
import dev.cairn.core.archive.Role;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.redact.Redactor;
import dev.cairn.core.text.CleanText;
import dev.cairn.core.text.Sentences;
import dev.cairn.formats.text.TextDecoder;
import dev.cairn.formats.transcript.LogTurn;
import java.io.IOException;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads a checkout's commit messages and its committed decision records, redacted. */
record GitHistoryReader(Path root) {
    private static final int MESSAGE_CHARS = 4_000;
    private static final int PATHS = 20;

    /** A decision record, and when it was last committed. */
    record Decision(DecisionRecord record, Instant at) {}

    /**
     * Returns the latest commits as turns, oldest first and without merges. Anyone may have written a commit, so each
     * turn gets the role {@code tool}. A search can find such turns, but hooks do not show them to an agent unasked.
     */
    List<LogTurn> commits(int most) {
        // Fields are separated by NUL, the one character that neither a message nor a name can contain.
        String[] fields = git(
                        "log",
                        "--no-merges",
                        "--reverse",
                        "--max-count=" + most,
                        "--name-only",
                        "--no-renames",
                        "--no-show-signature",
                        "--encoding=UTF-8",
                        "--format=%x00%H%x00%an%x00%at%x00%B%x00",
                        "HEAD",
                        "--")
                .split("\0", -1);
        List<LogTurn> turns = new ArrayList<>();
        for (int at = 1; at + 4 < fields.length; at += 5) {
            Instant time = time(fields[at + 2]);
            List<String> paths = fields[at + 4].strip().lines().toList();
            String text = "Commit %s by %s: %s\nFiles: %s%s"
                    .formatted(
                            fields[at].substring(0, 12),
                            fields[at + 1],
                            Sentences.shorten(redacted(fields[at + 3].strip()), MESSAGE_CHARS),
                            paths.stream().limit(PATHS).collect(Collectors.joining(", ")),
                            paths.size() > PATHS ? " and " + (paths.size() - PATHS) + " more" : "");
            turns.add(new LogTurn(fields[at], Role.TOOL, "git", time, redacted(text)));
        }
        return turns;
    }

    List<Decision> decisions() {
        return Stream.of(git("ls-tree", "-r", "-z", "--name-only", "HEAD").split("\0", -1))
                .filter(DecisionRecord::isAt)
                .map(path -> new Decision(
                        DecisionRecord.parse(path, redacted(text(run("cat-file", "blob", "HEAD:" + path)))),
                        time(git(
                                "log",
                                "-1",
                                "--no-show-signature",
                                "--format=%ct",
                                "HEAD",
                                "--",
                                ":(literal)" + path))))
                .filter(found -> !found.record().decision().isEmpty())
                .toList();
    }

    /** Parses a commit's time. A future time, which comes from a wrong clock, is replaced by the present. */
    private static Instant time(String epochSeconds) {
        String digits = epochSeconds.strip();
        long now = Instant.now().getEpochSecond();
        return Instant.ofEpochSecond(digits.matches("\\d{1,18}") ? Math.min(now, Long.parseLong(digits)) : now);
    }

    private static String redacted(String text) {
        return new Redactor(false).redact(CleanText.of(text)).text();
    }

    /** Decodes a file's text. A binary file gives an empty string. */
    private static String text(byte[] file) {
        try {
            return TextDecoder.text(file, CodingErrorAction.REPLACE);
        } catch (IOException noText) {
            return "";
        }
    }

    private String git(String... arguments) {
        return new String(run(arguments), StandardCharsets.UTF_8);
    }

    private byte[] run(String... arguments) {
        try {
            Process git = GitState.command(root, arguments).start();
            byte[] out = git.getInputStream().readAllBytes();
            if (git.onExit().join().exitValue() != 0) {
                throw CairnException.invalid(
                        "no_git_history",
                        root + " is no git checkout with a commit, or `git " + arguments[0] + "` fails there.");
            }
            return out;
        } catch (IOException e) {
            throw CairnException.invalid("no_git", "--git needs the git command, which cannot be run.");
        }
    }
}
