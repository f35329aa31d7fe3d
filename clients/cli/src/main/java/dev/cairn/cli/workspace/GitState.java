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

/** A checkout as the task tools take it, as {@code repo_snapshot}. Without git installed it has only the remote. */
public record GitState(
        @Nullable String remote,
        @Nullable String rootCommit,
        @Nullable String branch,
        @Nullable String headCommit,
        List<String> ancestors) {
    /** A checkpoint from further back than this is stale in any case. */
    private static final int ANCESTORS = 200;

    private static final int TIMEOUT_SECONDS = 5;

    /** Empty outside a checkout. */
    public static Optional<GitState> of(Path folder) {
        GitCheckout checkout = GitCheckout.around(folder.toAbsolutePath().normalize());
        if (checkout == null) {
            return Optional.empty();
        }
        Path root = checkout.root();
        List<String> commits = git(root, "rev-list", "--max-count=" + (ANCESTORS + 1), "HEAD", "--");
        // The oldest commit of a shallow clone is not the repository's first.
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

    /** Git in that checkout. It prints paths as they are, and no errors. */
    public static ProcessBuilder command(Path root, String... arguments) {
        List<String> command = new ArrayList<>(List.of("git", "-C", root.toString(), "-c", "core.quotePath=false"));
        command.addAll(List.of(arguments));
        return new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.DISCARD);
    }

    /** The lines that git prints, or none if it is missing, fails or is slow. */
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
