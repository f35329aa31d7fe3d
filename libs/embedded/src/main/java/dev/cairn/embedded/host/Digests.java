package dev.cairn.embedded.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** SHA-256, in hexadecimal. */
public final class Digests {
    /** 64 bits: enough to tell builds and settings apart, and short enough for a folder's name. */
    private static final int FINGERPRINT_DIGITS = 16;

    private Digests() {}

    public static String sha256(byte[] bytes) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(bytes));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every JDK has SHA-256", e);
        }
    }

    public static String fingerprint(String text) {
        return sha256(text.getBytes(UTF_8)).substring(0, FINGERPRINT_DIGITS);
    }
}
