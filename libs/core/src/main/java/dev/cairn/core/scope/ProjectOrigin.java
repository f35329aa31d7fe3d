package dev.cairn.core.scope;

import dev.cairn.core.task.RepoState;
import dev.cairn.core.text.Digests;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * Identifies a project by its git remote, or by its folder if it has no remote. Different URLs of the same remote give
 * equal values.
 *
 * @param host empty for a folder
 */
public record ProjectOrigin(String host, String path) {
    /** Generated names are cut to this length, which is well below the limit for a scope. */
    private static final int NAME_CHARS = 120;

    private static final int HASH_DIGITS = 8;

    /** Reads the URL of a remote, or the absolute path of a folder on any system. */
    public static ProjectOrigin parse(String text) {
        String remote = text.contains("://") ? RepoState.remoteName(text) : null;
        return remote == null ? ofFolder(text) : ofRemote(remote);
    }

    /** Reads a remote in the form that {@link RepoState#remoteName} returns. */
    public static ProjectOrigin ofRemote(String remote) {
        String path = repositoryPath(remote);
        if (!path.matches(".*%(?!\\p{XDigit}{2}).*")) {
            path = URLDecoder.decode(path.replace("+", "%2B"), StandardCharsets.UTF_8);
        }
        return new ProjectOrigin(
                server(remote.substring(0, remote.indexOf('/'))), composed(path).toLowerCase(Locale.ROOT));
    }

    /** Reads a folder. The home folder becomes ~, so the same path on two people's machines is the same project. */
    public static ProjectOrigin ofFolder(String folder) {
        return new ProjectOrigin(
                "",
                composed(folder)
                        .replaceAll("[/\\\\]++", "/")
                        .replaceFirst("/$", "")
                        .replaceFirst("^(/home|(\\w:)?/Users)/[^/]++/", "~/"));
    }

    /**
     * Returns a remote's owner and name. It drops the path segments that Azure DevOps and Bitbucket Server add to only
     * some of their URLs.
     */
    public static String repositoryPath(String remote) {
        List<String> steps = new ArrayList<>(List.of(remote.split("/", -1)));
        steps.remove(0);
        steps.remove("_git");
        if (steps.size() > 2 && (steps.get(0).equals("v3") || steps.get(0).equals("scm"))) {
            steps.remove(0);
        }
        return String.join("/", steps);
    }

    /** Turns a repository's path or a folder's name into a valid scope, whatever characters it has. */
    public static Scope scopeNamed(String name) {
        String slug = Scope.slug(name.endsWith(".git") ? name.substring(0, name.length() - ".git".length()) : name);
        return new Scope("repo:"
                .concat(slug.isEmpty() ? "project" : slug.substring(Math.max(0, slug.length() - NAME_CHARS))));
    }

    public boolean isRemote() {
        return !host.isEmpty();
    }

    /**
     * Returns the scopes that this project could be given, simplest name first. The last name includes a hash, so no
     * other project has it.
     */
    public List<Scope> scopes() {
        int slash = path.lastIndexOf('/');
        String name = isRemote() ? path : path.substring(slash + 1).replaceFirst("\\.git$", "");
        String place = isRemote() ? host : path.substring(path.lastIndexOf('/', slash - 1) + 1, slash + 1);
        String spelt = name.replace("+", " plus ").replace("#", " sharp ");
        String hash = Digests.fingerprint(host + "/" + path).substring(0, HASH_DIGITS);
        return Stream.of(name, spelt, place + " " + spelt, spelt + " " + hash)
                .map(ProjectOrigin::scopeNamed)
                .distinct()
                .toList();
    }

    /** Normalizes an SSH host, by dropping a prefix such as {@code ssh.} or an alias as in {@code github.com-work}. */
    private static String server(String host) {
        return host.replaceFirst("^((alt|vs-)?ssh|www)\\.(?=.+\\.)|-ssh(?=\\.)", "")
                .replaceFirst("(\\.(?:com|org|net|io))[-_][^.]*$", "$1")
                .replaceFirst("^(?:[^.]*[-_])?(github|gitlab)(?:[-_][^.]*)?$", "$1.com")
                .replaceFirst("^(?:[^.]*[-_])?bitbucket(?:[-_][^.]*)?$", "bitbucket.org");
    }

    /** Normalizes to NFC, because macOS stores the accents in a path as separate characters. */
    private static String composed(String text) {
        return Normalizer.normalize(text, Normalizer.Form.NFC);
    }
}
