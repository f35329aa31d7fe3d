package dev.cairn.cli.workspace;

import dev.cairn.core.task.RepoState;
import dev.cairn.formats.text.TextDecoder;
import java.io.IOException;
import java.nio.charset.CodingErrorAction;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A git checkout, read from git's own files.
 *
 * @param common the folder with the configuration, which all worktrees of a repository share
 * @param own the folder with this worktree's HEAD
 */
record GitCheckout(Path root, Path common, Path own) {
    private static final String GIT = ".git";
    private static final String LINK = "gitdir:";
    private static final String FILE_URL = "file://";

    /** Bounds a chain of local clones, since two may name each other as their remote. */
    private static final int MAX_HOPS = 5;

    /** Returns the innermost checkout that contains the folder, or null. */
    static @Nullable GitCheckout around(Path folder) {
        for (Path root = folder; root != null; root = root.getParent()) {
            GitCheckout checkout = at(root);
            if (checkout != null) {
                return checkout;
            }
        }
        return null;
    }

    /** Returns the root of the main checkout if this is a linked worktree, and otherwise this checkout's root. */
    Path main() {
        Path parent = common.getParent();
        return parent != null && common.endsWith(GIT) ? parent : root;
    }

    /** Follows remotes that are local folders back to the original repository, which may be this one. */
    GitCheckout source() {
        GitCheckout source = this;
        for (int hop = 0; hop < MAX_HOPS; hop++) {
            Path folder = source.localRemote();
            GitCheckout next = folder == null ? null : atOrBare(folder);
            if (next == null) {
                break;
            }
            source = next;
        }
        return source;
    }

    /**
     * Returns the folder after which a repository with no remote on a server is named. That is its local remote if it
     * has one, or else its bare repository or main checkout.
     */
    Path origin() {
        Path local = localRemote();
        if (local != null) {
            return local;
        }
        return common.toString().endsWith(GIT) && !common.endsWith(GIT) ? common : main();
    }

    /** Returns the remote's host and path, or null if there is no remote or it is a local folder. */
    @Nullable
    String remoteName() {
        String url = remoteUrl();
        return url == null ? null : RepoState.remoteName(url);
    }

    /** Returns the commit that was checked out at that time, from the reflog, or null if the reflog starts later. */
    @Nullable
    String headAt(Instant time) {
        String commit = null;
        // A reflog line is "OLD NEW NAME <EMAIL> SECONDS ZONE", a tab and a message.
        for (String line : text(own.resolve("logs/HEAD")).split("\n", -1)) {
            String[] words = line.split("\t", 2)[0].split(" ", -1);
            String seconds = words.length < 4 ? "" : words[words.length - 2];
            if (seconds.matches("\\d{1,18}")
                    && Long.parseLong(seconds) < time.getEpochSecond()
                    && words[1].matches("\\p{XDigit}+")) {
                commit = words[1];
            }
        }
        return commit;
    }

    /** Returns the URL of {@code origin}, or else of the first remote. */
    private @Nullable String remoteUrl() {
        String first = null;
        String section = "";
        for (String written : text(common.resolve("config")).split("\n", -1)) {
            String line = written.strip();
            int equals = line.indexOf('=');
            if (line.startsWith("[")) {
                section = line;
            } else if (section.regionMatches(true, 0, "[remote ", 0, "[remote ".length())
                    && equals > 0
                    && line.substring(0, equals).strip().equalsIgnoreCase("url")) {
                String url = value(line.substring(equals + 1));
                if (section.contains("\"origin\"")) {
                    return url;
                }
                first = first == null ? url : first;
            }
        }
        return first;
    }

    private @Nullable Path localRemote() {
        String url = remoteUrl();
        if (url == null || url.isEmpty() || RepoState.remoteName(url) != null) {
            return null;
        }
        Path folder = resolve(main(), url.startsWith(FILE_URL) ? url.substring(FILE_URL.length()) : url);
        return folder.endsWith(GIT) ? folder.getParent() : folder;
    }

    private static @Nullable GitCheckout atOrBare(Path folder) {
        boolean bare = Files.isRegularFile(folder.resolve("HEAD")) && Files.isDirectory(folder.resolve("objects"));
        return bare ? new GitCheckout(folder, folder, folder) : at(folder);
    }

    private static @Nullable GitCheckout at(Path root) {
        Path git = root.resolve(GIT);
        if (Files.isDirectory(git)) {
            return new GitCheckout(root, git, git);
        }
        String link = text(git).strip();
        if (!link.startsWith(LINK)) {
            return null;
        }
        Path own = resolve(root, link.substring(LINK.length()).strip());
        return new GitCheckout(root, resolve(own, text(own.resolve("commondir")).strip()), own);
    }

    /** Parses a value of git's configuration: it removes quotes, escapes and a trailing comment. */
    private static String value(String written) {
        StringBuilder value = new StringBuilder();
        boolean quoted = false;
        boolean escaped = false;
        for (int at = 0; at < written.length(); at++) {
            char next = written.charAt(at);
            if (escaped) {
                value.append(next);
                escaped = false;
            } else if (next == '\\') {
                escaped = true;
            } else if (next == '"') {
                quoted = !quoted;
            } else if (!quoted && (next == '#' || next == ';')) {
                break;
            } else {
                value.append(next);
            }
        }
        return value.toString().strip();
    }

    private static Path resolve(Path base, String path) {
        try {
            return base.resolve(path).normalize();
        } catch (InvalidPathException notOfThisSystem) {
            return base;
        }
    }

    static String text(Path file) {
        try {
            return Files.isRegularFile(file)
                    ? TextDecoder.text(Files.readAllBytes(file), CodingErrorAction.REPLACE)
                    : "";
        } catch (IOException unreadable) {
            return "";
        }
    }
}
