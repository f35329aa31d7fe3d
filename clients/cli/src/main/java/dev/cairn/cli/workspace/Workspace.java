package dev.cairn.cli.workspace;

import dev.cairn.core.scope.ProjectOrigin;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.task.RepoState;
import java.io.IOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Finds the project that a folder belongs to. It reads a few small files and starts no process, so it is fast enough
 * for hooks.
 *
 * @param root the top of the checkout, or the folder itself outside one
 * @param remote host and path of the git remote, the same over SSH and HTTPS, with no credential
 * @param isProject whether a checkout or a {@code .cairn.toml} shows that the folder is a project
 */
public record Workspace(
        Path root, ProjectName project, @Nullable String remote, boolean isProject) {
    /** Inspects a folder, which need not exist any more. It fails only on an invalid {@code .cairn.toml}. */
    public static Workspace of(Path folder) {
        Path start = folder.toAbsolutePath().normalize();
        GitCheckout checkout = GitCheckout.around(start);
        Scope chosen = ProjectFile.scope(start, checkout == null ? null : checkout.root());
        ProjectName named = chosen == null ? null : new ProjectName(chosen.name(), null);
        if (checkout == null) {
            return new Workspace(start, named == null ? ofFolder(start) : named, null, named != null);
        }
        GitCheckout source = checkout.source();
        String remote = source.remoteName();
        if (named == null) {
            named = remote != null ? ofRemoteName(remote) : ofFolder(source.origin());
        }
        return new Workspace(checkout.root(), named, remote, true);
    }

    /** Returns the project that all checkouts of this remote share, or the global one if the URL is invalid. */
    public static ProjectName ofRemote(String url) {
        String remote = RepoState.remoteName(url);
        return remote == null ? ProjectName.GLOBAL : ofRemoteName(remote);
    }

    /** Maps a folder in a linked worktree to the same folder in the main checkout. Other folders are unchanged. */
    public static Path inMainCheckout(Path folder) {
        GitCheckout checkout = GitCheckout.around(folder);
        return checkout == null
                ? folder
                : checkout.main().resolve(checkout.root().relativize(folder));
    }

    private static ProjectName ofRemoteName(String remote) {
        return new ProjectName(
                ProjectOrigin.scopeNamed(ProjectOrigin.repositoryPath(remote)).name(),
                "https://".concat(SshAliasResolver.resolve(remote, userHome())));
    }

    /** Names a project after its folder. The user's home folder and the root of a disk get the global scope. */
    private static ProjectName ofFolder(Path folder) {
        Path name = folder.getFileName();
        if (name == null || folder.equals(userHome())) {
            return ProjectName.GLOBAL;
        }
        return new ProjectName(
                ProjectOrigin.scopeNamed(name.toString()).name(),
                withoutLinks(folder).toString());
    }

    private static Path withoutLinks(Path folder) {
        try {
            return folder.toRealPath();
        } catch (IOException gone) {
            return folder;
        }
    }

    public static Path userHome() {
        return Path.of(System.getenv().getOrDefault("HOME", System.getProperty("user.home")));
    }
}
