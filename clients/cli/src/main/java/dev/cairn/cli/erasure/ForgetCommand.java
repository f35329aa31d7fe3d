package dev.cairn.cli.erasure;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.cli.command.ApiCommand;
import dev.cairn.cli.command.ExitCode;
import dev.cairn.cli.command.TextInput;
import dev.cairn.cli.command.WaitOption;
import dev.cairn.cli.http.Api;
import dev.cairn.cli.http.JobReply;
import dev.cairn.core.error.CairnException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "forget", description = "Erase something for good, and get a receipt.")
public final class ForgetCommand extends ApiCommand {
    @Parameters(
            arity = "0..*",
            paramLabel = "WORDS",
            description =
                    "One exact phrase. - reads phrases from standard input, one a line, which keeps them out of the shell's history.")
    List<String> words = List.of();

    @Option(names = "--phrase", paramLabel = "TEXT", description = "A further phrase; may be repeated.")
    List<String> phrases = new ArrayList<>();

    @Option(
            names = {"--memory", "--id"},
            paramLabel = "ID",
            description = "A memory's id or key; may be repeated.")
    List<String> memories = new ArrayList<>();

    @Option(names = "--session", paramLabel = "ID", description = "A whole conversation; may be repeated.")
    List<String> sessions = new ArrayList<>();

    @Option(names = "--source", description = "The conversation's source, if several have its id.")
    @Nullable
    String source;

    @Option(
            names = {"-y", "--yes"},
            description = "Erase a wide match without asking.")
    boolean yes;

    @Option(
            names = {"--about", "--description"},
            paramLabel = "TEXT",
            description = "Describe it, if you do not know the words.")
    @Nullable
    String description;

    @Option(names = "--candidate", split = ",", paramLabel = "ID", description = "A candidate that a receipt listed.")
    List<String> candidates = new ArrayList<>();

    @Option(names = "--scope", description = "Only this scope. Default: all.")
    @Nullable
    String scope;

    @Option(
            names = "--space",
            description = "Only this space, with teammates' words. Default: your own words in every space.")
    @Nullable
    String space;

    @Option(
            names = "--everything",
            description = "All that --scope holds, such as an end user. It needs --yes or --dry-run.")
    boolean everything;

    @Option(names = "--dry-run", description = "Show what would go, and erase nothing.")
    boolean dryRun;

    @Option(names = "--pending", description = "List the requests to forget that wait for you.")
    boolean pending;

    @Option(names = "--confirm", paramLabel = "ID", description = "Erase what such a request shows.")
    @Nullable
    Long confirm;

    @Option(names = "--decline", paramLabel = "ID", description = "Drop such a request, and show again what it hides.")
    @Nullable
    Long decline;

    @Option(
            names = "--compact",
            description =
                    "Clear erased bytes out of PostgreSQL's files, alone or after erasing. For an admin; each table is locked while it is written again.")
    boolean compact;

    @Mixin
    WaitOption waiting;

    record Request(
            @Nullable String scope,
            @Nullable String space,
            List<String> phrases,
            List<String> memoryIds,
            List<String> sessionIds,
            @Nullable String source,
            List<String> candidateIds,
            @Nullable String description,
            @Nullable Boolean everything,
            boolean dryRun) {}

    @Override
    protected ExitCode run(Api api) {
        boolean erases = everything
                || description != null
                || Stream.of(words, phrases, memories, sessions, candidates).anyMatch(list -> !list.isEmpty());
        requireOneAction(erases);
        if (pending) {
            JsonNode page = api.get("/forget-requests?" + Api.parameter("space", space));
            return print(page, ErasureReceiptFormatter.pending(page.path("items")));
        }
        if (decline != null) {
            api.delete("/forget-requests/" + decline);
            return print(Map.of("declined", decline), "Declined request " + decline + ". Whatever it hid is back.");
        }
        if (confirm != null) {
            return report(api, submit(api, "/forget-requests/" + confirm + "/confirmation", Map.of()));
        }
        if (erases) {
            Request request = new Request(
                    scope,
                    space,
                    allPhrases(),
                    memories,
                    sessions,
                    source,
                    candidates,
                    description,
                    everything ? true : null,
                    dryRun);
            JobReply job = submit(api, yes ? "/erasures" : "/erasures?ask_if_wide=true", request);
            boolean asks = !dryRun
                    && job.result().path("dry_run").asBoolean()
                    && !job.result().has("forget_request_id");
            return asks ? ask(api, job) : report(api, job);
        }
        JobReply job = compaction(api);
        print(job.json(), ErasureReceiptFormatter.compaction(job));
        return compacted(job);
    }

