package dev.cairn.core.text;

import java.security.SecureRandom;
import java.util.HexFormat;

/** Makes passwords and tokens that need no quoting in a URL, a shell or a header. */
public final class RandomSecret {
    private static final int BYTES = 24;
    private static final SecureRandom RANDOM = new SecureRandom();

    private RandomSecret() {}

    public static String next() {
        byte[] bytes = new byte[BYTES];
        RANDOM.nextBytes(bytes);
        return HexFormat.of().formatHex(bytes);
    }
}
