package dev.cairn.core.identity;

import dev.cairn.core.error.CairnException;
import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Pattern;

/** The names of users and spaces, which stand in URLs and beside teammates' memories. */
public final class Names {
    private static final Pattern VALID = Pattern.compile("[\\p{L}\\p{N}][\\p{L}\\p{M}\\p{N}._@+-]{0,63}");

    private Names() {}

    /** The spelling under which a name is stored. */
    public static String fold(String name) {
        return Normalizer.normalize(name.strip().toLowerCase(Locale.ROOT), Normalizer.Form.NFC);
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
