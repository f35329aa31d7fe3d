package dev.cairn.evals.blackbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.evals.harness.BlackBox;
import dev.cairn.evals.harness.Body;
import dev.cairn.evals.harness.Stack;
import dev.cairn.evals.harness.User;
import dev.cairn.evals.http.LoopbackService;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@BlackBox
@Tag(BlackBox.STANDALONE)
class RefusedItemIT {
    private static final int LONGEST_ACCEPTED = 500;

    @Test
    void itemThatTheEndpointRefusesDoesNotKeepOthersFromBeingFoundByMeaning() throws IOException {
        try (LoopbackService endpoint = new LoopbackService("/embeddings", RefusedItemIT::embed);
                Stack stack = Stack.separate()) {
            stack.use(Map.of("CAIRN_EMBEDDING_BASE_URL", endpoint.url().toString(), "CAIRN_EMBEDDING_MODEL", "drinks"));
            User ann = stack.newUser();
            ann.post(
                            "/items/batch",
                            Body.of("ops", List.of(put("long", "gravel ".repeat(200)), put("drink", "oolong"))))
                    .expect(200);
            var search =
                    Body.of("ops", List.of(Body.of("op", "search", "namespace", List.of("notes"), "query", "tea")));

            await().atMost(Stack.PATIENCE).untilAsserted(() -> {
                JsonNode best =
                        ann.post("/items/batch", search).expect(200).json().at("/results/0/items/0");
                assertThat(best.path("key").asText()).isEqualTo("drink");
                assertThat(best.path("score").asDouble()).isGreaterThan(0.9);
            });
        }
    }

    private static Object put(String key, String text) {
        return Body.of("op", "put", "namespace", List.of("notes"), "key", key, "value", Map.of("text", text));
    }

    /** Gives drinks one vector and all other texts another, and refuses a request that holds a long text. */
    private static Object embed(JsonNode request) {
        List<String> texts =
                request.path("input").valueStream().map(JsonNode::asText).toList();
        if (texts.stream().anyMatch(text -> text.length() > LONGEST_ACCEPTED)) {
            return new LoopbackService.Raw(413, "{}");
        }
        return Map.of(
                "data",
                texts.stream()
                        .map(text -> Map.of(
                                "embedding",
                                text.contains("tea") || text.contains("oolong") ? List.of(1, 0) : List.of(0, 1)))
                        .toList());
    }
}
