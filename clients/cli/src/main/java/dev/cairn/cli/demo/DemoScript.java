package dev.cairn.cli.demo;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cairn.cli.http.Api;
import dev.cairn.cli.http.JobReply;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.json.Json;
import dev.cairn.core.text.BundledFiles;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** Sends the demo's requests, as any client of the API would. */
record DemoScript(Api api, String space) {
    static final String SCOPE = "repo:lantern";

    private static final Duration PATIENCE = Duration.ofMinutes(5);
    private static final String DATE = "occurred_at";

    /** @param kind {@code job}, {@code put} or {@code post} */
    private record Step(String kind, String path, ObjectNode body) {}

    /** Returns how many requests it took. */
    int play() {
        List<Step> steps = BundledFiles.text(DemoScript.class, "lantern.jsonl")
                .lines()
                .map(line -> Json.read(line, Step.class))
                .toList();
        steps.forEach(this::send);
        return steps.size();
    }

    private void send(Step step) {
        ObjectNode body = step.body().put("space", space);
        if (body.has(DATE)) {
            long days = Long.parseLong(body.path(DATE).asText().replace(" days ago", ""));
            body.put(DATE, Instant.now().minus(Duration.ofDays(days)).toString());
        }
        switch (step.kind()) {
            case "job" -> finish(api.submit(step.path(), body, PATIENCE));
            case "put" -> api.put(step.path(), body);
            default -> api.post(step.path(), body);
        }
    }

    private static void finish(JobReply job) {
        if (!job.succeeded()) {
            throw CairnException.unavailable("demo_unfinished", "The demo stopped early. " + job.progress());
        }
    }
}
