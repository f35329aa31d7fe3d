package dev.cairn.cli.demo;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cairn.cli.http.Api;
import dev.cairn.cli.http.JobReply;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.json.Json;
import dev.cairn.core.text.BundledFiles;
import dev.cairn.formats.settings.Endpoint;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Sends the demo's requests, as any client of the API would. */
record DemoPlayer(Api api, String space) {
    static final String SCOPE = "repo:lantern";

    private static final Duration TIMEOUT = Duration.ofMinutes(5);
    private static final Pattern DAYS_AGO = Pattern.compile("(\\d+) days ago");

    /**
     * One request of the demo. {@code kind} says how to send it: as a plain {@code put} or {@code post}, as a {@code
     * job} that is waited for, or as an agent's {@code hook} would.
     */
    private record Step(String kind, String path, ObjectNode body) {}

    /**
     * Sends all the requests, and returns their number. Hook requests use a temporary token that is then revoked, so
     * that the server does not list the demo's invented agents as connected.
     */
    int play() {
        Instant now = Instant.now();
        List<Step> steps = DAYS_AGO.matcher(BundledFiles.text(DemoPlayer.class, "lantern.jsonl"))
                .replaceAll(days -> now.minus(Duration.ofDays(Long.parseLong(days.group(1))))
                        .toString())
                .lines()
                .map(line -> Json.read(line, Step.class))
                .toList();
        JsonNode token = api.post("/tokens", Map.of("name", "demo", "kind", "agent", "default_space", space));
        Api agent = new Api(new Endpoint(
                api.endpoint().url(),
                token.path("token").asText(),
                false,
                api.endpoint().proxySettings()));
        try {
            steps.forEach(step -> send(step, agent));
        } finally {
            api.delete("/tokens/" + token.path("id").asText());
        }
        return steps.size();
    }

    private void send(Step step, Api agent) {
        switch (step.kind()) {
            case "hook" -> {
                JsonNode job = agent.post(step.path() + "?space=" + Api.escape(space), step.body())
                        .path("job_id");
                if (job.isTextual()) {
                    finish(api.follow(
                            new JobReply(api.get("/jobs/" + job.asText())),
                            Instant.now().plus(TIMEOUT)));
                }
            }
            case "job" -> finish(api.submit(step.path(), step.body().put("space", space), TIMEOUT));
            case "put" -> api.put(step.path(), step.body().put("space", space));
            default -> api.post(step.path(), step.body().put("space", space));
        }
    }

    private static void finish(JobReply job) {
        if (!job.succeeded()) {
            throw CairnException.unavailable("demo_unfinished", "The demo stopped early. " + job.progress());
        }
    }
}
