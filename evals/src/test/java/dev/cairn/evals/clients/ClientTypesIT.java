package dev.cairn.evals.clients;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import dev.cairn.core.json.Json;
import dev.cairn.evals.harness.BlackBox;
import dev.cairn.evals.harness.User;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The clients' types are generated from {@code clients/openapi.json}, which must be the server's own schemas. */
@BlackBox
@Tag(BlackBox.STANDALONE)
class ClientTypesIT {
    /** What the clients send and read. The schemas that these refer to come with them. */
    private static final List<String> USED = List.of(
            "Archived",
            "ContextReply",
            "ContextRequest",
            "ConversationRequest",
            "ErasureReceipt",
            "JobView",
            "MemoryRequest",
            "MemoryView",
            "Problem",
            "Remembered",
            "ScopeSummary",
            "SearchReply",
            "SearchRequest",
            "SessionSummary",
            "VersionView");

    @Test
    void clientsSchemasAreTheServers(User ann) throws IOException {
        JsonNode served = ann.root().get("/q/openapi?format=json").expect(200).json();
        Map<String, JsonNode> schemas = new TreeMap<>();
        USED.forEach(name -> collect(name, served.at("/components/schemas"), schemas));
        JsonNode fresh = Json.tree(Map.of(
                "openapi",
                served.get("openapi"),
                "info",
                served.get("info"),
                "paths",
                Map.of(),
                "components",
                Map.of("schemas", schemas)));
        Files.writeString(
                Path.of("target/openapi.json"),
                Json.MAPPER
                                .copy()
                                .configure(JsonNodeFeature.WRITE_PROPERTIES_SORTED, true)
                                .writerWithDefaultPrettyPrinter()
                                .writeValueAsString(fresh)
                        + "\n");

        assertThat(Json.MAPPER.readTree(Path.of("../clients/openapi.json").toFile()))
                .withFailMessage("The clients' types are stale. Run: cp evals/target/openapi.json clients/")
                .isEqualTo(fresh);
    }

    private static void collect(String name, JsonNode all, Map<String, JsonNode> found) {
        if (found.put(name, all.required(name)) == null) {
            all.get(name)
                    .findValuesAsText("$ref")
                    .forEach(reference -> collect(reference.substring(reference.lastIndexOf('/') + 1), all, found));
        }
    }
}
