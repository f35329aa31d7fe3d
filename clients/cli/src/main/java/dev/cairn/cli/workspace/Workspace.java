package dev.cairn.cli.workspace;

import dev.cairn.core.scope.Scope;
import dev.cairn.core.task.RepoState;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a folder's work is about. It reads a few small files and starts no process, so that a hook can afford it.
 *
 * @param root the top of the checkout, or the folder itself outside one
 * @param remote host and path of the git remote, the same over SSH and HTTPS, with no credential
 */
public record Workspace(Path root, Scope scope, @Nullable String remote) {
    /** Well within what a scope may have. */
    private static final int NAME_CHARS = 120;

    /** The folder need not exist any more. Fails only on a {@code .cairn.toml} that cannot be understood. */
    public static Workspace of(Path folder) {
        Path start = folder.toAbsolutePath().normalize();
        Checkout checkout = Checkout.around(start);
        Scope chosen = ProjectFile.scope(start, checkout == null ? null : checkout.root());
        if (checkout == null) {
            return new Workspace(start, chosen == null ? ofFolder(start) : chosen, null);
        }
        Checkout source = checkout.source();
        String remote = source.remoteName();
        if (chosen != null) {
            return new Workspace(checkout.root(), chosen, remote);
        }
        Scope scope = remote != null ? named(repositoryPath(remote)) : ofFolder(source.origin());
        return new Workspace(checkout.root(), scope, remote);
    }

    /** The scope of every checkout of this remote; global if the address cannot be understood. */
    public static Scope scopeOfRemote(String url) {
        String remote = RepoState.remoteName(url);
        return remote == null ? Scope.GLOBAL : named(repositoryPath(remote));
    }

    /** The same folder in the main checkout if it lies in a linked worktree, else the folder itself. */
    public static Path inMainCheckout(Path folder) {
        Checkout checkout = Checkout.around(folder);
        return checkout == null
                ? folder
                : checkout.main().resolve(checkout.root().relativize(folder));
    }

    /**
     * Owner and name. The host is left out, since SSH aliases and mirrors rename it, and so are the steps that Azure
     * DevOps and Bitbucket Server put in only one of their two kinds of address.
     */
    private static String repositoryPath(String remote) {
        List<String> steps = new ArrayList<>(List.of(remote.split("/", -1)));
        steps.remove(0);
        steps.remove("_git");
        if (steps.size() > 2 && (steps.get(0).equals("v3") || steps.get(0).equals("scm"))) {
            steps.remove(0);
        }
        return String.join("/", steps);
    }

    /** Work in the home folder, or at the top of a disk, is about no project. */
    private static Scope ofFolder(Path folder) {
        Path name = folder.getFileName();
        String home = System.getenv().getOrDefault("HOME", System.getProperty("user.home"));
        if (name == null || folder.equals(Path.of(home))) {
            return Scope.GLOBAL;
        }
        String text = name.toString();
        return named(text.endsWith(".git") ? text.substring(0, text.length() - ".git".length()) : text);
    }

    private static Scope named(String name) {
        String slug = Scope.slug(name);
        return slug.isEmpty()
                ? Scope.GLOBAL
                : new Scope("repo:".concat(slug.substring(Math.max(0, slug.length() - NAME_CHARS))));
    }
}
