package dev.cairn.evals.baselines;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.json.Json;
import dev.cairn.evals.harness.BlackBox;
import dev.cairn.evals.harness.Body;
import dev.cairn.evals.harness.Reply;
import dev.cairn.evals.harness.Stack;
import dev.cairn.evals.harness.User;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Opens the backup and the export that each release wrote. */
@BlackBox
@Tag(BlackBox.STANDALONE)
@Tag(BlackBox.RESTARTS)
class ReleasedDataIT {
    private static final String SCOPE = "repo:shop";
    private static final String SAID = "Our van is called zephyrine.";

    /** The defaults that differ from a release's, by their place in a reply. The changelog names each. */
    private static final Map<String, JsonNode> CHANGED_DEFAULTS =
            Map.of("/admission effective min_length", Json.tree(3));

    /** A request that the released server answered just before its backup. */
    record Recorded(String token, String path, JsonNode reply) {}

    static List<Path> releases() throws IOException {
        try (Stream<Path> files = Files.list(Path.of("../baselines").toRealPath())) {
            return files.filter(Files::isDirectory).sorted().toList();
        }
    }

    @ParameterizedTest
    @MethodSource("releases")
    void aRestoredBackupAnswersAsTheReleaseDidAndTakesNewWork(Path release) throws IOException {
        List<Recorded> recorded = Files.readAllLines(release.resolve("replies.jsonl")).stream()
                .map(line -> Json.read(line, Recorded.class))
                .toList();
        try (Stack restored = Stack.separate()) {
            restored.cli()
                    .run("restore", release.resolve("backup.zip").toString())
                    .expect(0);
            restored.up();

            for (Recorded request : recorded) {
                Reply reply = restored.as("", request.token()).get(request.path());
                assertHolds(reply.expect(200).json(), request.reply(), request.path());
            }
            User ann = restored.as("ann", recorded.get(0).token());
            assertThat(ann.found(SCOPE, "What is our van called?")).contains(SAID);
            assertThat(ann.found("repo:ovens", "温度探头")).contains("烤箱的温度探头每月校准一次。");
            await().atMost(Stack.PATIENCE)
                    .until(() -> ann.get("/index/consistency").text("status").equals("ok"));

            Reply resent = ann.converse(
                    SCOPE, "erased", Body.userTurn("The locksmith is Quillfeather, and he comes on Fridays."));
            assertThat(resent.number("result.added")).isZero();
            assertThat(ann.get("/export").expect(200).body()).doesNotContain("Quillfeather");

            ann.remember(SCOPE, "The supplier is a cooperative.", "key", "supplier");
            assertThat(ann.get("/memories/supplier/versions").each("items", "content"))
                    .hasSize(3);
            Reply erased = ann.job("/erasures", Body.of("phrases", List.of("Our van is called")));
            assertThat(erased.text("result.verified")).isEqualTo("true");
            await().atMost(Stack.PATIENCE)
                    .until(() -> !ann.found(SCOPE, "What is our van called?").contains(SAID));
        }
    }

    @ParameterizedTest
    @MethodSource("releases")
    void anExportIsImportedWithNothingSkipped(Path release, User ann) throws IOException {
        Reply job = ann.succeeded(ann.header("Content-Type", "application/x-ndjson")
                .post("/import?wait=60", Files.readString(release.resolve("export.jsonl"))));

        assertThat(job.at("result.skipped_items")).isEmpty();
        assertThat(ann.found(SCOPE, "What is our van called?")).contains(SAID);
        assertThat(ann.get("/memories/supplier/versions").each("items", "content"))
                .containsExactly("The first supplier was zephyrine.", "The supplier is a local mill.");
    }

    /** A reply may gain fields, and a {@code block} may be laid out differently. */
    private static void assertHolds(JsonNode present, JsonNode released, String place) {
        if (released.isObject()) {
            released.properties().stream()
                    .filter(field -> !field.getKey().equals("block"))
                    .forEach(field ->
                            assertHolds(present.path(field.getKey()), field.getValue(), place + " " + field.getKey()));
        } else if (released.isArray()) {
            assertThat(present.size()).as(place).isEqualTo(released.size());
            for (int i = 0; i < released.size(); i++) {
                assertHolds(present.path(i), released.get(i), place + " " + i);
            }
        } else {
            assertThat((Object) present).as(place).isEqualTo(CHANGED_DEFAULTS.getOrDefault(place, released));
        }
    }
}
