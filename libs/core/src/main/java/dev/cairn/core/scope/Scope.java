package dev.cairn.core.scope;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import dev.cairn.core.error.CairnException;
import java.nio.charset.StandardCharsets;
import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** What a thing is about: {@code global}, {@code repo:<slug>} or {@code agent:<slug>}, always normalised. */
public record Scope(@JsonValue String name) {
    private static final Pattern SEPARATORS = Pattern.compile("[^\\p{L}\\p{M}\\p{N}]+");
    private static final int MAX_SLUG_CHARS = 200;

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

    /** Reads a list's filter; null, which absent, blank and {@code *} give, stands for every scope. */
    public static @Nullable Scope parseFilter(@Nullable String text) {
        return text == null || text.isBlank() || text.strip().equals("*") ? null : new Scope(text);
    }

    /** The scope of a project, named either as a {@code repo:} scope or by its bare name. */
    public static Scope ofProject(String project) {
        return new Scope(project.strip().regionMatches(true, 0, "repo:", 0, 5) ? project : "repo:" + project);
    }

    /** Lower case, with each run of anything but letters and digits as one hyphen. */
    public static String slug(String text) {
        String folded = compatible(text).toLowerCase(Locale.ROOT);
        return SEPARATORS.matcher(folded).replaceAll(" ").strip().replace(' ', '-');
    }

    public boolean isGlobal() {
        return equals(GLOBAL);
    }

    @Override
    public String toString() {
        return name;
    }

    /** ASCII is its own normal form, and loading Unicode's tables is a tenth of a hook's time. */
    private static String compatible(String text) {
        return StandardCharsets.US_ASCII.newEncoder().canEncode(text)
                ? text
                : Normalizer.normalize(text, Normalizer.Form.NFKC);
    }

    private static String normalise(String text) {
        String folded = compatible(text).strip().toLowerCase(Locale.ROOT);
        if (folded.equals("global")) {
            return folded;
        }
        int colon = folded.indexOf(':');
        String prefix = folded.substring(0, Math.max(colon, 0)).strip();
        String slug = slug(folded.substring(colon + 1));
        if (!(prefix.equals("repo") || prefix.equals("agent")) || slug.isEmpty() || slug.length() > MAX_SLUG_CHARS) {
            throw CairnException.invalid(
                    "invalid_scope",
                    "scope must be global, repo:<name> or agent:<name>, such as repo:billing; the name has 1 to "
                            + MAX_SLUG_CHARS + " characters.");
        }
        return prefix + ":" + slug;
    }
}
