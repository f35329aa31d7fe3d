package dev.cairn.cli.transfer;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.cairn.cli.command.TextInput;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.review.Review;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.text.Labelled;
import dev.cairn.core.work.ParkedQuestion;
import dev.cairn.formats.export.ConfirmationItem;
import dev.cairn.formats.export.MemoryItem;
import dev.cairn.formats.export.ReviewItem;
import dev.cairn.formats.export.WorkingMemoryItem;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** Reads the data folder of agent-memory, another memory tool, for {@code cairn import}. No file is changed. */
final class AgentMemoryFolderReader {
    static final String ORIGIN = "agent-memory";

    private static final List<String> PARTS = List.of("memory", "raw", "working", "review_queue", "confirmations");
    private static final String META = ".meta.json";
    private static final YAMLMapper YAML = new YAMLMapper();

    private final Path root;
    private final ImportWriter out;
    private final AgentMemoryConversationReader archive;
    private final AgentMemoryEntryConverter entries;

    private AgentMemoryFolderReader(Path root, ImportWriter out) {
        this.root = root;
        this.out = out;
        this.archive = new AgentMemoryConversationReader(out);
        this.entries = new AgentMemoryEntryConverter(archive, out);
    }

    /** A file's front matter, and what follows it. */
    private record Document(SourceRecord fields, String body) {}

    /** Returns this folder or its {@code data} subfolder, whichever contains agent-memory's data. */
    static Optional<Path> find(Path folder) {
        return Stream.of(folder, folder.resolve("data"))
                .filter(candidate -> PARTS.stream().anyMatch(part -> Files.isDirectory(candidate.resolve(part))))
                .findFirst();
    }

    static void read(Path root, ImportWriter out) {
        AgentMemoryFolderReader folder = new AgentMemoryFolderReader(root, out);
        folder.each("raw", ".jsonl", folder::conversation);
        folder.each("memory", ".md", folder::memory);
        folder.each("review_queue", ".yaml", folder::review);
        folder.each("working", ".md", folder::workingMemory);
        folder.each("confirmations", ".yaml", folder::confirmation);
    }

    private void each(String part, String extension, BiConsumer<String, Path> reading) {
        for (Path file : files(root.resolve(part))) {
            String name = root.relativize(file).toString().replace('\\', '/');
            if (name.endsWith(extension)) {
                out.attempt(name, () -> reading.accept(name, file));
            } else if (!name.endsWith(META)
                    && !name.endsWith(".lock")
                    && !file.getFileName().toString().startsWith(".")) {
                out.skip(name, "unknown_file", "Only " + extension + " files are read in " + part + "/.");
            }
        }
    }

    private static List<Path> files(Path folder) {
        if (!Files.isDirectory(folder)) {
            return List.of();
        }
        try (Stream<Path> all = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
            return all.filter(Files::isRegularFile).sorted().toList();
        } catch (IOException | UncheckedIOException e) {
            throw CairnException.invalid("unreadable_input", "Cannot list " + folder + ": " + e.getMessage());
        }
    }

    private void conversation(String name, Path file) {
        Path metaFile = file.resolveSibling(stem(file) + META);
        SourceRecord meta = Files.exists(metaFile)
                ? SourceRecord.ofJson(metaFile.getFileName().toString(), text(metaFile))
                : new SourceRecord(MissingNode.getInstance());
        if (Files.exists(metaFile) && !meta.json().isObject()) {
            // Fail on a damaged metadata file. Ignoring it would put a project's conversation in the global scope.
            throw CairnException.invalid(
                    "invalid_json", metaFile.getFileName() + " must hold a JSON object. Mend or delete it.");
        }
        String source = Objects.requireNonNull(file.getParent()).getFileName().toString();
        archive.read(
                name,
                file,
                Scope.orGlobal(meta.optional("scope")),
                source,
                stem(file),
                meta.timeOr("date", modified(file)));
    }

