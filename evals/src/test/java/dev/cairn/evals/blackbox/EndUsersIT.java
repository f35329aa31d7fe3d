package dev.cairn.evals.blackbox;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.evals.harness.BlackBox;
import dev.cairn.evals.harness.Body;
import dev.cairn.evals.harness.Psql;
import dev.cairn.evals.harness.Reply;
import dev.cairn.evals.harness.Rest;
import dev.cairn.evals.harness.Stack;
import dev.cairn.evals.harness.User;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@BlackBox
class EndUsersIT {
    private static final String ANN = "user:Ann.Lee+1@x.example";
    private static final String BOB = "user:ann.lee+1@x.example";
    private static final String ASTHMA = "Has asthma and carries an inhaler.";

    @Test
    void oneEndUsersWordsReachNoOther(User app) {
        app.remember(ANN, ASTHMA, "key", "health");
        app.converse(ANN, "chat", Body.userTurn("My asthma is worse in spring."));
        app.converse(BOB, "chat", Body.userTurn("My parcel is late."));
        app.remember("global", "Returns are free for thirty days.", "key", "returns");

        assertThat(app.found(ANN, "asthma")).contains(ASTHMA);
        for (String scope : List.of(BOB, "user:Ann", "global", "*")) {
            assertThat(app.search(scope, "asthma inhaler").body()).doesNotContain("asthma", ANN);
        }
        assertThat(app.mcp().call("memory_search", "query", "asthma").json().toString())
                .doesNotContain("asthma", ANN);
        assertThat(app.get("/timeline").body()).doesNotContain("asthma");
        app.get("/memories/health").expect(404);
        app.post("/archive/lines", Body.of("source", "api", "session_id", "chat"))
                .expect(409);
        assertThat(app.post(
                                "/memories",
                                Body.of(
                                        "scope",
                                        BOB,
                                        "content",
                                        "Returns cost five euros.",
                                        "supersedes",
                                        List.of("returns")))
                        .problem(400))
                .contains("another scope");
    }

    @Test
    void aBoundTokenWritesListsExportsAndErasesItsOwnUserAlone(User app, Stack stack) throws Exception {
        String scope = "user:" + UUID.randomUUID();
        User bound = app.withToken("scopes", List.of(scope));
        app.remember(BOB, "Vegan");
        bound.job("/memories", Body.of("content", ASTHMA, "metadata", Map.of("ward", scope + "-ward")));
        bound.mcp().call("memory_add", "content", "Lives in Tartu.");
        bound.job(
                "/conversations",
                Body.of(
                        "session_id",
                        scope + "-chat",
                        "metadata",
                        Map.of("desk", scope + "-desk"),
                        "turns",
                        List.of(Body.userTurn("My asthma is worse in spring."))));
        bound.put("/working-memory", Body.of("goal", "Renew the inhaler")).expect(200);
        bound.post("/memories", Body.of("scope", "global", "content", ASTHMA)).expect(403);
        bound.get("/export?scope=" + encoded(BOB)).expect(403);
        bound.post("/erasures", Body.of("scope", BOB, "everything", true)).expect(403);

        Reply own = bound.get("/scopes");
        assertThat(own.each("items", "scope")).containsExactly(scope);
        assertThat(List.of("memories", "sessions", "turns"))
                .map(count -> own.number("items.0." + count))
                .containsExactly(2L, 1L, 1L);
        Reply first = app.get("/scopes?prefix=user:&limit=1");
        assertThat(app.get("/scopes?prefix=user:&cursor=" + first.text("next_cursor"))
                        .each("items", "scope"))
                .containsExactly(BOB);
        assertThat(bound.get("/sessions").each("items", "session_id")).containsExactly(scope + "-chat");
        for (Reply export : List.of(bound.get("/export"), app.get("/export?scope=" + scope))) {
            assertThat(export.expect(200).body())
                    .contains(ASTHMA, "in spring", "Renew the inhaler", "-ward", "-desk")
                    .doesNotContain("Vegan");
        }

        assertThat(bound.job("/erasures", Body.of("scope", scope, "everything", true, "dry_run", true))
                        .text("result.status"))
                .isEqualTo("dry_run");
        Reply receipt = bound.job("/erasures", Body.of("scope", scope, "everything", true));
        assertThat(receipt.at("result.verified").asBoolean()).isTrue();
        assertThat(List.of("memories", "turns", "working_memories"))
                .map(count -> receipt.number("result.counts." + count))
                .containsExactly(2L, 1L, 1L);
        assertThat(stack.dump().lines().filter(line -> line.contains(scope)))
                .as("only the token names the user")
                .hasSize(1);
        assertThat(app.get("/scopes").each("items", "scope")).containsExactly(BOB);
        assertThat(app.found(BOB, "vegan")).containsExactly("Vegan");
    }

