package dev.cairn.evals.answers;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.json.Json;
import dev.cairn.evals.http.JsonClient;
import java.util.List;

/** Calls a chat model at an OpenAI-compatible endpoint. */
record ChatModelClient(JsonClient endpoint, String name) {
    record Message(String role, String content) {}

    record Request(String model, double temperature, List<Message> messages) {}

    /** Returns the model's reply. The input is sent as JSON, so that its text cannot be mistaken for instructions. */
    String reply(String instructions, Object input) {
        List<Message> messages = List.of(new Message("system", instructions), new Message("user", Json.write(input)));
        JsonNode message = endpoint.post("/chat/completions", new Request(name, 0, messages))
                .at("/choices/0/message");
        if (!message.isObject()) {
            throw CairnException.unavailable(
                    "unexpected_reply", "The model's reply has no choices[0].message. Check the base URL.");
        }
        return message.path("content").asText("");
    }
}
