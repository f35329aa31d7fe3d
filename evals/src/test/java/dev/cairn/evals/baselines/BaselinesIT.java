package dev.cairn.evals.baselines;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cairn.core.json.Json;
import dev.cairn.evals.harness.BlackBox;
import dev.cairn.evals.harness.Body;
import dev.cairn.evals.harness.User;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Holds the API against that of the last release, and leaves the present one in {@code target/baselines}. */
@BlackBox
@Tag(BlackBox.STANDALONE)
class BaselinesIT {
    /** Where the description of 0.1.0 differs from what that release did. */
    private static final List<String> MISDESCRIBED = Stream.of(
                    "/confirmations/post/responses/200 ",
                    "/hooks/stop/post/responses/200 ",
                    "/items/batch/post/responses/200/content/application/json/schema/properties/results/items/properties/items/items/properties/value/",
                    "/sessions/{archiveId}/distillation/post/responses/201 ",
                    "/sign-in-links/post/requestBody ",
                    "/sign-in-links/post/responses/200 ",
                    "/sign-in-links/post/responses/400 ")
            .map(place -> "/paths//api/v1" + place)
            .toList();

    @Test
    void releasedRoutesStillHold(User ann) throws IOException {
        assertKeeps(
                "openapi.json",
                ann.root().get("/q/openapi?format=json").expect(200).json());
    }

    @Test
    void releasedToolsStillHoldInEachSet(User ann) throws IOException {
        ObjectNode present = Json.MAPPER.createObjectNode().set("all", tools(ann, "all"));
        for (String set : List.of("core", "standard", "readonly")) {
            present.putArray(set)
                    .addAll(tools(ann, set)
                            .valueStream()
                            .map(tool -> tool.get("name"))
                            .toList());
        }

        assertKeeps("tools.json", present);
    }

    private static JsonNode tools(User user, String set) {
        return user.root()
                .header("Accept", "application/json, text/event-stream")
                .post("/mcp?tools=" + set, Body.of("jsonrpc", "2.0", "id", 1, "method", "tools/list"))
                .expect(200)
                .at("result/tools");
    }

    private static void assertKeeps(String name, JsonNode present) throws IOException {
        Files.writeString(
                Files.createDirectories(Path.of("target/baselines")).resolve(name), present.toPrettyString() + "\n");
        JsonNode released = Json.MAPPER.readTree(Path.of("../baselines", name).toFile());

        assertThat(Breaks.between(released, present))
                .as("breaking changes against baselines/" + name)
                .filteredOn(found -> MISDESCRIBED.stream().noneMatch(found::startsWith))
                .isEmpty();
    }
}
