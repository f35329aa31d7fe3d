package dev.cairn.core.scope;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.text.CleanText;
import java.nio.charset.StandardCharsets;
import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The subject that a memory or conversation belongs to: {@code global}, {@code repo:<name>}, {@code agent:<name>} or
 * {@code user:<id>}. A name is normalized, but an end user's id is kept exactly as given.
 */
public record Scope(@JsonValue String name) {
    private static final Pattern SEPARATORS = Pattern.compile("[^\\p{L}\\p{M}\\p{N}]+");
    /**
     * Matches the separators between the words of an agent's name. {@link #PATH_SPACING} does so for a project's name,
     * and also matches slashes, colons and dots.
     */
    private static final Pattern SPACING = Pattern.compile("[\\p{Z}\\p{C}_-]+");

    private static final Pattern PATH_SPACING = Pattern.compile("[\\p{Z}\\p{C}_./\\\\:-]+");
    private static final Pattern BLANKS = Pattern.compile("[\\p{Z}\\p{C}]+");
    private static final int MAX_SLUG_CHARS = 200;

    public static final String USER = "user:";

    public static final Scope GLOBAL = new Scope("global");

    public Scope {
        name = normalise(name);
    }

    @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
    public static Scope parse(@Nullable String text) {
        return new Scope(text == null ? "" : text);
    }

    public static Scope orGlobal(@Nullable String text) {
        return text == null || text.isBlank() ? GLOBAL : new Scope(text);
    }

    /** Reads the scope filter of a list request. Absent, blank and {@code *} give null, which means every scope. */
    public static @Nullable Scope parseFilter(@Nullable String text) {
        return text == null || text.isBlank() || text.strip().equals("*") ? null : new Scope(text);
    }

    /** The scope of a project, named either as a {@code repo:} scope or by its bare name. */
    public static Scope ofProject(String project) {
        return new Scope(project.strip().regionMatches(true, 0, "repo:", 0, 5) ? project : "repo:" + project);
    }

    /** Converts text to lower case, and replaces each run of characters other than letters and digits with a hyphen. */
    public static String slug(String text) {
        String folded = compatible(text).toLowerCase(Locale.ROOT);
        return hyphenated(SEPARATORS, folded);
    }

    public boolean isGlobal() {
        return equals(GLOBAL);
    }

    /** Whether this is the scope of an application's end user. */
    public boolean isEndUser() {
        return name.startsWith(USER);
    }

    /** Returns this scope without the symbols in its name, which is how version 0.1.0 stored it. */
    public Scope withoutSymbols() {
        int start = name.indexOf(':') + 1;
        return isGlobal() || isEndUser() ? this : new Scope(name.substring(0, start) + slug(name.substring(start)));
    }

    @Override
    public String toString() {
        return name;
    }

    /** Applies NFKC. ASCII text skips it, because loading Unicode's tables would take a tenth of a hook's time. */
    private static String compatible(String text) {
        return StandardCharsets.US_ASCII.newEncoder().canEncode(text)
                ? text
                : Normalizer.normalize(text, Normalizer.Form.NFKC);
    }

    private static String normalise(String text) {
        if (text.stripLeading().regionMatches(true, 0, USER, 0, USER.length())) {
            String id = text.stripLeading().substring(USER.length());
            if (id.isBlank() || id.codePointCount(0, id.length()) > MAX_SLUG_CHARS || !id.equals(CleanText.of(id))) {
                throw invalid();
            }
            return USER + id;
        }
        String folded = compatible(text).strip().toLowerCase(Locale.ROOT);
        if (folded.equals("global")) {
            return folded;
        }
        int colon = folded.indexOf(':');
        String prefix = folded.substring(0, Math.max(colon, 0)).strip();
        String given = folded.substring(colon + 1);
        String slug = slug(given);
        if (!(prefix.equals("repo") || prefix.equals("agent")) || slug.isEmpty()) {
            throw invalid();
        }
        String name = hyphenated(prefix.equals("repo") ? PATH_SPACING : SPACING, given);
        if (prefix.equals("agent") && !name.equals(slug)) {
            // An agent's name with symbols may be an email address, in which a hyphen and an underscore must stay
            // distinct. So replace only its white space.
            name = hyphenated(BLANKS, given);
        }
        if (slug.length() > MAX_SLUG_CHARS || name.length() > 2 * MAX_SLUG_CHARS) {
            throw invalid();
        }
        return prefix + ":" + name;
    }

    private static String hyphenated(Pattern gaps, String text) {
        return gaps.matcher(text).replaceAll(" ").strip().replace(' ', '-');
    }

    private static CairnException invalid() {
        return CairnException.invalid(
                "invalid_scope",
                "scope must be global, repo:<name>, agent:<name> or user:<id>, such as repo:billing; the name has 1 to "
                        + MAX_SLUG_CHARS + " characters.");
    }
}
