package dev.cairn.formats.export;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.text.KeyedHash;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Makes and checks refs, the ids by which export items refer to each other. Refs are not redacted, so they hold no user
 * text.
 */
public final class ItemRefs {
    private static final Pattern PLAIN = Pattern.compile("[\\w.:-]{1,64}");
    private static final byte[] KEY = "cairn ref".getBytes(StandardCharsets.UTF_8);
    private static final int BYTES = 12;

    private ItemRefs() {}

    /** Hashes the parts to a ref. The same parts give the same ref on every machine. */
    public static String of(String... parts) {
        return HexFormat.of().formatHex(new KeyedHash(KEY).of(parts), 0, BYTES);
    }

    public static String checked(String ref) {
        if (!PLAIN.matcher(ref).matches()) {
            throw CairnException.invalid("invalid_ref", "A ref or origin has 1 to 64 letters, digits or any of _.:-");
        }
        return ref;
    }

    public static @Nullable String optional(@Nullable String ref) {
        return ref == null ? null : checked(ref);
    }
}
