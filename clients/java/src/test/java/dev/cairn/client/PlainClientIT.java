package dev.cairn.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cairn.client.model.ConversationRequest;
import dev.cairn.client.model.FilterRequest;
import dev.cairn.client.model.Hit;
import dev.cairn.client.model.MemoryRequest;
import dev.cairn.client.model.MemoryStatus;
import dev.cairn.client.model.MemoryView;
import dev.cairn.client.model.SearchRequest;
import dev.cairn.client.model.SentTurn;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.Map;
import org.junit.jupiter.api.Test;

class PlainClientIT {
    private final CairnClient cairn = SupportScenario.newApplication();

    @Test
    void memoryIsWrittenFilteredChangedAndForgotten() {
        ScopedMemory ann = cairn.user("Ann +1/ü&%");
        Map<String, Object> shipping = Map.of("topic", "shipping");
        ann.remember(new MemoryRequest()
                .content("Ann's parcels go to Lisbon.")
                .key("address/home")
                .metadata(shipping));
        ann.remember("Ann pays for parcels by invoice.");
        ann.addConversation(new ConversationRequest()
                .addTurnsItem(new SentTurn().role("user").content("Hello"))
                .metadata(shipping));
        FilterRequest filter = new FilterRequest().metadata(shipping);

        assertThat(ann.search(new SearchRequest().query("parcels").filter(filter))
                        .getHits())
                .extracting(Hit::getMetadata)
                .containsOnly(shipping);
        assertThat(ann.memories(filter)).extracting(MemoryView::getScope).containsExactly("user:Ann +1/ü&%");
        assertThat(ann.sessions(filter)).hasSize(1);
        assertThat(ann.context("Where do my parcels go? ".repeat(500))).contains("Lisbon");
        MemoryView moved = ann.update("address/home", new MemoryRequest().content("Ann's parcels go to Porto."));
        assertThat(moved.getVersion()).isEqualTo(2);
        assertThat(moved.getMetadata()).isEqualTo(shipping);
        assertThat(ann.forget("address/home").getStatus()).isEqualTo(MemoryStatus.DELETED);
    }

    @Test
    void usersClientReachesNoOtherScope() {
        Long bobs = cairn.user("bob").remember("Bob's parcels go to Oslo.").getMemoryId();
        cairn.scope("global").remember("The owner's parcels go to Rome.");
        ScopedMemory ann = cairn.user("ann");

        assertThatThrownBy(() -> ann.forget(bobs.toString())).hasFieldOrPropertyWithValue("status", 404);
        assertThat(ann.context("Where do parcels go?")).isEmpty();
        ann.remember(new MemoryRequest().content("Ann's parcels go to Lisbon.").scope("global"));
        assertThat(cairn.scope("global").memories()).hasSize(1);
        assertThatThrownBy(() -> cairn.user(null)).hasMessageContaining("invalid_scope");
    }

    @Test
    void wrongTokenAndServerThatIsDownAreNamed() throws IOException {
        assertThatThrownBy(new CairnClient(System.getenv("CAIRN_URL"), "cairn_wrong")::users)
                .hasMessageContaining("invalid_token");

        try (Socket notListening = new Socket()) {
            notListening.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
            String url = "http://127.0.0.1:" + notListening.getLocalPort();
            assertThatThrownBy(new CairnClient(url, "cairn_any")::users)
                    .hasMessageContaining("Cannot reach Cairn at " + url);
        }
    }
}