    private void requireOneAction(boolean erases) {
        long actions = Stream.of(erases, pending, confirm != null, decline != null)
                .filter(given -> given)
                .count();
        if (actions > 1 || (actions == 0 && !compact)) {
            throw CairnException.invalid(
                    "invalid_arguments",
                    "Give one of: what to erase (such as cairn forget \"Blue Heron\"), --pending, --confirm ID, --decline ID, or --compact alone.");
        }
        if (everything && !yes && !dryRun) {
            throw CairnException.invalid(
                    "invalid_arguments", "--everything cannot be undone. Count it with --dry-run, or add --yes.");
        }
        if ((dryRun && (!erases || compact)) || (compact && (pending || decline != null))) {
            throw CairnException.invalid(
                    "invalid_arguments",
                    "--dry-run needs something to erase, and --compact goes only with a real erasure.");
        }
    }

    private List<String> allPhrases() {
        Stream<String> given = words.equals(List.of("-"))
                ? TextInput.STANDARD.readAll().lines().filter(line -> !line.isBlank())
                : words.isEmpty() ? Stream.empty() : Stream.of(String.join(" ", words));
        return Stream.concat(given, phrases.stream()).toList();
    }

    /**
     * Starts an erasure job and waits for it. A job that succeeded is fetched again from {@code /erasures}, because
     * only that route includes the matched texts in the erasure's report.
     */
    private JobReply submit(Api api, String path, Object body) {
        JobReply job = api.submit(path, body, waiting.limit());
        return job.succeeded() ? new JobReply(api.get("/erasures/" + job.id())) : job;
    }

    private ExitCode ask(Api api, JobReply preview) {
        if (hasTerminal()) {
            note(ErasureReceiptFormatter.of(preview.result()));
            if (agrees("Erase all of this for good?")) {
                return report(api, submit(api, "/erasures/" + preview.id() + "/confirmation", Map.of()));
            }
        } else {
            print(preview.json(), ErasureReceiptFormatter.of(preview.result()));
        }
        note("Nothing was erased. This is a wide match: confirm it at a terminal, or add --yes.");
        return ExitCode.FAILED;
    }

    /** Whether the erasure is complete. Matches left in other spaces count against it, unless --space was given. */
    private boolean isComplete(JsonNode receipt) {
        return receipt.path("verified").asBoolean()
                && (space != null || receipt.path("elsewhere").isEmpty());
    }

    /**
     * Prints the erasure's receipt (its report of what was erased). Then, if {@code --compact} was given and the
     * erasure is complete, it has the database's files rewritten. Printing comes first, so that the user has the
     * receipt even if that second step is refused.
     */
    private ExitCode report(Api api, JobReply job) {
        print(job.json(), job.succeeded() ? ErasureReceiptFormatter.of(job.result()) : job.progress());
        if (!job.finished() && compact) {
            note("Not compacted, since the erasure has not ended. Run cairn forget --compact when it has.");
        }
        if (job.failed()) {
            return ExitCode.FAILED;
        }
        if (!dryRun && !isComplete(job.result())) {
            String why = !job.finished()
                    ? "the erasure has not ended yet"
                    : job.result().has("forget_request_id")
                            ? "a person must confirm it"
                            : ErasureReceiptFormatter.shortfall(job.result());
            note("Not complete, so the exit code is 1: " + why + ".");
            return ExitCode.FAILED;
        }
        if (!compact) {
            return ExitCode.OK;
        }
        JobReply compaction = compaction(api);
        note(ErasureReceiptFormatter.compaction(compaction));
        return compacted(compaction);
    }

    private JobReply compaction(Api api) {
        return api.submit("/compactions", Map.of(), waiting.limit());
    }

    private static ExitCode compacted(JobReply job) {
        return job.failed() || !job.result().path("complete").asBoolean(true) ? ExitCode.FAILED : ExitCode.OK;
    }
}
