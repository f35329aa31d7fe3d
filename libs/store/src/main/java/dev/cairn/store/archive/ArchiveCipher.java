package dev.cairn.store.archive;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.text.KeyedHash;
import dev.cairn.store.index.EntryTerms;
import io.smallrye.config.Expressions;
import jakarta.inject.Singleton;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.eclipse.microprofile.config.Config;
import org.jspecify.annotations.Nullable;

/**
 * Encrypts and decrypts the words of conversations, which the docs call sealing. Without CAIRN_ARCHIVE_KEY it leaves
 * everything as it is.
 */
@Singleton
public class ArchiveCipher {
    /** The prefix of an encrypted value, in a column that may also hold plain ones. */
    public static final String MARK = "sealed:";

    /** The prefix of a hashed term. No analysed term contains a space, so a hash cannot be mistaken for a word. */
    private static final String TERM_MARK = " ";

    /** A hash has 96 bits, so the chance of a collision among a billion terms is below one in a hundred billion. */
    private static final int TERM_BYTES = 12;

    private static final int MAX_SPEAKERS_KEPT = 10_000;
    private static final String TEXT = "text";

    private final Optional<ArchiveKey> key;

    /** Caches decrypted speakers' names, because one search reads the same few names hundreds of times. */
    private final Map<String, String> speakers = new ConcurrentHashMap<>();

    /** Reads the key without expanding expressions, since it may contain a dollar sign. */
    ArchiveCipher(Config config) {
        key = Expressions.withoutExpansion(() -> config.getOptionalValue("cairn.archive.key", String.class))
                .map(String::strip)
                .filter(secret -> !secret.isEmpty())
                .map(ArchiveKey::new);
    }

    public boolean isOn() {
        return key.isPresent();
    }

    public String hide(String text) {
        return key.map(with -> MARK + encode(with.seal(text.getBytes(UTF_8), TEXT)))
                .orElse(text);
    }

    /**
     * Decrypts a value from {@link #hide} or {@link #hideSpeaker}. A value that was stored unencrypted is returned as
     * it is.
     */
    public String reveal(String stored) {
        return stored.startsWith(MARK)
                ? open(stored.substring(MARK.length()), TEXT).orElse(stored)
                : stored;
    }

    /**
     * Encrypts a speaker's name. The same name always gives the same value, so that SQL can still count index entries
     * by speaker.
     */
    public @Nullable String hideSpeaker(@Nullable String name) {
        return name == null || key.isEmpty() ? name : MARK + encode(key.get().sealAlike(name, TEXT));
    }

    public @Nullable String revealSpeaker(@Nullable String stored) {
        if (stored == null || key.isEmpty()) {
            return stored;
        }
        if (speakers.size() > MAX_SPEAKERS_KEPT) {
            speakers.clear();
        }
        return speakers.computeIfAbsent(stored, this::reveal);
    }

    /**
     * Returns the forms in which the index may hold the term: plain and, if encryption is on, hashed. Passages' terms
     * are stored hashed. Memories' terms stay plain, because a memory's text is readable and would reveal which hash is
     * which word.
     */
    public List<String> forms(String term) {
        return key.map(with -> List.of(term, hashed(with.hash(), term))).orElse(List.of(term));
    }

    /** Hashes a passage's terms for the index. Terms that are already hashed are left unchanged. */
    public EntryTerms hide(EntryTerms terms) {
        if (key.isEmpty()) {
            return terms;
        }
        KeyedHash hash = key.get().hash();
        Map<String, Integer> counts = new HashMap<>();
        terms.counts()
                .forEach((term, count) -> counts.put(term.startsWith(TERM_MARK) ? term : hashed(hash, term), count));
        return new EntryTerms(counts, terms.length());
    }

    /** Encrypts a turn together with its line number, so that a turn which is moved to another line does not decrypt. */
    String hideTurn(long sessionId, int line, String text) {
        return key.map(with -> encode(with.seal(text.getBytes(UTF_8), place(sessionId, line))))
                .orElse(text);
    }

    String revealTurn(long sessionId, int line, String stored) {
        return open(stored, place(sessionId, line))
                .orElseThrow(() -> unreadable("Line " + line + " of the conversation with archive_id " + sessionId));
    }

    /**
     * Encrypts the key with which a space's turns are hashed. If it were stored plain, anyone with a database dump
     * could check a guess at a turn's text against the stored hash.
     */
    public byte[] hideKey(long spaceId, byte[] hashKey) {
        return key.map(with -> with.seal(hashKey, "space " + spaceId)).orElse(hashKey);
    }

    public byte[] revealKey(long spaceId, byte[] stored) {
        return key.flatMap(with -> with.open(stored, "space " + spaceId))
                .orElseThrow(() -> unreadable("This space's hash key"));
    }

    Optional<byte[]> check() {
        return key.map(ArchiveKey::check);
    }

    private Optional<String> open(String encoded, String place) {
        try {
            return key.flatMap(with -> with.open(Base64.getDecoder().decode(encoded), place))
                    .map(plain -> new String(plain, UTF_8));
        } catch (IllegalArgumentException notBase64) {
            return Optional.empty();
        }
    }

    private static CairnException unreadable(String what) {
        return new CairnException(
                CairnException.Kind.INTERNAL,
                "archive_unreadable",
                what + " does not open: this service lacks CAIRN_ARCHIVE_KEY, or the row was changed outside Cairn.",
                null);
    }

    private static String hashed(KeyedHash hash, String term) {
        return TERM_MARK + encode(Arrays.copyOf(hash.of("term", term), TERM_BYTES));
    }

    private static String place(long sessionId, int line) {
        return "turn " + sessionId + ":" + line;
    }

    private static String encode(byte[] bytes) {
        return Base64.getEncoder().encodeToString(bytes);
    }
}
