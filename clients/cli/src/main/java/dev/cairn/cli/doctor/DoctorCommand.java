package dev.cairn.cli.doctor;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.cli.command.ExitCode;
import dev.cairn.cli.command.PrintingCommand;
import dev.cairn.cli.connect.HostChecks;
import dev.cairn.cli.http.Api;
import dev.cairn.formats.settings.Endpoint;
import dev.cairn.formats.settings.Settings;
import java.util.Map;
import picocli.CommandLine.Command;

@Command(name = "doctor", description = "Check the whole chain from each connected agent to the server.")
public final class DoctorCommand extends PrintingCommand {
    /**
     * The request that checks whether search works. It uses a scope of its own, so that it is not logged among a real
     * scope's queries.
     */
    private record TestSearch(String query, String scope, int k) {
        static final TestSearch REQUEST = new TestSearch("Does search work?", "agent:cairn-doctor", 1);
    }

    private final DoctorReport report = new DoctorReport();

    @Override
    protected ExitCode run() {
        report.attempt("settings", () -> {
            Settings settings = Settings.load();
            report.ok(
                    "settings",
                    "home " + settings.home() + ", Java " + Runtime.version().feature());
            report.attempt("server", () -> server(Endpoint.of(settings)));
            new HostChecks(settings, report).run();
        });
        DoctorReport.Findings findings = report.findings();
        print(findings, findings.text());
        return findings.ok() ? ExitCode.OK : ExitCode.FAILED;
    }

    private void server(Endpoint endpoint) {
        Api api = new Api(endpoint);
        JsonNode status = api.get("/status");
        report.ok("server", endpoint + ", as " + status.path("user").asText());
        status.path("notices").forEach(notice -> report.warn("server", notice.asText()));
        report.attempt("search", () -> search(api));
        PgvectorCheck.run(status.path("pgvector").asText(), report);
        jobs(status.path("jobs"));
        llm(status.path("llm"), status.at("/llm/own_model/hosts"));
    }

    private void search(Api api) {
        JsonNode channels = api.post("/search", TestSearch.REQUEST).path("channels");
        boolean complete = true;
        for (Map.Entry<String, JsonNode> channel : channels.properties()) {
            String state = channel.getValue().asText();
            if (state.equals("failed") || state.equals("partial")) {
                String kind = switch (channel.getKey()) {
                    case "dense" -> "Search by meaning";
                    case "lexical" -> "Search by keyword";
                    default -> "The " + channel.getKey();
                };
                report.warn(
                        "search",
                        kind + (state.equals("failed") ? " failed" : " was cut short") + ". See `cairn logs`.");
                complete = false;
            }
        }
        if (complete) {
            report.ok(
                    "search",
                    channels.path("dense").asText().equals("ok") ? "by keyword and by meaning" : "by keyword");
        }
    }

    private void jobs(JsonNode jobs) {
        int failed = jobs.path("failed").asInt();
        int retrying = jobs.path("retrying").asInt();
        if (failed + retrying > 0) {
            report.warn(
                    "jobs",
                    failed + " failed and " + retrying + " retrying. The console's Jobs page gives the causes.");
        } else {
            report.ok("jobs", jobs.path("queued").asInt() + " queued, none failed");
        }
    }

    private void llm(JsonNode llm, JsonNode ownModels) {
        // List the agent hosts' own models that are working. The server's notices, printed earlier, already report
        // those that are failing or have reached their daily limit.
        ownModels
                .valueStream()
                .filter(host -> host.path("state").asText().equals("ok"))
                .forEach(host -> report.ok("own model", host.path("detail").asText()));
        String state = llm.path("state").asText();
        if (state.equals("off")) {
            report.ok(
                    "LLM",
                    ownModels.isEmpty()
                            ? "none is set, so conversations are archived and searchable, and not distilled."
                                    + " `cairn connect HOST --distill` uses Claude Code's or Codex's own model"
                            : "none is set on the server");
        } else if (llm.hasNonNull("code")) {
            report.warn("LLM", llm.path("detail").asText());
        } else {
            report.ok("LLM", state);
        }
    }
}
