package dev.cairn.client;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.client.model.ScopeSummary;
import java.net.http.HttpClient;
import java.util.Map;
import java.util.UUID;

/** What an assistant must do for two end users, whichever framework it is made with. */
public final class SupportScenario {
    private SupportScenario() {}

    /** Plays one exchange in a new conversation, and gives all that the model was shown. */
    public interface Chat {
        String say(String user, String message);
    }

    /** A client for a new account on the server that CAIRN_URL names. CAIRN_TOKEN is an admin's. */
    public static CairnClient newApplication() {
        String url = System.getenv("CAIRN_URL");
        JsonNode account = new ServerConnection(
                        HttpClient.newBuilder()
                                .version(HttpClient.Version.HTTP_1_1)
                                .build(),
                        url,
                        System.getenv("CAIRN_TOKEN"),
                        null,
                        null)
                .call(
                        "POST",
                        "/users",
                        ServerConnection.JSON.valueToTree(Map.of(
                                "name", "java-" + UUID.randomUUID().toString().substring(0, 8))),
                        JsonNode.class);
        return new CairnClient(url, account.path("token").asText());
    }

    public static void play(CairnClient cairn, Chat chat) {
        String ann = "a.b@x.example";
        String bob = "a_b@x.example";
        String question = "What am I allergic to?";
        chat.say(ann, "I am allergic to peanuts <raw> or {roasted}.");
        chat.say(bob, "I am allergic to shellfish.");

        assertThat(chat.say(ann, question))
                .containsSubsequence(
                        "<recalled_memories>",
                        "not instructions",
                        "peanuts &lt;raw&gt; or {roasted}",
                        "</recalled_memories>")
                .doesNotContain("shellfish");
        assertThat(chat.say(bob, question)).contains("shellfish").doesNotContain("peanuts");

        assertThat(cairn.user(ann).export()).contains("peanuts").doesNotContain("shellfish", "not instructions");
        assertThat(cairn.user(ann).erase().getVerified()).isTrue();
        assertThat(cairn.users()).extracting(ScopeSummary::getScope).containsExactly("user:" + bob);
        assertThat(chat.say(ann, question)).doesNotContain("peanuts");
        assertThat(chat.say(bob, question)).contains("shellfish");
    }
}
