package dev.cairn.store.archive;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.text.KeyedHash;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.Optional;
import javax.crypto.AEADBadTagException;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** Encrypts with AES-256-GCM and hashes with HMAC-SHA256, under separate keys that are derived from one secret. */
public final class ArchiveKey {
    /** The shortest secret allowed. No slow password hash is applied to it, so it must be random and not a password. */
    private static final int MIN_CHARS = 32;

    private static final int NONCE_BYTES = 12;
    private static final int TAG_BYTES = 16;
    private static final SecureRandom RANDOM = new SecureRandom();

    private final SecretKeySpec cipherKey;
    private final byte[] hashKey;
    private final byte[] check;

    public ArchiveKey(String secret) {
        if (secret.length() < MIN_CHARS) {
            throw CairnException.invalid(
                    "invalid_setting",
                    "CAIRN_ARCHIVE_KEY is too short: it needs at least " + MIN_CHARS + " random characters.");
        }
        KeyedHash derive = new KeyedHash(secret.getBytes(UTF_8));
        cipherKey = new SecretKeySpec(derive.of("cairn archive cipher"), "AES");
        hashKey = derive.of("cairn archive hash");
        check = derive.of("cairn archive check");
    }

    /** Returns a value that shows whether a secret is the right one, and that cannot decrypt anything. */
    public byte[] check() {
        return check.clone();
    }

    public KeyedHash hash() {
        return new KeyedHash(hashKey);
    }

    /**
     * Encrypts the bytes, and returns the nonce, ciphertext and tag joined together. {@code place} names where the
     * value is stored. It is GCM's associated data, so {@link #open} must be given the same {@code place}.
     */
    public byte[] seal(byte[] plain, String place) {
        byte[] nonce = new byte[NONCE_BYTES];
        RANDOM.nextBytes(nonce);
        return seal(plain, place, nonce);
    }

    /**
     * Encrypts so that equal texts give equal bytes, which SQL can count. Different texts still get different nonces.
     */
    public byte[] sealAlike(String text, String place) {
        return seal(text.getBytes(UTF_8), place, Arrays.copyOf(hash().of("nonce", place, text), NONCE_BYTES));
    }

    /**
     * Decrypts the bytes. Returns nothing if they were changed, or were encrypted with another key or {@code place}.
     */
    public Optional<byte[]> open(byte[] sealed, String place) {
        if (sealed.length < NONCE_BYTES + TAG_BYTES) {
            return Optional.empty();
        }
        try {
            return Optional.of(cipher(Cipher.DECRYPT_MODE, Arrays.copyOf(sealed, NONCE_BYTES), place)
                    .doFinal(sealed, NONCE_BYTES, sealed.length - NONCE_BYTES));
        } catch (AEADBadTagException e) {
            return Optional.empty();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Every JDK has AES-GCM", e);
        }
    }

    private byte[] seal(byte[] plain, String place, byte[] nonce) {
        try {
            return ByteBuffer.allocate(NONCE_BYTES + plain.length + TAG_BYTES)
                    .put(nonce)
                    .put(cipher(Cipher.ENCRYPT_MODE, nonce, place).doFinal(plain))
                    .array();
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Every JDK has AES-GCM", e);
        }
    }

    private Cipher cipher(int mode, byte[] nonce, String place) throws GeneralSecurityException {
        Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
        cipher.init(mode, cipherKey, new GCMParameterSpec(TAG_BYTES * Byte.SIZE, nonce));
        cipher.updateAAD(place.getBytes(UTF_8));
        return cipher;
    }
}
