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
    /** A scope of its own keeps the trial search out of the queries that real scopes record. */
    private record Search(String query, String scope, int k) {
        static final Search TRIAL = new Search("Does search work?", "agent:cairn-doctor", 1);
    }

    private final DoctorReport checkup = new DoctorReport();

    @Override
    protected ExitCode run() {
        checkup.attempt("settings", () -> {
            Settings settings = Settings.load();
            checkup.ok(
                    "settings",
                    "home " + settings.home() + ", Java " + Runtime.version().feature());
            checkup.attempt("server", () -> server(Endpoint.of(settings)));
            new HostChecks(settings, checkup).run();
        });
        DoctorReport.Report report = checkup.report();
        print(report, report.text());
        return report.ok() ? ExitCode.OK : ExitCode.FAILED;
    }

    private void server(Endpoint endpoint) {
        Api api = new Api(endpoint);
        JsonNode status = api.get("/status");
        checkup.ok("server", endpoint + ", as " + status.path("user").asText());
        status.path("notices").forEach(notice -> checkup.warn("server", notice.asText()));
        checkup.attempt("search", () -> search(api));
        PgvectorCheck.run(status.path("pgvector").asText(), checkup);
        jobs(status.path("jobs"));
        llm(status.path("llm"), status.at("/llm/own_model/hosts"));
    }

    private void search(Api api) {
        JsonNode channels = api.post("/search", Search.TRIAL).path("channels");
        boolean whole = true;
        for (Map.Entry<String, JsonNode> channel : channels.properties()) {
            String state = channel.getValue().asText();
            if (state.equals("failed") || state.equals("partial")) {
                String leg = switch (channel.getKey()) {
                    case "dense" -> "Search by meaning";
                    case "lexical" -> "Search by keyword";
                    default -> "The " + channel.getKey();
                };
                checkup.warn(
                        "search",
                        leg + (state.equals("failed") ? " failed" : " was cut short") + ". See `cairn logs`.");
                whole = false;
            }
        }
        if (whole) {
            checkup.ok(
                    "search",
                    channels.path("dense").asText().equals("ok") ? "by keyword and by meaning" : "by keyword");
        }
    }

    private void jobs(JsonNode jobs) {
        int failed = jobs.path("failed").asInt();
        int retrying = jobs.path("retrying").asInt();
        if (failed + retrying > 0) {
            checkup.warn(
                    "jobs",
                    failed + " failed and " + retrying + " retrying. The console's Jobs page gives the causes.");
        } else {
            checkup.ok("jobs", jobs.path("queued").asInt() + " queued, none failed");
        }
    }

    private void llm(JsonNode llm, JsonNode ownModels) {
        // The server's notices name those that are capped or refusing.
        ownModels
                .valueStream()
                .filter(host -> host.path("state").asText().equals("ok"))
                .forEach(host -> checkup.ok("own model", host.path("detail").asText()));
        String state = llm.path("state").asText();
        if (state.equals("off")) {
            checkup.ok(
                    "LLM",
                    ownModels.isEmpty()
                            ? "none is set, so conversations are archived and searchable, and not distilled."
                                    + " `cairn connect HOST --distill` uses Claude Code's or Codex's own model"
                            : "none is set on the server");
        } else if (llm.hasNonNull("code")) {
            checkup.warn("LLM", llm.path("detail").asText());
        } else {
            checkup.ok("LLM", state);
        }
    }
}
