package dev.cairn.core.identity;

import dev.cairn.core.error.CairnException;
import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Pattern;

/** Validates and normalizes the names of users and spaces, which appear in URLs and beside teammates' memories. */
public final class AccountNames {
    private static final Pattern VALID = Pattern.compile("[\\p{L}\\p{N}][\\p{L}\\p{M}\\p{N}._@+-]{0,63}");

    private static final int NEAREST_LENGTH = 56;

    private AccountNames() {}

    /** Returns the lower-case form in which a name is stored. */
    public static String fold(String name) {
        return Normalizer.normalize(name.strip().toLowerCase(Locale.ROOT), Normalizer.Form.NFC);
    }

    /** Turns a name from another system into a similar valid one, short enough for a number to be appended. */
    public static String nearest(String foreign) {
        String name =
                fold(foreign).replaceAll("[^\\p{L}\\p{M}\\p{N}._@+-]+", "-").replaceFirst("^[^\\p{L}\\p{N}]+", "");
        int length = Math.min(name.codePointCount(0, name.length()), NEAREST_LENGTH);
        return name.isEmpty() ? "user" : name.substring(0, name.offsetByCodePoints(0, length));
    }

    /** Validates a new name, and returns its stored form. */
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
