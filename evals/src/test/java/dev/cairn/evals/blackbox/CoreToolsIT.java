package dev.cairn.evals.blackbox;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.json.Json;
import dev.cairn.evals.harness.BlackBox;
import dev.cairn.evals.harness.Body;
import dev.cairn.evals.harness.Mcp;
import dev.cairn.evals.harness.Mcp.Transport;
import dev.cairn.evals.harness.User;
import io.modelcontextprotocol.spec.McpSchema.Tool;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

@BlackBox
@Tag(BlackBox.STANDALONE)
class CoreToolsIT {
    private static final String FACT = "Refunds are paid on the third working day.";

    /** Each of these speaks only in the reply or the schema of a tool that comes with the one it names. */
    private static final List<String> OUTSIDE_CORE =
            List.of("ProjectRecallService.java", "DialogueReader.java", "WorkingMemoryRefresher.java");

    @ParameterizedTest
    @EnumSource
    void coreIsEightSmallToolsWhoseParametersTheFullOnesTake(Transport transport, User ann) {
        List<Tool> core = ann.mcp(transport, "?tools=core").tools();
        Map<String, JsonNode> full = ann.mcp().tools().stream()
                .collect(Collectors.toMap(
                        Tool::name, tool -> Json.tree(tool.inputSchema().properties())));
        JsonNode listed = ann.root()
                .post("/mcp?tools=core", Body.of("jsonrpc", "2.0", "id", 1, "method", "tools/list"))
                .json();

        assertThat(listed.toString()).hasSizeLessThanOrEqualTo(6_500).contains("enum");
        assertThat(core)
                .hasSizeBetween(1, 8)
                .allSatisfy(tool -> Json.tree(tool.inputSchema().properties())
                        .forEachEntry((name, schema) -> assertThat(
                                        full.get(tool.name()).path(name).path("type"))
                                .as("%s.%s", tool.name(), name)
                                .isEqualTo(schema.get("type"))));
    }

    @Test
    void coreSaysEachThingOnceAndUnderstandsTheFullTools(User ann) {
        Mcp core = ann.mcp(Transport.STREAMABLE_HTTP, "?tools=core");

        Mcp.Result added = core.call("memory_add", "content", FACT, "scope", "repo:shop", "tier", "pinned");

        assertThat(added.json().fieldNames())
                .toIterable()
                .containsExactlyInAnyOrder("status", "job_id", "outcome", "memory_id");
        assertThat(ann.get("/memories/" + added.text("memory_id")).text("tier")).isEqualTo("pinned");
        assertThat(core.call("memory_search", "query", "refunds", "scope", "repo:shop")
                        .json()
                        .toString())
                .containsOnlyOnce(FACT);
        assertThat(core.call("memory_context", "scope", "repo:shop").json().toString())
                .containsOnlyOnce(FACT);
        assertThat(core.call("memory_search", "query", "refunds", "top_k", 1).text("results.0.value"))
                .isEqualTo(FACT);
        assertThat(core.call("memory_job_status", "job_id", added.text("job_id"))
                        .text("status"))
                .isEqualTo("succeeded");
        assertThat(ann.mcp()
                        .call("memory_search", "query", "refunds", "scope", "repo:shop")
                        .text("hits.0.content"))
                .isEqualTo(FACT);
    }

    @ParameterizedTest
    @ValueSource(strings = {"core", "standard", "readonly", "all"})
    void theInstructionsAndDescriptionsOfASetNameOnlyItsTools(String set, User ann) {
        Mcp mcp = ann.mcp(Transport.SSE, "?tools=" + set);
        String texts = mcp.client().getServerInstructions() + Json.write(mcp.tools());

        assertThat(mcp.client().getServerInstructions()).contains("memory_search");
        assertThat(named(anyTool(ann), texts)).isSubsetOf(names(ann, set));
    }

    @Test
    void messagesPromptsAndRuleFilesNameOnlyCoreTools(User ann) throws IOException {
        Pattern anyTool = anyTool(ann);
        List<String> core = names(ann, "core");
        for (String folder : List.of(
                "libs/domain/src/main",
                "libs/search/src/main",
                "clients/cli/src/main/resources",
                "clients/claude-code",
                "memory-gateway/src/main/resources")) {
            try (Stream<Path> files = Files.walk(Path.of("..", folder))) {
                for (Path file : files.filter(path -> path.toString().matches(".*\\.(java|md|html|properties)"))
                        .toList()) {
                    if (!OUTSIDE_CORE.contains(file.getFileName().toString())
                            && !file.getParent().endsWith("mcp")) {
                        String withoutComments = Files.readString(file).replaceAll("(?s)/\\*\\*.*?\\*/", "");
                        assertThat(named(anyTool, withoutComments))
                                .as("%s", file)
                                .isSubsetOf(core);
                    }
                }
            }
        }
    }

    private static List<String> names(User user, String set) {
        return user.mcp(Transport.STREAMABLE_HTTP, "?tools=" + set).tools().stream()
                .map(Tool::name)
                .toList();
    }

    private static Pattern anyTool(User user) {
        return Pattern.compile("\\b(" + String.join("|", names(user, "all")) + ")\\b");
    }

    private static List<String> named(Pattern anyTool, String text) {
        return anyTool.matcher(text).results().map(MatchResult::group).toList();
    }
}
