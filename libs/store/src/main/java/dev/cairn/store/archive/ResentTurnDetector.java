package dev.cairn.store.archive;

import dev.cairn.core.archive.RedactedConversation.RedactedTurn;
import dev.cairn.core.archive.Role;
import dev.cairn.core.text.KeyedHash;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Works out from ids and hashes which turns of a request are already stored, without reading any stored text. */
final class ResentTurnDetector {
    private static final int SESSION_ID_DIGITS = 20;

    private ResentTurnDetector() {}

    /**
     * Identifies a turn. {@code hash} covers its role and text, and {@code chainHash} also covers all the turns that
     * were sent before it in the same request.
     */
    record Fingerprint(@Nullable String id, String hash, String chainHash) {}

    /** Computes the fingerprints of turns that follow a turn with the chain hash {@code before}. */
    static List<Fingerprint> fingerprints(KeyedHash key, String before, List<RedactedTurn> turns) {
        List<Fingerprint> fingerprints = new ArrayList<>();
        String chain = before;
        for (RedactedTurn turn : turns) {
            String hash = hash(key, turn.role(), turn.text().text());
            chain = HexFormat.of().formatHex(key.of(chain, hash));
            fingerprints.add(new Fingerprint(turn.id(), hash, chain));
        }
        return fingerprints;
    }

    static String hash(KeyedHash key, Role role, String text) {
        return HexFormat.of().formatHex(key.of(role.label(), text));
    }

    /** Makes an id for a session that was sent without one. */
    static String sessionId(List<Fingerprint> sent) {
        return sent.isEmpty()
                ? "session-empty"
                : "session-" + sent.get(sent.size() - 1).chainHash().substring(0, SESSION_ID_DIGITS);
    }

    /**
     * Returns the positions in {@code sent} of the turns that are not yet stored ({@code held}). A turn with an id is
     * new if its id is. Turns without ids are always sent from the conversation's start, so they are old for as long as
     * they match the stored turns in order. After the first difference, a turn is old only if its chain hash is stored,
     * as when an edited conversation is sent twice.
     */
    static List<Integer> freshPositions(List<Fingerprint> held, List<Fingerprint> sent) {
        Set<String> ids = new HashSet<>();
        Set<String> chains = new HashSet<>();
        for (Fingerprint turn : held) {
            if (turn.id() != null) {
                ids.add(turn.id());
            }
            chains.add(turn.chainHash());
        }
        List<Integer> fresh = new ArrayList<>();
        boolean matching = true;
        for (int position = 0; position < sent.size(); position++) {
            Fingerprint turn = sent.get(position);
            matching &= position < held.size() && held.get(position).hash().equals(turn.hash());
            if (turn.id() == null ? !matching && !chains.contains(turn.chainHash()) : ids.add(turn.id())) {
                fresh.add(position);
            }
        }
        return fresh;
    }
}
