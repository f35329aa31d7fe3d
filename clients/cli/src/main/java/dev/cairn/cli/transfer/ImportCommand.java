package dev.cairn.cli.transfer;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.cairn.cli.command.ApiCommand;
import dev.cairn.cli.command.CountFormatter;
import dev.cairn.cli.command.ExitCode;
import dev.cairn.cli.command.TextInput;
import dev.cairn.cli.command.TextTable;
import dev.cairn.cli.command.WaitOption;
import dev.cairn.cli.http.Api;
import dev.cairn.cli.http.JobReply;
import dev.cairn.cli.http.StreamedUpload;
import dev.cairn.cli.transfer.ImportWriter.Skipped;
import dev.cairn.cli.workspace.ScopeResolver;
import dev.cairn.cli.workspace.Workspace;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.json.Json;
import dev.cairn.core.scope.Scope;
import java.io.File;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "import",
        description = "Import a Cairn export, agent-memory's data, EvolvMem's memory.db, or notes such as CLAUDE.md.")
public final class ImportCommand extends ApiCommand {
    private static final String LINES = "application/x-ndjson";
    private static final int BUFFER_CHARS = 1 << 16;

    /** Items skipped with these codes are no loss: they have no content, or were already deleted in the source. */
    private static final Set<String> NO_LOSS =
            Set.of("front_matter", "comment", "include", "empty_section", "empty_conversation", "deleted", "retired");

    @Parameters(arity = "1..*", paramLabel = "PATH", description = "A file or data folder; - is standard input.")
    List<String> paths;

    @Option(
            names = "--scope",
            description = "For notes. Default: that of the repository that holds the file, else global.")
    @Nullable
    String scope;

    @Option(names = "--space", description = "A team space to write to.")
    @Nullable
    String space;

    @Option(names = "--dry-run", description = "Report what would happen, and change nothing.")
    boolean dryRun;

    @Mixin
    WaitOption waiting;

    /**
     * The job that imported the previous notes file (Markdown such as CLAUDE.md) in this run. The next notes file is
     * sent with this job's id, so that the server treats the files as one import.
     */
    private @Nullable JobReply lastNotes;

    /**
     * An upload that the server has accepted. {@code names} maps a line number of the upload to the file or row that it
     * came from, for reports. {@code skipped} lists the items that were left out before sending.
     */
    private record AcceptedUpload(String label, JobReply job, IntFunction<String> names, List<Skipped> skipped) {}

    @Override
    protected ExitCode run(Api api) {
        ExitCode exit = ExitCode.OK;
        for (ImportSource source : paths.stream().map(ImportSource::of).toList()) {
            AcceptedUpload sent = send(api, source);
            JobReply job = api.follow(sent.job(), Instant.now().plus(waiting.limit()));
            boolean whole = report(api, sent, job);
            exit = job.failed() || !whole ? ExitCode.FAILED : exit;
        }
        return exit;
    }

    private AcceptedUpload send(Api api, ImportSource source) {
        try {
            return switch (source.format()) {
                case AGENT_MEMORY ->
                    convert(api, source, AgentMemoryFolderReader.ORIGIN, AgentMemoryFolderReader::read);
                case EVOLVMEM -> convert(api, source, EvolvMemDatabaseReader.ORIGIN, EvolvMemDatabaseReader::read);
                case CAIRN, NOTES -> sendText(api, source);
            };
        } catch (UncheckedIOException e) {
            throw CairnException.unavailable(
                    "upload_broke_off", e.getMessage() + " Nothing of " + source.path() + " was imported.");
        }
    }

    private AcceptedUpload convert(Api api, ImportSource source, String origin, BiConsumer<Path, ImportWriter> reader) {
        if (scope != null) {
            throw CairnException.invalid(
                    "invalid_scope", "--scope is for notes; what " + source.path() + " holds names its own scopes.");
        }
        try (StreamedUpload upload = api.upload(path(null), LINES)) {
            ImportWriter conversion = new ImportWriter(origin, upload::write);
            reader.accept(Path.of(source.path()), conversion);
            conversion.end();
            return new AcceptedUpload(source.path(), upload.finish(), conversion::nameOf, conversion.skipped());
        }
    }

    private AcceptedUpload sendText(Api api, ImportSource source) {
        TextInput input = new TextInput(source.path());
        return input.read(text -> {
            boolean notes = source.format() == ImportSource.Format.NOTES && !ImportSource.isJson(text);
            Optional<Workspace> project = notes ? projectOf(input) : Optional.empty();
            ScopeResolver scopes = ScopeResolver.of(api);
            Scope own = Scope.orGlobal(project.map(Workspace::project)
                    .map(name -> dryRun ? scopes.preview(name) : scopes.scope(name))
                    .orElse(null));
            String target = notes && scope == null ? own.name() : scope;
            String path = path(target) + (notes ? notesQuery(input, project, own, Scope.orGlobal(target)) : "");
            try (StreamedUpload upload = api.upload(path, notes ? "text/markdown" : LINES)) {
                char[] buffer = new char[BUFFER_CHARS];
                for (int length = text.read(buffer); length >= 0; length = text.read(buffer)) {
                    upload.write(new String(buffer, 0, length));
                }
                JobReply job = upload.finish();
                lastNotes = notes ? job : lastNotes;
                return new AcceptedUpload(
                        input.label() + (notes ? " into " + target : ""),
                        job,
                        line -> input.label() + (line == 0 ? "" : ":" + line),
                        List.of());
            }
        });
    }

