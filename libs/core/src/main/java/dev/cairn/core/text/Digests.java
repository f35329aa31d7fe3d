package dev.cairn.core.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** Computes SHA-256 hashes. */
public final class Digests {
    /**
     * A fingerprint is this many hexadecimal digits of a hash. That is enough to avoid accidental collisions, and short
     * enough for a folder's name.
     */
    private static final int FINGERPRINT_DIGITS = 16;

    private Digests() {}

    public static byte[] of(String text) {
        return of(text.getBytes(UTF_8));
    }

    /** Returns the hash in hexadecimal, as checksum files have it. */
    public static String sha256(byte[] bytes) {
        return HexFormat.of().formatHex(of(bytes));
    }

    public static String fingerprint(String text) {
        return sha256(text.getBytes(UTF_8)).substring(0, FINGERPRINT_DIGITS);
    }

    private static byte[] of(byte[] bytes) {
        try {
            return MessageDigest.getInstance("SHA-256").digest(bytes);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every JDK has SHA-256", e);
        }
    }
}
