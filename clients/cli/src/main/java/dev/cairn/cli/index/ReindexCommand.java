package dev.cairn.cli.index;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.cli.command.ApiCommand;
import dev.cairn.cli.command.CountFormatter;
import dev.cairn.cli.command.ExitCode;
import dev.cairn.cli.http.Api;
import dev.cairn.cli.http.JobReply;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "reindex",
        description = "Follow re-embedding until the model in CAIRN_EMBEDDING_MODEL has taken over.",
        footer = "%nThe server does the work by itself, and search goes on meanwhile; it is safe to interrupt this.")
public final class ReindexCommand extends ApiCommand {
    private static final Duration POLL = Duration.ofSeconds(1);

    /** A model that the server is still fetching usually loads within this time. */
    private static final Duration MODEL_TIMEOUT = Duration.ofSeconds(60);

    @Option(names = "--rebuild", description = "First make a space's terms and vectors again from what is stored.")
    boolean rebuild;

    @Option(names = "--space", description = "The space to rebuild. Default: personal.")
    @Nullable
    String space;

    @Option(
            names = "--wait",
            paramLabel = "SECONDS",
            defaultValue = "86400",
            description = "How long to follow; 0 only reports.")
    int seconds;

    private String lastNote = "";

    record Request(@Nullable String space) {}

    @Override
    protected ExitCode run(Api api) {
        Instant deadline = Instant.now().plusSeconds(seconds);
        if (rebuild) {
            JobReply job = rebuild(api, deadline);
            if (!job.succeeded()) {
                print(job.json(), job.progress());
                return job.failed() ? ExitCode.FAILED : ExitCode.OK;
            }
        }
        Instant modelDeadline = Instant.now().plus(MODEL_TIMEOUT);
        JsonNode index = api.get("/index");
        while (!isComplete(index)
                && Instant.now().isBefore(deadline)
                && (!index.has("problem") || Instant.now().isBefore(modelDeadline))) {
            report(describe(index));
            index = api.get("/index");
        }
        print(index, describe(index));
        return index.has("problem") ? ExitCode.UNAVAILABLE : ExitCode.OK;
    }

    private JobReply rebuild(Api api, Instant deadline) {
        JobReply job = api.submit("/index/rebuilds", new Request(space), Duration.ZERO);
        while (!job.finished() && Instant.now().isBefore(deadline)) {
            report("Rebuilt %s and %s."
                    .formatted(
                            CountFormatter.of(job.result().path("turns").asLong(), "turn"),
                            CountFormatter.of(job.result().path("versions").asLong(), "memory version")));
            job = new JobReply(api.get("/jobs/" + Api.escape(job.id())));
        }
        return job;
    }

    /** Prints the state if it has changed, and then waits until the next poll. */
    private void report(String state) {
        if (!state.equals(lastNote)) {
            note(state);
            lastNote = state;
        }
        LockSupport.parkNanos(POLL.toNanos());
    }

    private static boolean isComplete(JsonNode index) {
        return index.path("pending").asLong() == 0 && index.path("model").equals(index.path("wanted_model"));
    }

    private static String describe(JsonNode index) {
        if (index.has("problem")) {
            return index.path("problem").asText();
        }
        String wanted = index.path("wanted_model").asText();
        long entries = index.path("entries").asLong();
        if (isComplete(index)) {
            return (entries == 1 ? "The 1 entry is" : "All " + entries + " entries are") + " embedded with " + wanted
                    + ", which search uses.";
        }
        long done = entries - index.path("pending").asLong();
        return done == entries
                ? "Your entries are embedded with " + wanted + ", which takes over when everyone's are."
                : "Embedded %d of %d entries (%d%%) with %s.".formatted(done, entries, 100 * done / entries, wanted);
    }
}
