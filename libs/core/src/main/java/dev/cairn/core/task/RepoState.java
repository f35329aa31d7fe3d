package dev.cairn.core.task;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The state of a git checkout, as a client reported it. {@code remote} has the form of {@link #remoteName}. */
public record RepoState(
        @Nullable String remote,
        @Nullable String rootCommit,
        @Nullable String branch,
        @Nullable String headCommit) {

    private static final Pattern URL = Pattern.compile("[a-z+]++://(?:[^/]*@)?([^/:@]++)(?::\\d++)?/++([^?#]++).*+");

    /** Matches {@code git@host:owner/name} or {@code host/owner/name}, but not a Windows drive letter. */
    private static final Pattern SHORT_FORM = Pattern.compile("(?:[^/]*@)?(\\w[\\w.-]++)(?::(?!//)/?|/)([^?#]++).*+");

    /** The length of git's short hashes. */
    private static final int SHORT_HASH = 7;

    /**
     * Reduces a remote's URL to its host and path, so that SSH and HTTPS URLs match and credentials are dropped.
     * Returns null for a local folder.
     */
    public static @Nullable String remoteName(String url) {
        String folded = url.strip().toLowerCase(Locale.ROOT);
        Matcher parts = (folded.contains("://") ? URL : SHORT_FORM).matcher(folded);
        return parts.matches() ? parts.group(1) + "/" + parts.group(2).replaceFirst("(\\.git)?/*+$", "") : null;
    }

    /** Whether two hashes, either of which may be a short one, name one commit. */
    public static boolean isSameCommit(String one, String other) {
        int shared = Math.min(one.length(), other.length());
        return (shared >= SHORT_HASH || one.length() == other.length()) && one.regionMatches(true, 0, other, 0, shared);
    }

    /**
     * Whether the two checkouts are known to be of different repositories. An equal remote or an equal root commit
     * shows that they are the same, since a fork has another remote and a shallow clone another root. If neither can be
     * compared, the result is false.
     */
    public boolean isAnotherRepository(RepoState other) {
        if (remote != null && remote.equals(other.remote)) {
            return false;
        }
        if (rootCommit != null && other.rootCommit != null) {
            return !isSameCommit(rootCommit, other.rootCommit);
        }
        return remote != null && other.remote != null;
    }
}