    @Test
    void requestsForTwoEndUsersShareNoJobsRepliesOrTimeZone(User app) {
        Rest ann = app.header("Cairn-Scope", encoded(ANN)).header("Idempotency-Key", "message-1");
        Rest bob = app.header("Cairn-Scope", encoded(BOB)).header("Idempotency-Key", "message-1");
        String anns = ann.post("/memories?wait=60", Body.of("content", ASTHMA, "key", "health"))
                .text("job_id");
        String bobs = bob.post("/memories?wait=60", Body.of("content", "Vegan", "key", "health"))
                .text("job_id");

        assertThat(bob.get("/jobs").each("items", "job_id")).containsExactly(bobs);
        bob.get("/jobs/" + anns).expect(404);
        app.get("/jobs/" + anns).expect(200);

        ann.patch("/memories/health", Body.of("importance", 9)).expect(200);
        assertThat(bob.patch("/memories/health", Body.of("importance", 9)).text("content"))
                .isEqualTo("Vegan");

        assertThat(ann.get("/timeline?timezone=Asia/Tokyo").text("timezone")).isEqualTo("Asia/Tokyo");
        app.search(ANN, "asthma", "timezone", "Asia/Tokyo");
        assertThat(bob.get("/timeline").text("timezone")).isNotEqualTo("Asia/Tokyo");
    }

    @Test
    void anEndUsersTimeZoneHoldsForItsRequestAlone(User app) {
        Rest inTokyo = app.header("Cairn-Timezone", "Asia/Tokyo");
        app.header("Cairn-Timezone", "Europe/Paris").get("/me").expect(200);

        inTokyo.header("Cairn-Scope", encoded(ANN)).get("/me").expect(200);
        String job = inTokyo.post("/memories?wait=60", Body.of("scope", ANN, "content", ASTHMA))
                .text("job_id");
        inTokyo.get("/jobs/" + job).expect(200);
        app.post("/hooks/start", Body.of("scope", ANN, "host", "app", "session_id", "s1", "timezone", "Asia/Tokyo"))
                .expect(200);

        assertThat(inTokyo.get("/timeline?scope=" + encoded(ANN)).text("timezone"))
                .isEqualTo("Asia/Tokyo");
        assertThat(app.get("/timeline").text("timezone")).isEqualTo("Europe/Paris");

        inTokyo.get("/timeline?scope=repo:shop").expect(200);
        assertThat(app.get("/timeline").text("timezone")).isEqualTo("Asia/Tokyo");
    }

    @Test
    void whatNamesAnEndUserIsNeitherDemandedTwiceNorIgnored(User app) {
        app.remember(ANN, ASTHMA);
        User bound = app.withToken("scopes", List.of(ANN));
        assertThat(bound.mcp().call("memory_context", "query", "asthma").json().toString())
                .contains(ASTHMA);
        bound.header("Content-Type", "application/x-ndjson")
                .post("/import", app.get("/export").body())
                .expect(403);

        assertThat(app.mcp().error("memory_add", "content", "Vegan", "user_id", "42"))
                .contains("unknown_field", "user:42");
        assertThat(app.mcp().error("memory_search", "query", "x", "filters", Map.of("tags", List.of("a"))))
                .contains("unknown_field");
        app.get("/export?scope=").expect(400);
    }

