package dev.cairn.cli.capture;

import dev.cairn.cli.hosts.AgentProgram;
import dev.cairn.cli.workspace.Workspace;
import dev.cairn.core.error.CairnException;
import dev.cairn.formats.settings.EnvFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The user's rules on which folders and times of a host's conversations may be sent to the server.
 *
 * @param only the folders that capture is limited to; empty for no limit
 * @param exclude folders that are never captured, even inside an {@code only} folder
 * @param since the time from which {@code cairn capture} reads turns from the host's logs; null if that command does
 *     not follow this host
 * @param pauses all pauses, past ones included, because what was said during a pause is never sent
 */
public record CaptureRules(
        List<Path> only, List<Path> exclude, @Nullable Instant since, List<Pause> pauses) {
    /** Limits how many symbolic links are followed, since they may form a loop. */
    private static final int MAX_LINKS = 16;

    /** A period in which capture is paused. {@code until} is null until capture is resumed. */
    public record Pause(Instant from, @Nullable Instant until) {
        private String saved() {
            return from.toEpochMilli() + "-" + (until == null ? "" : until.toEpochMilli());
        }
    }

    /** Loads a host's rules. A damaged file is an error, because reading it as "no rules" would send excluded work. */
    public static CaptureRules load(Path home, AgentProgram host) {
        Path file = CaptureFolder.of(home, host).rules();
        List<Path> only = new ArrayList<>();
        List<Path> exclude = new ArrayList<>();
        List<Pause> pauses = new ArrayList<>();
        Instant since = null;
        for (Map.Entry<String, String> rule : EnvFile.read(file).entrySet()) {
            String name = rule.getKey();
            String value = rule.getValue();
            try {
                if (name.startsWith("ONLY_")) {
                    only.add(Path.of(value));
                } else if (name.startsWith("EXCLUDE_")) {
                    exclude.add(Path.of(value));
                } else if (name.equals("SINCE")) {
                    since = time(value);
                } else if (name.startsWith("PAUSE_")) {
                    String[] ends = value.split("-", -1);
                    pauses.add(new Pause(time(ends[0]), ends[1].isEmpty() ? null : time(ends[1])));
                } else {
                    throw damaged(file, name);
                }
            } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
                throw damaged(file, name);
            }
        }
        return new CaptureRules(only, exclude, since, pauses);
    }

    public void save(Path home, AgentProgram host) throws IOException {
        Map<String, String> values = new HashMap<>();
        putNumbered(values, "ONLY_", only);
        putNumbered(values, "EXCLUDE_", exclude);
        putNumbered(values, "PAUSE_", pauses.stream().map(Pause::saved).toList());
        if (since != null) {
            values.put("SINCE", String.valueOf(since.toEpochMilli()));
        }
        CaptureFolder folder = CaptureFolder.of(home, host);
        folder.provide(folder.root());
        EnvFile.write(folder.rules(), values);
    }

    private static void putNumbered(Map<String, String> values, String prefix, List<?> items) {
        for (int index = 0; index < items.size(); index++) {
            values.put(prefix + (index + 1), items.get(index).toString());
        }
    }

    /** Returns these rules with other folders. Relative paths are resolved against the working folder. */
    public CaptureRules withPaths(List<Path> only, List<Path> exclude) {
        return new CaptureRules(absolute(only), absolute(exclude), since, pauses);
    }

    public CaptureRules withSince(@Nullable Instant start) {
        return new CaptureRules(only, exclude, start, pauses);
    }

    public CaptureRules pausedAt(Instant now) {
        List<Pause> more = new ArrayList<>(pauses);
        more.add(new Pause(now, null));
        return isPaused() ? this : new CaptureRules(only, exclude, since, more);
    }

    public CaptureRules resumedAt(Instant now) {
        return new CaptureRules(
                only,
                exclude,
                since,
                pauses.stream()
                        .map(pause -> pause.until() == null ? new Pause(pause.from(), now) : pause)
                        .toList());
    }

    public boolean hasPaths() {
        return !only.isEmpty() || !exclude.isEmpty();
    }

    public boolean isPaused() {
        return wasPausedAt(Instant.MAX);
    }

    public boolean wasPausedAt(Instant time) {
        for (Pause pause : pauses) {
            Instant until = pause.until();
            if (!time.isBefore(pause.from()) && (until == null || time.isBefore(until))) {
                return true;
            }
        }
        return false;
    }

    boolean wasPausedAfter(Instant time) {
        return pauses.stream()
                .anyMatch(pause -> pause.until() == null || pause.until().isAfter(time));
    }

    /**
     * Whether all of a conversation's folders are allowed. An empty list, which means that the folders are unknown, is
     * allowed only if {@code only} and {@code exclude} are both empty.
     */
    public boolean allowsAll(List<Path> folders) {
        for (Path folder : folders) {
            if (!allows(folder)) {
                return false;
            }
        }
        return !folders.isEmpty() || !hasPaths();
    }

    /**
     * Whether {@code only} and {@code exclude} allow work in this folder. Symbolic links are resolved, and a git
     * worktree is also checked as its main checkout, so neither can bypass a rule.
     */
    public boolean allows(Path folder) {
        if (!hasPaths()) {
            return true;
        }
        Path given = folder.toAbsolutePath().normalize();
        Path real = real(given);
        Path main = real(Workspace.inMainCheckout(real));
        // An exclusion also matches the path as given, but an "only" rule must match the real path.
        return !isBelowAny(List.of(given, real, main), exclude)
                && (only.isEmpty() || isBelowAny(List.of(real, main), only));
    }

    private static boolean isBelowAny(List<Path> names, List<Path> folders) {
        for (Path folder : folders) {
            Path real = real(folder);
            for (Path name : names) {
                if (name.startsWith(folder) || name.startsWith(real)) {
                    return true;
                }
            }
        }
        return false;
    }

    private static Path real(Path path) {
        return real(path, MAX_LINKS);
    }

    /**
     * Resolves the symbolic links in the part of the path that exists. A dangling link is followed too, since its
     * target may be deleted before a log is read.
     */
    private static Path real(Path path, int linksLeft) {
        for (Path existing = path; existing != null; existing = existing.getParent()) {
            if (Files.exists(existing, LinkOption.NOFOLLOW_LINKS)) {
                try {
                    Path rest = existing.relativize(path);
                    if (!Files.exists(existing) && linksLeft > 0) {
                        return real(existing.resolveSibling(Files.readSymbolicLink(existing)), linksLeft - 1)
                                .resolve(rest)
                                .normalize();
                    }
                    return existing.toRealPath().resolve(rest);
                } catch (IOException closed) {
                    return path;
                }
            }
        }
        return path;
    }

    private static List<Path> absolute(List<Path> paths) {
        return paths.stream().map(CaptureRules::folder).distinct().toList();
    }

    /**
     * Makes a path absolute and expands a leading {@code ~}. Shells do not expand it in {@code --exclude=~/work}, or on
     * Windows.
     */
    public static Path folder(Path given) {

        Path path = given.startsWith("~")
                ? Workspace.userHome().resolve(given.getName(0).relativize(given))
                : given;
        return path.toAbsolutePath().normalize();
    }

    private static Instant time(String epochMillis) {
        return Instant.ofEpochMilli(Long.parseLong(epochMillis));
    }

    private static CairnException damaged(Path file, String name) {
        return CairnException.invalid(
                "invalid_capture_rules",
                file + " is damaged at " + name + ", so nothing is captured. Delete it and run `cairn connect` again.");
    }
}
