package dev.cairn.core.identity;

import dev.cairn.core.error.CairnException;
import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Pattern;

/** The names of users and spaces, which stand in URLs and beside teammates' memories. */
public final class AccountNames {
    private static final Pattern VALID = Pattern.compile("[\\p{L}\\p{N}][\\p{L}\\p{M}\\p{N}._@+-]{0,63}");

    private static final int NEAREST_LENGTH = 56;

    private AccountNames() {}

    /** The spelling under which a name is stored. */
    public static String fold(String name) {
        return Normalizer.normalize(name.strip().toLowerCase(Locale.ROOT), Normalizer.Form.NFC);
    }

    /** A valid name that is close to one from elsewhere, with room for a number after it. */
    public static String nearest(String foreign) {
        String name =
                fold(foreign).replaceAll("[^\\p{L}\\p{M}\\p{N}._@+-]+", "-").replaceFirst("^[^\\p{L}\\p{N}]+", "");
        int length = Math.min(name.codePointCount(0, name.length()), NEAREST_LENGTH);
        return name.isEmpty() ? "user" : name.substring(0, name.offsetByCodePoints(0, length));
    }

    /** Checks and folds a name that is being given. */
    public static String parse(String name) {
        String folded = fold(name);
        if (!VALID.matcher(folded).matches()) {
            throw CairnException.invalid(
                    "invalid_name",
                    "name has up to 64 letters, digits and . _ @ + -, and starts with a letter or digit.");
        }
        return folded;
    }
}
