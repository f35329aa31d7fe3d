package dev.cairn.cli.workspace;

import dev.cairn.cli.json.LightJson;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Warns the agent when the text that Cairn gives it (a "block") mentions files that have since been deleted, renamed or
 * largely rewritten.
 */
public final class ChangedFilesNotice {
    /** The notice adds at most this many bytes to a block. */
    public static final int MAX_BYTES = 700;

    private static final String OPENING =
            "<cairn_notice>\nChanged in this checkout since the above was said, so check before relying on it:\n";
    private static final String CLOSING = "</cairn_notice>";

    /** A file is largely rewritten if less than this share of its lines is left. */
    private static final double KEPT = 0.4;

    /**
     * Matches a line of git's raw diff: the old and new blob ids, the status, the path, and a renamed file's new path.
     */
    private static final Pattern RAW = Pattern.compile(":\\d+ \\d+ (\\w+) (\\w+) (\\w)\\d*\t([^\t]+)(?:\t(.+))?");

    private record Mention(String path, Instant at) {}

    /** One change to a file. {@code commit} is null if the change is not committed. */
    private record Change(
            @Nullable String commit,
            String before,
            String after,
            String kind,
            String path,
            @Nullable String to) {
        /**
         * Returns the id of the git blob that the file's present content is compared with. That is the content before
         * this change, or after it if this change added the file.
         */
        String original() {
            return kind.equals("A") ? after : before;
        }
    }

    private final GitCheckout checkout;
    private final Path root;

    private ChangedFilesNotice(GitCheckout checkout) {
        this.checkout = checkout;
        root = checkout.root();
    }

    /** Returns the block, with a notice appended if any of the {@code files} in the server's reply has changed. */
    public static String appendTo(String block, List<LightJson> files, Path folder) {
        GitCheckout checkout = files.isEmpty() || block.isEmpty() ? null : GitCheckout.around(folder);
        if (checkout == null) {
            return block;
        }
        StringBuilder notice = new StringBuilder("\n\n").append(OPENING);
        int empty = notice.length();
        for (String moved : new ChangedFilesNotice(checkout).among(files)) {
            String line =
                    "- " + moved.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;") + "\n";
            if ((notice + line + CLOSING).getBytes(StandardCharsets.UTF_8).length <= MAX_BYTES) {
                notice.append(line);
            }
        }
        return notice.length() == empty ? block : block + notice + CLOSING;
    }

    private List<String> among(List<LightJson> files) {
        List<Mention> mentions =
                files.stream().map(this::mention).filter(this::mayHaveMoved).toList();
        if (mentions.isEmpty()) {
            return List.of();
        }
        Map<List<String>, List<Mention>> byStart =
                mentions.stream().collect(Collectors.groupingBy(this::since, LinkedHashMap::new, Collectors.toList()));
        List<Change> uncommitted = changes(List.of("diff-index", "--no-renames", "HEAD"), mentions);
        return byStart.entrySet().parallelStream()
                .flatMap(group -> {
                    List<Change> changes = new ArrayList<>(committed(group.getKey(), group.getValue()));
                    changes.addAll(uncommitted);
                    return group.getValue().stream().flatMap(mention -> describe(mention, changes).stream());
                })
                .distinct()
                .toList();
    }

    private Mention mention(LightJson file) {
        String path = Objects.requireNonNull(file.text("path"));
        String top = root.toString().replace('\\', '/') + "/";
        return new Mention(path.startsWith(top) ? path.substring(top.length()) : path, Instant.parse(file.text("at")));
    }

    /**
     * Whether the file may have changed since it was mentioned, so that git must be asked. Returns false if the path
     * may lead outside the checkout, or if the file exists and was last written before the mention.
     */
    private boolean mayHaveMoved(Mention mention) {
        if (mention.path().startsWith("/") || mention.path().contains("..")) {
            return false;
        }
        long written = root.resolve(mention.path()).toFile().lastModified();
        return written == 0 || written >= mention.at().toEpochMilli();
    }

    /**
     * Returns the arguments of {@code git log} that select the commits made since a file was mentioned. They start from
     * the commit that the reflog shows for that time, or select by date if the reflog does not go back that far.
     */
    private List<String> since(Mention mention) {
        String start = checkout.headAt(mention.at());
        return start != null
                ? List.of(start + "..HEAD")
                : List.of("--since=@" + mention.at().getEpochSecond(), "HEAD");
    }