    @Test
    void theCommandExportsAndErasesOneEndUser(User app) {
        app.remember(ANN, ASTHMA);
        app.remember(BOB, "Vegan");

        assertThat(app.cli().run("export", "--scope", ANN).out())
                .contains(ASTHMA)
                .doesNotContain("Vegan");
        assertThat(app.cli().run("forget", "--scope", ANN, "--everything").err())
                .contains("--yes");
        assertThat(app.cli()
                        .run("forget", "--scope", ANN, "--everything", "--yes")
                        .out())
                .contains("Erased");
        assertThat(app.get("/scopes").each("items", "scope")).containsExactly(BOB);
    }

    @Test
    void anUnpackedChatGptExportIsLoadedWithoutItsOtherFiles(User app, @TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("message_feedback.json"), "[{\"rating\": \"thumbsUp\", \"content\": \"{}\"}]");
        Path file = Files.writeString(folder.resolve("conversations.json"), """
                [{"id": "g1", "mapping": {"a": {"message": {"author": {"role": "user"}, "content": {"parts": ["I keep bees."]}}}}},
                 {"id": "g2", "mapping": {}}]
                """);

        app.cli().run("ingest", "--scope", ANN, folder.toString()).expect(0);
        assertThat(app.found(ANN, "bees")).containsExactly("I keep bees.");
        assertThat(app.cli().run("ingest", "--scope", ANN, file.toString()).err())
                .contains("session g2 has no turns");
    }

    @Test
    void onlyAPersonErasesAProjectAndNoToolCallOfAnAgentErasesAScope(User app) {
        app.post("/erasures", Body.of("everything", true)).expect(400);
        app.post("/erasures", Body.of("scope", ANN, "everything", true, "phrases", List.of("asthma")))
                .expect(400);
        app.agent()
                .post("/erasures", Body.of("scope", "repo:shop", "everything", true))
                .expect(403);
        assertThat(app.agent().mcp().error("memory_forget_request", "scope", ANN, "everything", true))
                .contains("person_required");
    }

    @Test
    void aScopeThatLostItsSymbolsStaysWithTheFirstSpellingThatWrites(User app, Stack stack) throws IOException {
        app.remember("agent:a-b-x-example", ASTHMA);
        new Psql(stack).run("update shelves set spelling = '' where scope = 'agent:a-b-x-example'");
        assertThat(app.found("agent:a.b@x.example", "asthma")).contains(ASTHMA);

        app.remember("agent:a.b@x.example", "Takes warfarin daily.");
        app.remember("agent:a_b@x.example", "Takes insulin daily.");
        assertThat(app.get("/memories?scope=agent:a.b@x.example").each("items", "content"))
                .containsExactly("Takes warfarin daily.", ASTHMA);
        assertThat(app.get("/memories?scope=agent:a_b@x.example").each("items", "content"))
                .containsExactly("Takes insulin daily.");
    }

    @Test
    void aFilterNarrowsSearchAndLists(User app) {
        String gold = "The parcel goes by air.";
        String free = "The parcel waits at the depot.";
        String said = "Where is my parcel now?";
        app.remember(ANN, gold, "metadata", Map.of("plan", "gold", "seats", 12, "a\"b", true), "tags", List.of("post"));
        app.remember(
                ANN,
                free,
                "metadata",
                Map.of("plan", "free", "seats", 2),
                "kind",
                "decision",
                "valid_from",
                "2020-01-01");
        app.job(
                "/conversations",
                Body.of(
                        "scope",
                        ANN,
                        "source",
                        "mail",
                        "metadata",
                        Map.of("plan", "gold"),
                        "turns",
                        List.of(Body.userTurn(said))));
        app.converse(
                ANN,
                "noise",
                IntStream.range(0, 120)
                        .mapToObj(n -> Body.assistantTurn("Parcel " + n))
                        .toArray(JsonNode[]::new));

        Map.of(
                        Body.of("metadata", Map.of("plan", "gold")),
                        List.of(gold, said),
                        Body.of("metadata", Map.of("seats", Map.of("$gt", 2, "$lte", 12.0), "a\"b", true)),
                        List.of(gold),
                        Body.of("metadata", Map.of("plan", Map.of("$in", List.of("free", "gold"), "$ne", "gold"))),
                        List.of(free),
                        Body.of("tags", List.of("post")),
                        List.of(gold),
                        Body.of("kinds", List.of("decision")),
                        List.of(free),
                        Body.of("roles", List.of("user")),
                        List.of(said),
                        Body.of("source", "mail"),
                        List.of(said),
                        Body.of("until", "2021-01-01"),
                        List.of(free))
                .forEach((filter, wanted) -> {
                    String query = "?scope=" + encoded(ANN) + "&filter=" + encoded(filter.toString());
                    assertThat(app.found(ANN, "parcel", "filter", filter, "k", 5))
                            .as("%s", filter)
                            .hasSameElementsAs(wanted);
                    assertThat(app.get("/memories" + query).each("items", "content"))
                            .hasSameElementsAs(wanted.stream()
                                    .filter(text -> !text.equals(said))
                                    .toList());
                    assertThat(app.get("/sessions" + query).at("items")).hasSize(wanted.contains(said) ? 1 : 0);
                });
        Reply hits = app.search(ANN, "parcel", "filter", Body.of("metadata", Map.of("plan", "gold")));
        assertThat(List.of(0, 1))
                .map(hit -> hits.text("hits." + hit + ".metadata.plan"))
                .containsOnly("gold");
        assertThat(app.post(
                                "/search",
                                Body.of(
                                        "scope",
                                        ANN,
                                        "query",
                                        "x",
                                        "filter",
                                        Body.of("metadata", Map.of("a", Map.of("$like", 1)))))
                        .problem(400))
                .contains("$in");
    }

    @Test
    void metadataIsRedactedKeptImportedAndErased(User app, User other) {
        Map<String, String> metadata = Map.of("password", "hunter2-xq91", "clinic", "Quillfeather");
        String id = app.remember(ANN, ASTHMA, "metadata", metadata).text("result.memory_id");
        app.job(
                "/conversations",
                Body.of("scope", ANN, "metadata", metadata, "turns", List.of(Body.userTurn("Is it open?"))));
        assertThat(app.patch("/memories/" + id, Body.of("importance", 9)).text("metadata.clinic"))
                .isEqualTo("Quillfeather");
        assertThat(app.remember(ANN, ASTHMA, "metadata", Map.of("clinic", "Other"))
                        .text("result.outcome"))
                .isEqualTo("added");
        assertThat(app.post("/memories", Body.of("scope", ANN, "content", ASTHMA, "metadata", Map.of("a", List.of(1))))
                        .problem(400))
                .contains("flat");

        String export = app.get("/export").body();
        assertThat(export).doesNotContain("hunter2");
        other.succeeded(other.header("Content-Type", "application/x-ndjson").post("/import?wait=60", export));
        assertThat(other.get("/sessions").text("items.0.metadata.clinic")).isEqualTo("Quillfeather");
        assertThat(other.get("/memories").body()).contains("Quillfeather");
        app.job("/erasures", Body.of("phrases", List.of("Quillfeather")));
        assertThat(app.get("/export").body()).doesNotContain("Quillfeather");
    }

    @Test
    void anUnknownNameIsRefusedWithTheNearestKnownOne(User app) {
        List.of(
                        Map.entry(
                                app.post("/memories", Body.of("scope", ANN, "content", ASTHMA, "meta_data", 1)),
                                "meta_data. The nearest known one is metadata"),
                        Map.entry(
                                app.post("/search", Body.of("query", "x", "user_id", "1")),
                                "user_id. The nearest known one is scope"),
                        Map.entry(
                                app.post("/search", Body.of("scope", ANN, "query", "x", "filter", Body.of("tag", "a"))),
                                "filter.tag. The nearest known one is tags"),
                        Map.entry(
                                app.post(
                                        "/conversations",
                                        Body.of(
                                                "scope",
                                                ANN,
                                                "turns",
                                                List.of(Body.userTurn("Hello").put("nmae", "A")))),
                                "turns[0].nmae"),
                        Map.entry(app.post("/conversations", Body.of("messages", List.of())), "known one is turns"),
                        Map.entry(app.get("/export?scopes=user:1"), "scopes. The nearest known one is scope"))
                .forEach(refused ->
                        assertThat(refused.getKey().expect(400).body()).contains("unknown_field", refused.getValue()));
    }

    @Test
    void theMessagesOfModelLibrariesBecomeTurns(User app) {
        app.job("/conversations", """
                {"scope": "user:1", "session_id": "s", "source": "app", "turns": [
                  {"role": "developer", "content": "Be brief."},
                  {"role": "user", "content": [{"type": "text", "text": "Fly me to Lisbon."}, {"type": "image_url", "image_url": {"url": "data:,x"}}]},
                  {"role": "assistant", "content": null, "refusal": null,
                   "tool_calls": [{"id": "c1", "type": "function", "function": {"name": "book", "arguments": "{}"}}]},
                  {"role": "tool", "tool_call_id": "c1", "content": "Booked TP123."},
                  {"role": "assistant", "content": [{"type": "thinking", "thinking": "Hmm."}, {"type": "tool_use", "name": "seat", "input": {"row": 4}}]},
                  {"role": "user", "content": [{"type": "tool_result", "tool_use_id": "t", "content": [{"type": "text", "text": "Seat 4A."}]}]},
                  {"role": "tool", "content": [{"type": "tool-result", "toolName": "meal", "output": {"type": "json", "value": {"vegan": true}}}]},
                  {"type": "human", "content": "And a hotel?", "additional_kwargs": {}},
                  {"type": "ai", "data": {"content": "The Avenida.", "tool_calls": []}},
                  {"lc": 1, "type": "constructor", "id": ["langchain", "schema", "HumanMessage"], "kwargs": {"content": "Book it."}}]}
                """);
        Reply lines = app.post("/archive/lines", Body.of("source", "app", "session_id", "s"));
        assertThat(lines.each("records", "content"))
                .containsExactly(
                        "Fly me to Lisbon.",
                        "[used] book {}",
                        "Booked TP123.",
                        "[used] seat {\"row\":4}",
                        "Seat 4A.",
                        "{\"vegan\":true}",
                        "And a hotel?",
                        "The Avenida.",
                        "Book it.");
        assertThat(lines.each("records", "role"))
                .containsExactly("user", "tool", "tool", "tool", "tool", "tool", "user", "assistant", "user");
    }

    @Test
    void builtInToolsSpeechAndRefusalsBecomeTurns(User app) {
        app.job("/conversations", """
                {"scope": "user:1", "session_id": "s", "source": "app", "turns": [
                  {"type": "mcp_list_tools", "id": "l", "tools": []},
                  {"type": "web_search_call", "id": "w", "status": "completed", "action": {"query": "fares"}},
                  {"type": "mcp_call", "id": "m", "name": "fare", "arguments": "{}", "output": "90 euros"},
                  {"type": "local_shell_call_output", "id": "o", "output": "Saved."},
                  {"type": "computer_call_output", "output": {"type": "computer_screenshot", "image_url": "data:,x"}},
                  {"role": "assistant", "content": null, "audio": {"id": "a", "data": "AAAA", "transcript": "It is cheap."}},
                  {"role": "assistant", "audio": {"id": "a"}},
                  {"type": "message", "role": "assistant", "content": [{"type": "refusal", "refusal": "I cannot pay."}]}]}
                """);

        assertThat(app.post("/archive/lines", Body.of("source", "app", "session_id", "s"))
                        .each("records", "content"))
                .containsExactly(
                        "[used] web_search {\"query\":\"fares\"}",
                        "[used] fare {}",
                        "90 euros",
                        "Saved.",
                        "It is cheap.",
                        "I cannot pay.");
    }

    private static String encoded(String text) {
        return URLEncoder.encode(text, StandardCharsets.UTF_8);
    }
}
