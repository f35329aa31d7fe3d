package dev.cairn.evals.walk;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cairn.core.json.Json;
import dev.cairn.evals.harness.Body;
import dev.cairn.evals.harness.Document;
import dev.cairn.evals.harness.Reply;
import dev.cairn.evals.harness.Rest;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;

/**
 * Sends the table's rows as one caller.
 *
 * @param space the space that each request names; null for none
 * @param values what fills the placeholders
 */
public record Walker(String who, Rest rest, String space, Map<String, String> values) {
    /** What came back, from a route or a tool. {@code error} is empty on success. */
    public record Answer(int status, String error, String body) implements Document {
        @Override
        public JsonNode json() {
            return Json.read(body, JsonNode.class);
        }

        public boolean refused() {
            return !error.isEmpty();
        }
    }

    public Answer send(Row row) {
        return send(row, "");
    }

    /** Runs a seed row to its end, and returns the values that it names. */
    public Map<String, String> seed(Row row) {
        Answer answer = send(row, "&wait=60");
        assertThat(answer.error()).as("%s: %s", row.name(), answer).isEmpty();
        return row.captures().entrySet().stream()
                .collect(Collectors.toMap(Map.Entry::getKey, capture -> answer.text(capture.getValue())));
    }

    private Answer send(Row row, String more) {
        String json = fill(row.json());
        if (row.method() == null) {
            return call(row.target(), Json.read(json.isEmpty() ? "{}" : json, ObjectNode.class));
        }
        String path = fill(row.target()) + (row.target().contains("?") ? "&" : "?") + "space="
                + Objects.toString(space, "") + more;
        Reply reply = rest.send(row.method(), path, json.isEmpty() ? null : json);
        return new Answer(reply.status(), reply.status() < 400 ? "" : reply.text("code"), reply.body());
    }

    /** As plain JSON-RPC, since a client library gives up at a 401 before it has called anything. */
    private Answer call(String tool, ObjectNode arguments) {
        Object call = Body.of("name", tool, "arguments", arguments.put("space", space));
        Reply reply = rest.root()
                .post("/mcp?tools=all", Body.of("jsonrpc", "2.0", "id", 1, "method", "tools/call", "params", call));
        if (reply.status() != 200) {
            return new Answer(reply.status(), reply.text("code"), reply.body());
        }
        String text = reply.text("result.content.0.text");
        JsonNode result = Json.read(text, JsonNode.class);
        // Some tools report a missing thing as a status, and not as an error.
        String quietError = result.path("status").asText().equals("not_found") ? "not_found" : "";
        return new Answer(
                200,
                reply.at("result.isError").asBoolean() ? result.path("error").asText("error") : quietError,
                text);
    }

    public String fill(String template) {
        return Row.PLACEHOLDER
                .matcher(template)
                .replaceAll(found -> Objects.requireNonNull(values.get(found.group(1)), found.group()));
    }
}