    private List<Change> committed(List<String> range, List<Mention> mentions) {
        List<String> log = new ArrayList<>(List.of(
                "log",
                "--reverse",
                "--first-parent",
                "-m",
                "--raw",
                "--no-abbrev",
                "--no-renames",
                "--no-follow",
                "--no-show-signature",
                "--format=%H"));
        log.addAll(range);
        return changes(log, mentions);
    }

    private Optional<String> describe(Mention mention, List<Change> all) {
        List<Change> named = all.stream()
                .filter(change -> ("/" + change.path()).endsWith("/" + mention.path()))
                .toList();
        boolean exact = Files.exists(root.resolve(mention.path()))
                || named.stream().anyMatch(change -> change.path().equals(mention.path()));
        List<Change> own = named.stream()
                .filter(change -> !exact || change.path().equals(mention.path()))
                .toList();
        if (own.isEmpty()) {
            return Optional.empty();
        }
        // Prefer a change that is not an addition. A file that was moved to another folder matches under both its
        // paths, and the old path is the one that was mentioned.
        Change first = own.stream()
                .filter(change -> !change.kind().equals("A"))
                .findFirst()
                .orElse(own.get(0));
        List<Change> history = own.stream()
                .filter(change -> change.path().equals(first.path()))
                .toList();
        Path file = root.resolve(first.path());
        String to = Files.exists(file) ? first.path() : renamedTo(history.get(history.size() - 1));
        if (first.path().equals(to) && !isRewritten(history.get(0), file)) {
            return Optional.empty();
        }
        boolean ambiguous = !exact
                && GitState.git(root, "ls-files", "--", pattern(mention)).stream()
                        .anyMatch(other -> !other.equals(first.path()) && !other.equals(to));
        String fate = to == null ? "deleted" : to.equals(first.path()) ? "largely rewritten" : "renamed to " + to;
        return ambiguous ? Optional.empty() : Optional.of(first.path() + " was " + fate + ".");
    }

    /**
     * Finds a removed file's new path by git's rename detection, in the commit that removed it and in the working tree.
     */
    private @Nullable String renamedTo(Change removal) {
        String commit = removal.commit();
        List<List<String>> comparisons = commit == null
                ? List.of(List.of("diff-index", "-M", "HEAD"))
                : List.of(
                        List.of("diff-tree", "-r", "-M", commit + "^", commit),
                        List.of("diff-index", "-M", commit + "^"));
        for (List<String> comparison : comparisons) {
            for (Change change : changes(comparison, List.of())) {
                String to = change.to();
                if (to != null && change.path().equals(removal.path()) && Files.exists(root.resolve(to))) {
                    return to;
                }
            }
        }
        return null;
    }

    private boolean isRewritten(Change first, Path file) {
        Set<String> now = GitCheckout.text(file).lines().map(String::strip).collect(Collectors.toSet());
        return GitState.git(root, "cat-file", "blob", first.original()).stream()
                        .map(String::strip)
                        .filter(line -> line.chars().anyMatch(Character::isLetterOrDigit))
                        .mapToInt(line -> now.contains(line) ? 1 : 0)
                        .average()
                        .orElse(1)
                < KEPT;
    }

    private List<Change> changes(List<String> command, List<Mention> mentions) {
        List<String> words = new ArrayList<>(command);
        words.add("--");
        mentions.forEach(mention -> words.add(pattern(mention)));
        List<Change> changes = new ArrayList<>();
        String commit = null;
        for (String line : GitState.git(root, words.toArray(String[]::new))) {
            Matcher raw = RAW.matcher(line);
            if (raw.matches()) {
                changes.add(new Change(commit, raw.group(1), raw.group(2), raw.group(3), raw.group(4), raw.group(5)));
            } else if (!line.isEmpty()) {
                commit = line;
            }
        }
        return changes;
    }

    /** Builds a pathspec that matches in any folder, since people often give only the end of a file's path. */
    private static String pattern(Mention mention) {
        return ":(glob)**/" + mention.path();
    }
}