    private void memory(String name, Path file) {
        Document document = document(file);
        String folder = Objects.requireNonNull(file.getParent()).getFileName().toString();
        out.add(
                name,
                entries.stored(
                        name,
                        document.fields(),
                        document.body(),
                        scope(document.fields(), folder),
                        stem(file),
                        modified(file)));
    }

    private void review(String name, Path file) {
        SourceRecord item = yaml(text(file));
        if (!item.json().path("entry").isObject()) {
            throw CairnException.invalid(
                    "raw_record", "This review item holds no valid entry, so it could only be discarded.");
        }
        Instant queuedAt = item.timeOr("queued_at", modified(file));
        MemoryItem candidate = entries.queued(name, new SourceRecord(item.json().path("entry")), queuedAt);
        out.add(name, candidate);
        out.add(
                name,
                new ReviewItem(
                        candidate.ref(),
                        null,
                        false,
                        false,
                        "imported",
                        item.textOr("reason", "It was waiting for review in agent-memory."),
                        Review.Status.PENDING,
                        queuedAt,
                        null,
                        null,
                        null));
    }

    private void workingMemory(String name, Path file) {
        SourceRecord state = document(file).fields();
        out.add(
                name,
                new WorkingMemoryItem(
                        scope(state, stem(file)),
                        null,
                        state.json(),
                        (int) state.number("turn_watermark", 0),
                        state.timeOr("updated_at", modified(file))));
    }

    private void confirmation(String name, Path file) {
        SourceRecord item = yaml(text(file));
        Instant queuedAt = item.timeOr("queued_at", modified(file));
        ParkedQuestion.Answer answer = item.optional("decision") == null
                ? null
                : new ParkedQuestion.Answer(
                        Labelled.parse(ParkedQuestion.Choice.class, "decision", item.text("decision")),
                        item.optional("reply"),
                        false,
                        item.timeOr("resolved_at", queuedAt));
        JsonNode restatement =
                item.json().hasNonNull("restatement") ? item.json().get("restatement") : null;
        out.add(
                name,
                new ConfirmationItem(
                        Scope.orGlobal(item.optional("scope")),
                        new ParkedQuestion.Question(item.optional("task"), item.text("message"), restatement),
                        queuedAt,
                        answer));
    }

    private static Scope scope(SourceRecord fields, String fileName) {
        return new Scope(fields.textOr("scope", fileName.replaceFirst("__", ":")));
    }

    private static Document document(Path file) {
        List<String> all = text(file).lines().toList();
        List<String> lines = all.stream().dropWhile(String::isBlank).toList();
        List<String> bare = lines.stream().map(String::stripTrailing).toList();
        int end = bare.isEmpty() || !bare.get(0).strip().equals("---")
                ? 0
                : bare.subList(1, bare.size()).indexOf("---") + 1;
        if (end == 0) {
            throw CairnException.invalid("no_front_matter", "The file must start with YAML between two lines of ---.");
        }
        // Blank lines are put in front, so that an error's line number counts from the start of the file.
        String skipped = "\n".repeat(all.size() - lines.size() + 1);
        return new Document(
                yaml(skipped + String.join("\n", lines.subList(1, end))),
                String.join("\n", lines.subList(end + 1, lines.size())).strip());
    }

    private static SourceRecord yaml(String text) {
        try {
            JsonNode fields = YAML.readTree(text);
            if (!fields.isObject()) {
                throw CairnException.invalid("invalid_yaml", "Its YAML must be names and values.");
            }
            return new SourceRecord(fields);
        } catch (JsonProcessingException e) {
            throw CairnException.invalid(
                    "invalid_yaml",
                    "Its YAML cannot be read"
                            + (e.getLocation() == null
                                    ? "."
                                    : " near line " + e.getLocation().getLineNr() + "."));
        }
    }

    private static String text(Path file) {
        return new TextInput(file.toString()).readAll();
    }

    private static String stem(Path file) {
        String name = file.getFileName().toString();
        return name.substring(0, name.lastIndexOf('.'));
    }

    private static Instant modified(Path file) {
        return Instant.ofEpochMilli(file.toFile().lastModified());
    }
}
