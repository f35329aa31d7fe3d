package dev.cairn.evals.work;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.json.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WorkHistoryTest {
    private static final LocalDate TODAY = LocalDate.of(2026, 3, 10);

    @TempDir
    Path folder;

    private WorkHistory history;

    @BeforeEach
    void read() throws IOException {
        history = WorkHistory.read(
                Files.writeString(folder.resolve("shop.json"), """
                {"sessions": [{"id": "s1", "days_ago": 3, "turns": [
                   {"role": "user", "content": "Run the tests"},
                   {"role": "tool", "name": "Bash", "args": {"command": "npm test"}, "content": "1 failed", "error": true}]}],
                 "prompts": [
                   {"id": "P1", "kind": "changed", "text": "Add a job", "must_match": ["pg-boss", "a && b"], "stale": ["bullmq"]},
                   {"id": "P2", "kind": "quiet", "text": "Thanks"}],
                 "searches": []}
                """).toString());
    }

    @Test
    void promptIsHelpedOnlyWhenOpeningAndBlockTogetherHoldEverything() {
        assertThat(verdict(0, "BullMQ, then PG-Boss", "a &amp;&amp; b")).isEqualTo(WorkItemVerdict.HELPED);
        assertThat(verdict(0, "pg-boss", "")).isEqualTo(WorkItemVerdict.MISSED);
        assertThat(verdict(0, "BullMQ", "a && b")).isEqualTo(WorkItemVerdict.STALE);
    }

    @Test
    void quietPromptIsJudgedByItsOwnBlock() {
        assertThat(verdict(1, "An opening", "")).isEqualTo(WorkItemVerdict.LEFT_ALONE);
        assertThat(verdict(1, "", "A block")).isEqualTo(WorkItemVerdict.DISTURBED);
    }

    @Test
    void toolCallIsLoggedWithItsArgumentsItsFailureAndItsDay() throws IOException {
        Path logs = Files.createDirectory(folder.resolve("logs"));
        new ClaudeCodeLogWriter(history, TODAY).writeTo(logs);

        List<JsonNode> lines = Files.readAllLines(logs.toFile().listFiles()[0].toPath()).stream()
                .map(line -> Json.read(line, JsonNode.class))
                .toList();
        JsonNode call = lines.get(1).at("/message/content/0");
        JsonNode result = lines.get(2).at("/message/content/0");
        assertThat(lines.get(0).path("timestamp").asText()).startsWith("2026-03-07T");
        assertThat(call.at("/input/command").asText()).isEqualTo("npm test");
        assertThat(result.path("tool_use_id")).isEqualTo(call.path("id"));
        assertThat(result.path("is_error").asBoolean()).isTrue();
    }

    @Test
    void loadedHistoryIsReusedOnlyOnTheSameDay() {
        assertThat(history.scope(TODAY)).startsWith("repo:shop-").isNotEqualTo(history.scope(TODAY.plusDays(1)));
    }

    @Test
    void fileThatIsNoHistoryIsRefusedWithTheCause() throws IOException {
        String file = Files.writeString(folder.resolve("other.json"), "{}").toString();

        assertThatThrownBy(() -> WorkHistory.read(file)).hasMessageContaining("sessions");
    }

    private WorkItemVerdict verdict(int prompt, String opening, String block) {
        return new WorkItemResult("shop", true, history.prompts().get(prompt), opening, block).verdict();
    }
}
