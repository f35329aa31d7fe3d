package dev.cairn.store.archive;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cairn.core.archive.RedactedConversation.RedactedTurn;
import dev.cairn.core.archive.Role;
import dev.cairn.core.redact.Redactor;
import dev.cairn.core.text.KeyedHash;
import dev.cairn.store.archive.ResentTurnDetector.Fingerprint;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ResentTurnDetectorTest {
    private final List<Fingerprint> held = new ArrayList<>();

    @Test
    void wordsSaidTwiceStayTwice() {
        send("a", "ok");

        assertThat(send("a", "ok", "b", "ok")).containsExactly("b", "ok");
    }

    @Test
    void editedBranchIsAddedOnceHoweverOftenItIsSent() {
        send("a", "b", "c");

        assertThat(send("a", "b", "x")).containsExactly("x");
        assertThat(send("a", "b", "x")).isEmpty();
        assertThat(send("a", "b", "x", "y")).containsExactly("y");
    }

    @Test
    void conversationSentInPiecesIsRecognisedWhole() {
        send("a", "b");
        send("c", "d");

        assertThat(send("a", "b", "c", "d", "e")).containsExactly("e");
    }

    private List<String> send(String... texts) {
        List<Fingerprint> sent = ResentTurnDetector.fingerprints(
                new KeyedHash(new byte[32]),
                "",
                Stream.of(texts)
                        .map(text ->
                                new RedactedTurn(null, Role.USER, null, Instant.EPOCH, new Redactor(true).redact(text)))
                        .toList());
        List<Integer> fresh = ResentTurnDetector.freshPositions(held, sent);
        fresh.forEach(position -> held.add(sent.get(position)));
        return fresh.stream().map(position -> texts[position]).toList();
    }
}
