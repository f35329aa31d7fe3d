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

    /** Identifies a turn. {@code chainHash} covers the turn and all the turns before it in its request. */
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
     * Returns the positions of the new turns. Turns without ids start at the conversation's beginning, so they count as
     * stored while they match the session line for line. The chain hash also recognises a branch that is sent a second
     * time.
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
