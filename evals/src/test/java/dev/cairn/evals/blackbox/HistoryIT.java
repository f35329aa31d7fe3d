package dev.cairn.evals.blackbox;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cairn.evals.harness.BlackBox;
import dev.cairn.evals.harness.Body;
import dev.cairn.evals.harness.Mcp;
import dev.cairn.evals.harness.Reply;
import dev.cairn.evals.harness.User;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

@BlackBox
class HistoryIT {
    private static final String SHOP = "repo:shop";
    private static final String OLD = "The checkout service listens on port 8080.";
    private static final String NEW = "The checkout service listens on port 9090.";

    @Test
    void backdatedCorrectionTakesItsPlaceInValidTime(User ann) {
        long id = ann.remember(SHOP, OLD, "key", "port", "valid_from", "2024-01-01")
                .number("result.memory_id");
        ann.remember(SHOP, NEW, "key", "port", "valid_from", "2025-01-01");
        String between = "The checkout service listens on port 8443.";
        ann.patch("/memories/" + id, Body.of("content", between, "valid_from", "2024-06-01"))
                .expect(200);

        Reply versions = ann.get("/memories/" + id + "/versions");
        assertThat(versions.each("items", "content")).containsExactly(OLD, between, NEW);
        assertThat(versions.each("items", "version")).containsExactly("1", "3", "2");
        assertThat(versions.each("items", "valid_to"))
                .containsExactly("2024-06-01T00:00:00Z", "2025-01-01T00:00:00Z", "null");
        assertThat(ann.get("/memories/" + id).text("content")).isEqualTo(NEW);
        assertThat(ann.found(SHOP, "checkout port", "as_of", "2024-07-01")).containsExactly(between);
    }

    @Test
    void editChecksTheVersionKeepsWhatItLeavesOutAndIsFoundAtOnce(User ann) {
        String path = "/memories/"
                + ann.remember(SHOP, OLD, "tier", "pinned", "tags", List.of("net"))
                        .number("result.memory_id");

        Reply edited =
                ann.patch(path, Body.of("content", NEW, "expected_version", 1)).expect(200);

        assertThat(edited.number("version")).isEqualTo(2);
        assertThat(edited.text("tier")).isEqualTo("pinned");
        assertThat(edited.text("tags.0")).isEqualTo("net");
        assertThat(ann.found(SHOP, "checkout port 9090")).containsExactly(NEW);
        ann.patch(path, Body.of("content", OLD, "expected_version", 1)).problem(409);
        ann.delete(path + "?expected_version=1").problem(409);
    }

    @Test
    void deletedMemoryLeavesSearchAndComesBackWhenRestored(User ann) {
        String path = "/memories/" + ann.remember(SHOP, OLD, "key", "port").number("result.memory_id");

        assertThat(ann.delete(path).expect(200).text("note")).contains("archive still holds");
        assertThat(ann.found(SHOP, "checkout port")).isEmpty();
        assertThat(ann.get("/memories?scope=repo:shop&status=deleted").each("items", "content"))
                .containsExactly(OLD);

        long usurper = ann.remember(SHOP, NEW, "key", "port").number("result.memory_id");
        ann.post(path + "/restore", Body.of()).problem(409);
        ann.delete("/memories/" + usurper).expect(200);
        ann.post(path + "/restore", Body.of()).expect(200);
        assertThat(ann.found(SHOP, "checkout port")).containsExactly(OLD);
    }

    @Test
    void concurrentDuplicatesEndAsOneMemory(User ann) {
        List<Reply> accepted = IntStream.range(0, 12)
                .parallel()
                .mapToObj(copy -> ann.post(
                        "/memories",
                        Body.of("scope", SHOP, "content", copy % 2 == 0 ? OLD : OLD.toLowerCase(Locale.ROOT))))
                .toList();

        assertThat(accepted.stream().map(job -> ann.succeeded(job).text("result.outcome")))
                .containsOnlyOnce("added")
                .containsOnly("added", "unchanged");
        assertThat(ann.get("/memories?scope=repo:shop").at("items")).hasSize(1);
    }

    @Test
    void sameTextUnderDifferentKeysStaysApart(User ann) {
        ann.remember(SHOP, OLD, "key", "a");

        assertThat(ann.remember(SHOP, OLD, "key", "b").text("result.outcome")).isEqualTo("added");
    }

    @Test
    void toolsNameAMemoryByIdOrKey(User ann) {
        Mcp mcp = ann.mcp();
        long id = mcp.call("memory_add", "key", "port", "value", OLD, "scope", SHOP, "tier", "pinned")
                .number("id");

        assertThat(mcp.call("memory_replace", "key", "port", "value", NEW).number("new_id"))
                .isEqualTo(id);
        assertThat(ann.get("/memories/" + id).text("tier")).isEqualTo("pinned");
        assertThat(mcp.call("memory_update", "memory_id", "port", "new_content", OLD)
                        .number("version"))
                .isEqualTo(3);
        assertThat(mcp.call("memory_replace", "key", "fresh", "value", "Invoices are sent monthly.")
                        .text("status"))
                .isEqualTo("replaced");

        ann.remember("repo:other", OLD, "key", "port");
        assertThat(mcp.error("memory_forget", "memory_id", "port")).contains("ambiguous_key");
        assertThat(mcp.call("memory_remove", "id", id).text("status")).isEqualTo("deleted");
        assertThat(mcp.call("memory_forget", "memory_id", "port").text("action"))
                .isEqualTo("deleted");
        assertThat(mcp.error("memory_forget", "memory_id", "unknown")).contains("memory_not_found");
    }

    @Test
    void requestIdReplaysAToolsResult(User ann) {
        Mcp mcp = ann.mcp();
        Mcp.Result first = mcp.call("memory_add", "content", OLD, "request_id", "r1");

        assertThat(mcp.call("memory_add", "content", OLD, "request_id", "r1").json())
                .isEqualTo(first.json());
        assertThat(mcp.error("memory_add", "content", NEW, "request_id", "r1")).contains("request_id_conflict");
    }

    @Test
    void windowMovesWhenAMemoryHolds(User ann) {
        long id = ann.remember(SHOP, OLD, "valid_from", "2024-06-01").number("result.memory_id");
        Mcp mcp = ann.mcp(Mcp.Transport.STREAMABLE_HTTP, "?tools=all");

        mcp.call("context_decision_window", "id", id, "effective_from", "2024-01-01");
        assertThat(ann.found(SHOP, "checkout port", "as_of", "2024-02-01")).containsExactly(OLD);
        assertThat(ann.found(SHOP, "checkout port")).containsExactly(OLD);

        mcp.call("context_decision_window", "id", id, "effective_from", "2024-09-01", "effective_until", "2025-01-01");
        Mcp.Result window = mcp.call("context_decision_window", "id", id);
        assertThat(window.text("effective_from")).startsWith("2024-09-01");
        assertThat(window.text("effective_until")).startsWith("2025-01-01");
        assertThat(ann.found(SHOP, "checkout port", "as_of", "2024-07-01")).isEmpty();
        assertThat(ann.found(SHOP, "checkout port", "as_of", "2024-10-01")).containsExactly(OLD);
        assertThat(ann.found(SHOP, "checkout port")).isEmpty();
    }
}
