package dev.cairn.domain.transfer;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.Space;
import dev.cairn.core.identity.SpaceRole;
import dev.cairn.core.memory.Claim;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.text.KeyedHash;
import dev.cairn.core.text.Page;
import dev.cairn.core.text.PageRequest;
import dev.cairn.domain.jobs.JobService;
import dev.cairn.domain.memories.MemoryRequestParser;
import dev.cairn.domain.spi.ImportJobInput;
import dev.cairn.domain.transfer.notes.MarkdownNotesParser;
import dev.cairn.formats.export.ExportHeader;
import dev.cairn.formats.export.ExportReader;
import dev.cairn.formats.export.ItemRefs;
import dev.cairn.formats.export.Note;
import dev.cairn.formats.export.NotesFile;
import dev.cairn.formats.export.SkippedItem;
import dev.cairn.store.Database;
import dev.cairn.store.RequestLimits;
import dev.cairn.store.audit.AuditLog;
import dev.cairn.store.jobs.Job;
import dev.cairn.store.space.SpaceHashKeyRepository;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Stores files that are uploaded for import, and queues their jobs. Call it with no transaction open, because it
 * commits each file in several chunks.
 */
@Singleton
public class ImportService {
    /** The characters that can start a Markdown node. Limiting how many a file has limits the parser's memory use. */
    private static final String MARKDOWN_MARKS = "\n\r*_`[]<>&\\!#+-.)";

    private static final ExportHeader NOTES = ExportHeader.of("notes");

    private final ImportStagingRepository staging;
    private final MemoryRequestParser drafts;
    private final ItemTransferRegistry transfers;
    private final ExportService export;
    private final SpaceHashKeyRepository keys;
    private final JobService jobService;
    private final AuditLog audit;
    private final Database database;
    private final RequestLimits limits;

    ImportService(
            ImportStagingRepository staging,
            MemoryRequestParser drafts,
            ItemTransferRegistry transfers,
            ExportService export,
            SpaceHashKeyRepository keys,
            JobService jobService,
            AuditLog audit,
            Database database,
            RequestLimits limits) {
        this.staging = staging;
        this.drafts = drafts;
        this.transfers = transfers;
        this.export = export;
        this.keys = keys;
        this.jobService = jobService;
        this.audit = audit;
        this.database = database;
        this.limits = limits;
    }

    /**
     * Lets the caller decide how the import's job is queued. It must run {@code accept} in a transaction, or else
     * return its earlier result for a repeated upload. {@code request} is equal for two uploads of the same content.
     */
    @FunctionalInterface
    public interface Acceptance<T> {
        T of(Object request, Supplier<Job> accept);
    }

    /**
     * A Markdown file of notes, such as CLAUDE.md, as it was sent.
     *
     * @param path the file's path, which identifies it within its scope
     * @param name the file's name, which other files may share
     * @param after the import job of the previous file, when several files are imported together
     */
    public record Notes(
            Scope scope,
            String markdown,
            @Nullable String path,
            @Nullable String name,
            @Nullable Job after) {}

    /** The caller, the destination space and the options of an import. */
    private record Target(
            Caller caller,
            Space space,
            boolean dryRun,
            @Nullable Long batch,
            boolean deferVectors) {}

    @FunctionalInterface
    private interface Reading {
        void into(UploadStager upload) throws IOException;
    }

    public Job acceptNotes(Caller caller, @Nullable String space, Notes notes, boolean dryRun) {
        return notes(caller, space, notes, dryRun, (request, accept) -> database.inTransaction(accept));
    }

    public <T> T notes(
            Caller caller, @Nullable String spaceName, Notes notes, boolean dryRun, Acceptance<T> acceptance) {
        Space space = caller.writable(spaceName, notes.scope());
        Target target = new Target(caller, space, dryRun, batch(notes.after(), space, dryRun), false);
        String markdown = notes.markdown();
        if (markdown.chars()
                        .filter(character -> MARKDOWN_MARKS.indexOf(character) >= 0)
                        .count()
                > limits.elements()) {
            throw CairnException.tooLarge(
                    "too_many_elements",
                    "Notes may have " + limits.elements()
                            + " line ends and Markdown marks (CAIRN_LIMITS_ELEMENTS); send them in parts.");
        }
        MarkdownNotesParser.Read read = MarkdownNotesParser.read(markdown, notes.scope());
        String path = hashed(space, notes.path());
        String name = hashed(space, notes.name());
        Reading reading = upload -> {
            read.skips().forEach(upload::skip);
            upload.take(new NotesFile(notes.scope(), path, name, redacted(read.notes(), upload)));
        };
        return stage(target, NOTES, reading, acceptance);
    }

