package dev.cairn.evals.blackbox;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.json.Json;
import dev.cairn.evals.harness.BlackBox;
import dev.cairn.evals.harness.Body;
import dev.cairn.evals.harness.Mcp;
import dev.cairn.evals.harness.Mcp.Result;
import dev.cairn.evals.harness.Mcp.Transport;
import dev.cairn.evals.harness.Reply;
import dev.cairn.evals.harness.User;
import io.modelcontextprotocol.spec.McpSchema.Tool;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

@BlackBox
class McpIT {
    private static final String SCOPE = "repo:docs";
    private static final String FACT = "The handbook is built with MkDocs.";
    private static final JsonNode STATUS_CALL = Body.of(
            "jsonrpc",
            "2.0",
            "id",
            "one",
            "method",
            "tools/call",
            "params",
            Body.of("name", "memory_status", "arguments", Body.of()));

    @ParameterizedTest
    @EnumSource
    void factAddedByToolIsFoundByToolAndByRest(Transport transport, User ann) {
        Mcp mcp = ann.mcp(transport, "");
        String job = mcp.call("memory_add", "content", FACT, "entry_id", "handbook", "scope", SCOPE)
                .text("job_id");
        ann.get("/jobs/" + job + "?wait=60").expect(200);

        assertThat(mcp.call("memory_job_status", "job_id", job).text("status")).isEqualTo("succeeded");
        assertThat(mcp.call("memory_search", "query", "How is the handbook built?", "scope", SCOPE)
                        .each("hits", "content"))
                .containsExactly(FACT);
        assertThat(mcp.call("memory_status").number("active_memories")).isEqualTo(1);
        assertThat(ann.found(SCOPE, "handbook")).containsExactly(FACT);
    }

    @ParameterizedTest
    @EnumSource
    void conversationAddedByToolIsSearchedAndReadInTheArchive(Transport transport, User ann) {
        Mcp mcp = ann.mcp(transport, "");
        List<JsonNode> turns = List.of(Body.userTurn("Which theme shall we use?"), Body.assistantTurn(FACT));
        Object conversation = transport == Transport.SSE ? Json.write(turns) : turns;
        String job = mcp.call("memory_add", "conversation_json", conversation, "scope", SCOPE, "session_id", "s")
                .text("job_id");
        ann.get("/jobs/" + job + "?wait=60").expect(200);

        Result found = mcp.call("memory_archive_search", "query", "MkDocs", "scope", SCOPE);
        Result read = mcp.call("memory_archive_read", "source", found.text("hits.0.source"), "session_id", "s");

        assertThat(found.number("hits.0.line")).isEqualTo(2);
        assertThat(read.each("records", "content")).containsExactly("Which theme shall we use?", FACT);
    }

    @Test
    void valueAndTopKGetTheKeyValueResultShape(User ann) {
        Mcp mcp = ann.mcp();
        String job = mcp.call("memory_add", "key", "handbook", "value", FACT).text("job_id");
        ann.get("/jobs/" + job + "?wait=60").expect(200);

        Result found = mcp.call("memory_search", "query", "handbook", "top_k", 3);

        assertThat(found.number("count")).isEqualTo(1);
        assertThat(found.text("results.0.key")).isEqualTo("handbook");
        assertThat(found.text("results.0.value")).isEqualTo(FACT);
    }

    @ParameterizedTest
    @EnumSource
    void failedCallSaysHowToMendIt(Transport transport, User ann) {
        Mcp mcp = ann.mcp(transport, "");

        assertThat(mcp.error("memory_search", "query", "handbook", "scope", "docs"))
                .contains("repo:");
        assertThat(mcp.error("memory_add", "scope", SCOPE)).contains("content");
    }

    @Test
    void everyToolIsAnnotatedAndEveryParameterHasOneTypeAndADescription(User ann) {
        Mcp mcp = ann.mcp(Transport.STREAMABLE_HTTP, "?tools=all");

        assertThat(mcp.client().getServerInstructions().getBytes(StandardCharsets.UTF_8))
                .hasSizeBetween(1, 2047);
        assertThat(mcp.tools()).isNotEmpty().allSatisfy(tool -> {
            assertThat(tool.annotations()).as(tool.name()).isNotNull();
            Json.tree(tool.inputSchema().properties()).forEachEntry((name, schema) -> {
                assertThat(schema.path("type").isTextual())
                        .as("type of %s.%s", tool.name(), name)
                        .isTrue();
                assertThat(schema.path("description").asText())
                        .as("%s.%s", tool.name(), name)
                        .isNotBlank();
            });
        });
    }

    @ParameterizedTest
    @EnumSource
    void readonlyProfileOffersOnlyReadingTools(Transport transport, User ann) {
        assertThat(ann.mcp(transport, "?tools=readonly").tools())
                .allMatch(tool -> tool.annotations().readOnlyHint())
                .extracting(Tool::name)
                .contains("memory_search")
                .doesNotContain("memory_add");
    }

    @Test
    void streamableCallNeedsNoInitialize(User ann) {
        Reply reply = ann.root()
                .header("Accept", "application/json, text/event-stream")
                .post("/mcp", STATUS_CALL);

        assertThat(reply.expect(200).body()).contains("active_memories");
    }

    @Test
    @Timeout(120)
    void sseStreamBelongsToTheTokenThatOpenedIt(User ann, User bob) {
        try (Stream<String> events = ann.root()
                .header("Accept", "text/event-stream")
                .send("GET", "/mcp/sse", null, BodyHandlers.ofLines())
                .body()) {
            String messages = events.filter(line -> line.startsWith("data:"))
                    .findFirst()
                    .orElseThrow()
                    .substring("data:".length())
                    .strip();
            JsonNode ping = Body.of("jsonrpc", "2.0", "id", 1, "method", "ping");

            assertThat(bob.root().post(messages, ping).status()).isIn(403, 404);
            assertThat(ann.agent().root().post(messages, ping).status()).isIn(403, 404);
            assertThat(ann.root().post(messages, ping).status()).isIn(200, 202);
        }
    }
}