    /**
     * Finds the project that contains a notes file. Notes outside any repository, as in a host's own folder, have none.
     */
    private static Optional<Workspace> projectOf(TextInput input) {
        if (input.equals(TextInput.STANDARD)) {
            return Optional.empty();
        }
        return Optional.of(Workspace.of(Objects.requireNonNull(absolute(input).getParent())))
                .filter(workspace -> Stream.of(".git", ".cairn.toml")
                        .anyMatch(name -> Files.exists(workspace.root().resolve(name))));
    }

    /**
     * Builds the query parameters for a notes file. {@code after} names the previous notes file's job. {@code file}
     * identifies this file, and is left out for a pipe. In a project it is the path from the project's root, so that
     * every clone gives the same value. It is prefixed with the project's scope ({@code own}) if the notes go to
     * another scope ({@code target}).
     */
    private String notesQuery(TextInput input, Optional<Workspace> project, Scope own, Scope target) {
        String after = lastNotes == null ? "" : "&after=" + lastNotes.id();
        if (input.equals(TextInput.STANDARD)
                || !Files.isRegularFile(absolute(input))
                || absolute(input).startsWith("/dev")) {
            return after;
        }
        String file = project.filter(workspace -> !own.isGlobal())
                .map(workspace -> (own.equals(target) ? "" : own.name() + "/")
                        + workspace.root().relativize(absolute(input)))
                .orElse(absolute(input).toString());
        return after + "&file=" + Api.escape(file.replace(File.separatorChar, '/'));
    }

    private static Path absolute(TextInput input) {
        return Path.of(input.name()).toAbsolutePath().normalize();
    }

    private String path(@Nullable String target) {
        return "/import?defer_vectors=true&dry_run=" + dryRun + Api.parameter("space", space)
                + Api.parameter("scope", target);
    }

    /** Prints the import's outcome. Returns false if any of the source's content was left out. */
    private boolean report(Api api, AcceptedUpload sent, JobReply job) {
        List<Skipped> skipped = new ArrayList<>(sent.skipped());
        if (job.finished()) {
            for (JsonNode skip : api.getAll("/import/" + job.id() + "/skipped?limit=1000")) {
                String name = sent.names().apply(skip.path("line").asInt());
                skipped.add(new Skipped(
                        name, skip.path("code").asText(), skip.path("reason").asText()));
            }
        }
        if (job.result() instanceof ObjectNode result) {
            result.put("skipped", skipped.size()).set("skipped_items", Json.tree(skipped));
        }
        List<String> lines = new ArrayList<>();
        lines.add(sent.label() + ": " + (job.succeeded() ? summary(job.result()) : job.progress()));
        skipped.forEach(skip -> lines.add("  skipped " + skip.item() + " [" + skip.code() + "] " + skip.reason()));
        long lost =
                skipped.stream().filter(skip -> !NO_LOSS.contains(skip.code())).count();
        if (lost > 0) {
            lines.add("  Not whole: " + CountFormatter.of(lost, "item") + (dryRun ? " would be" : "") + " left out.");
        }
        print(job.json(), String.join("\n", lines));
        if (!dryRun
                && job.succeeded()
                && job.result().path("added").has("turn")
                && api.get("/index").path("pending").asLong() > 0) {
            note("The words can be found. Search by meaning is catching up; `cairn reindex` follows it.");
        }
        return lost == 0;
    }

    private String summary(JsonNode result) {
        String added = counts(result.path("added"));
        String updated = counts(result.path("updated"));
        String unchanged = counts(result.path("unchanged"));
        String ended = TextTable.joined(result.path("ended"), ", ");
        long held = result.path("queued_for_review").asLong();
        return (dryRun ? "a dry run, which would add " : "added ")
                + (added.isEmpty() ? "nothing" : added)
                + (updated.isEmpty() ? "" : "; new versions or parts of " + updated)
                + (unchanged.isEmpty() ? "" : "; already held " + unchanged)
                + (ended.isEmpty()
                        ? ""
                        : (dryRun ? "; would end" : "; ended") + " what the file has lost (memory " + ended + ")")
                + "; " + result.path("skipped").asLong() + " skipped."
                + (held == 0 ? "" : " " + held + " for `cairn review`.");
    }

    private static String counts(JsonNode byType) {
        return byType.propertyStream()
                .map(count -> CountFormatter.of(
                        count.getValue().asLong(), count.getKey().replace('_', ' ')))
                .collect(Collectors.joining(", "));
    }
}
