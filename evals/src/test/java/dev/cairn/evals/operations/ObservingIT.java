package dev.cairn.evals.operations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.cairn.evals.harness.BlackBox;
import dev.cairn.evals.harness.Body;
import dev.cairn.evals.harness.Reply;
import dev.cairn.evals.harness.Stack;
import dev.cairn.evals.harness.User;
import java.util.UUID;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@BlackBox
class ObservingIT {
    private final String trace = UUID.randomUUID().toString().replace("-", "");
    private final String traceparent = "00-" + trace + "-00f067aa0ba902b7-01";

    @Test
    void callersTraceFollowsAWriteToTheWorker(User ann, Stack stack) {
        Reply job = ann.header("traceparent", traceparent)
                .post("/memories?wait=60", Body.of("scope", "global", "content", "Ann keeps bees on the roof."));

        assertThat(job.expect(200).text("trace_id")).isEqualTo(trace);
        assertThat(job.header("Trace-Id")).isEqualTo(trace);
        await().atMost(Stack.PATIENCE)
                .untilAsserted(() -> assertThat(stack.logs())
                        .contains(trace + " Queuing job " + job.text("job_id"))
                        .contains(trace + " Job " + job.text("job_id") + ", stage"));
    }

    @Test
    void toolCallCarriesItsTraceAndAMalformedOneIsReplaced(User ann) {
        Object call = Body.of("name", "memory_add", "arguments", Body.of("content", "Ann rows on Sundays."));
        ann.root()
                .header("traceparent", traceparent)
                .header("Accept", "application/json, text/event-stream")
                .post("/mcp", Body.of("jsonrpc", "2.0", "id", 1, "method", "tools/call", "params", call))
                .expect(200);

        assertThat(ann.get("/jobs").each("items", "trace_id")).contains(trace);
        assertThat(ann.header("traceparent", "my secret").get("/status").header("Trace-Id"))
                .matches("[0-9a-f]{32}");
    }

    @Test
    @Tag(BlackBox.STANDALONE)
    void metricsCoverBacklogStagesAndSearchLegsAndNameNoPath(User ann, Stack stack) {
        ann.remember("global", "Ann bakes bread on Fridays.");
        ann.search("global", "bread");
        ann.root().get("/projects/merger");
        ann.get("/users/merger");
        stack.anonymous().get("/projects/merger").expect(401);

        assertThat(stack.admin()
                        .root()
                        .header("Accept", "text/plain")
                        .get("/q/metrics")
                        .expect(200)
                        .body())
                .doesNotContain("merger", ann.name())
                .contains("uri=\"/api/v1/search\"")
                .containsPattern("cairn_backlog_age_seconds\\{lane=\"fast\",?} \\d")
                .contains("cairn_backlog_jobs{", "cairn_jobs_step_seconds_bucket{")
                .contains("cairn_search_seconds_bucket{leg=\"lexical\"", "cairn_search_seconds_bucket{leg=\"dense\"");
    }
}