    private List<Note> redacted(List<Note> notes, UploadStager upload) {
        List<Note> redacted = new ArrayList<>();
        for (Note note : notes) {
            try {
                redacted.add(
                        note.redacted(text -> drafts.checked(Claim.of(text)).content()));
            } catch (CairnException refusal) {
                upload.skip(SkippedItem.of(note.line(), "memory", refusal));
            }
        }
        return redacted;
    }

    private @Nullable String hashed(Space space, @Nullable String name) {
        return name == null
                ? null
                : HexFormat.of().formatHex(keys.hash(space.id()).of("notes file", name));
    }

    private static @Nullable Long batch(@Nullable Job after, Space space, boolean dryRun) {
        if (after == null) {
            return null;
        }
        if (!after.kind().equals("import")
                || after.spaceId() != space.id()
                || after.input(ImportJobInput.class).dryRun() != dryRun) {
            throw CairnException.invalid(
                    "invalid_after", "after must be the job of an import into this space, with the same dry_run.");
        }
        return after.input(ImportJobInput.class).firstUpload();
    }

    /**
     * Stores an upload of JSON Lines, and queues its import. With {@code deferVectors}, the job of a large import ends
     * as soon as keyword search can find the imported turns. Their vectors are filled in later.
     */
    public <T> T lines(
            Caller caller,
            @Nullable String space,
            InputStream body,
            boolean dryRun,
            boolean deferVectors,
            Acceptance<T> acceptance)
            throws IOException {
        Target target = new Target(caller, caller.writable(space), dryRun, null, deferVectors);
        ExportReader reader = new ExportReader(body, limits.bodyBytes(), limits.jsonDepth(), limits.elements());
        ExportHeader header = reader.header();
        return stage(target, header, sink -> reader.items(header, sink), acceptance);
    }

    private <T> T stage(Target target, ExportHeader header, Reading reading, Acceptance<T> acceptance) {
        Space space = target.space();
        KeyedHash hash = keys.hash(space.id());
        String origin = HexFormat.of().formatHex(hash.of(ItemRefs.checked(header.origin())));
        Long ownErasures = header.origin().equals(export.header(space.id()).origin()) ? header.erasures() : null;
        long id = staging.open(space.id());
        try {
            UploadStager upload = new UploadStager(id, staging, transfers, hash);
            reading.into(upload);
            upload.flush();
            ImportJobInput input = new ImportJobInput(
                    id,
                    upload.chunks(),
                    origin,
                    ownErasures,
                    target.dryRun(),
                    target.caller().isPerson(),
                    space.role().includes(SpaceRole.ADMIN),
                    header.exportedAt() != null,
                    target.batch(),
                    target.deferVectors() && !target.dryRun() && upload.isLarge());
            return acceptance.of(List.of(upload.digest(), target.dryRun()), () -> accept(target, input));
        } catch (IOException e) {
            throw brokenOff();
        } finally {
            staging.discardUnlessAccepted(id);
        }
    }

    public static CairnException brokenOff() {
        return CairnException.invalid(
                "upload_broke_off", "The upload broke off, and nothing was imported. Send it again.");
    }

    private Job accept(Target target, ImportJobInput input) {
        Job job = jobService.enqueue(
                target.caller(), target.space(), input.work(target.space().id()));
        staging.accept(input.upload(), job);
        if (!input.dryRun()) {
            audit.record(target.space().id(), target.caller().userId(), "import.accepted", job.id());
        }
        return job;
    }

    /** Lists the items that an import skipped. */
    public Page<SkippedItem> skipped(Caller caller, String jobId, PageRequest page) {
        return staging.skips(jobService.find(caller, jobId), page);
    }
}
