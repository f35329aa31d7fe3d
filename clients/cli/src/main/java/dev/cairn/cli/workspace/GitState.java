package dev.cairn.cli.workspace;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * A git checkout's state, which is added to MCP tool calls as {@code repo_snapshot}. If the git command cannot be run,
 * only {@code remote} is filled in.
 */
public record GitState(
        @Nullable String remote,
        @Nullable String rootCommit,
        @Nullable String branch,
        @Nullable String headCommit,
        List<String> ancestors) {
    /**
     * This many ancestors of HEAD are sent, so that the server can tell whether a task's progress was saved at an
     * earlier commit of this branch. Progress that was saved further back is stale in any case.
     */
    private static final int ANCESTORS = 200;

    private static final int TIMEOUT_SECONDS = 5;

    /** Reads the state of the checkout that contains the folder. Returns empty outside a checkout. */
    public static Optional<GitState> of(Path folder) {
        GitCheckout checkout = GitCheckout.around(folder.toAbsolutePath().normalize());
        if (checkout == null) {
            return Optional.empty();
        }
        Path root = checkout.root();
        List<String> commits = git(root, "rev-list", "--max-count=" + (ANCESTORS + 1), "HEAD", "--");
        // Leave out the root commit of a shallow clone, because its oldest commit is not the repository's first.
        boolean shallow = git(root, "rev-parse", "--is-shallow-repository").contains("true");
        List<String> roots =
                shallow ? List.of() : git(root, "rev-list", "--max-parents=0", "--first-parent", "HEAD", "--");
        return Optional.of(new GitState(
                checkout.source().remoteName(),
                roots.stream().min(Comparator.naturalOrder()).orElse(null),
                git(root, "symbolic-ref", "--quiet", "--short", "HEAD").stream()
                        .findFirst()
                        .orElse(null),
                commits.stream().findFirst().orElse(null),
                commits.stream().skip(1).toList()));
    }

    /** Builds a git command for the checkout, which prints paths unquoted and discards errors. */
    public static ProcessBuilder command(Path root, String... arguments) {
        List<String> command = new ArrayList<>(List.of("git", "-C", root.toString(), "-c", "core.quotePath=false"));
        command.addAll(List.of(arguments));
        return new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.DISCARD);
    }

    /** Runs git and returns its output's lines, or none if git is missing, fails or times out. */
    static List<String> git(Path root, String... arguments) {
        try {
            Process git = command(root, arguments).start();
            try {
                git.getOutputStream().close();
                String out = CompletableFuture.supplyAsync(() -> all(git.getInputStream()))
                        .get(TIMEOUT_SECONDS, TimeUnit.SECONDS);
                return git.waitFor() == 0 ? out.lines().toList() : List.of();
            } finally {
                git.destroyForcibly();
            }
        } catch (IOException | ExecutionException | TimeoutException unavailable) {
            return List.of();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return List.of();
        }
    }

    private static String all(InputStream stream) {
        try (stream) {
            return new String(stream.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
