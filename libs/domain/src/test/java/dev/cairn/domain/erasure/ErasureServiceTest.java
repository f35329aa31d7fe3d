package dev.cairn.domain.erasure;

import static dev.cairn.domain.Fixture.request;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cairn.core.identity.Caller;
import dev.cairn.domain.Fixture;
import dev.cairn.domain.conversations.ConversationRequest;
import dev.cairn.domain.conversations.ConversationService;
import io.quarkus.test.junit.QuarkusTest;
import jakarta.inject.Inject;
import java.util.List;
import org.junit.jupiter.api.Test;

@QuarkusTest
class ErasureServiceTest {
    @Inject
    Fixture fixture;

    @Inject
    ErasureService erasures;

    @Inject
    ConversationService conversations;

    @Test
    void aPhraseGoesFromTurnsAndMemoriesOfItsUserAlone() {
        Caller ann = fixture.newUser();
        Caller bob = fixture.newUser();
        for (Caller user : List.of(ann, bob)) {
            fixture.say(user, "repo:kiln", "monday", "Order the cobalt from Marrowgate, and sweep the floor.");
            fixture.remember(user, """
                    {"scope": "repo:kiln", "content": "Cobalt comes from Marrowgate."}""");
        }

        assertThat(erase(ann, """
                {"phrases": ["marrowgate"]}""").verified()).isTrue();

        assertThat(fixture.export(ann))
                .doesNotContain("Marrowgate", "Cobalt comes")
                .contains("from [erased], and sweep");
        assertThat(fixture.export(bob)).contains("Cobalt comes from Marrowgate.", "cobalt from Marrowgate");
    }

    @Test
    void aSessionNameInTwoScopesIsRefused() {
        Caller ann = fixture.newUser();
        fixture.say(ann, "repo:kiln", "standup", "The kiln is loaded.");
        fixture.say(ann, "repo:shop", "standup", "The shelves are stocked.");

        assertThatThrownBy(() -> erase(ann, """
                {"session_ids": ["standup"]}""")).hasMessageContainingAll("repo:kiln", "repo:shop");
    }

    @Test
    void anErasedPhraseIsRemovedFromAnEarlierTurnThatArrivesLate() {
        Caller ann = fixture.newUser();
        fixture.say(ann, "repo:kiln", "monday", "The cobalt comes from Marrowgate.");
        erase(ann, """
                {"phrases": ["marrowgate"]}""");

        fixture.run(ann, () -> conversations.accept(ann, request(ConversationRequest.class, """
                {"scope": "repo:kiln", "session_id": "earlier", "occurred_at": "2020-01-01T00:00:00Z",
                 "turns": [{"role": "user", "content": "Ring Marrowgate about the invoice."}]}""")));

        assertThat(fixture.export(ann)).doesNotContain("Marrowgate").contains("Ring [erased] about the invoice.");
    }

    private ErasureReceipt erase(Caller caller, String json) {
        return fixture.run(caller, () -> erasures.accept(caller, request(ErasureRequest.class, json)))
                .result(ErasureReceipt.class)
                .orElseThrow();
    }
}
