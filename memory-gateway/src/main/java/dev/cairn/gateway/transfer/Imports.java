package dev.cairn.gateway.transfer;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.Space;
import dev.cairn.core.identity.SpaceRole;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.text.KeyedHash;
import dev.cairn.core.transfer.ExportReader;
import dev.cairn.core.transfer.Header;
import dev.cairn.core.transfer.ItemSink;
import dev.cairn.core.transfer.MarkdownNotes;
import dev.cairn.core.transfer.Refs;
import dev.cairn.gateway.jobs.JobDesk;
import dev.cairn.service.Limits;
import dev.cairn.store.Database;
import dev.cairn.store.audit.AuditLog;
import dev.cairn.store.jobs.Job;
import dev.cairn.store.space.SpaceKeys;
import dev.cairn.store.transfer.ImportJob;
import dev.cairn.store.transfer.ImportStaging;
import dev.cairn.store.transfer.SpaceExport;
import jakarta.inject.Singleton;
import java.io.IOException;
import java.io.InputStream;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Accepts imports. Call it with no transaction open: each chunk is stored by itself, and the job with the last. */
@Singleton
public class Imports {
    /** Every node of the parser's tree needs one of these. */
    private static final String MARKDOWN_MARKS = "\n\r*_`[]<>&\\!#+-.)";

    private final ImportStaging staging;
    private final ItemCleaner cleaner;
    private final SpaceExport export;
    private final SpaceKeys keys;
    private final JobDesk desk;
    private final AuditLog audit;
    private final Database database;
    private final Limits limits;

    Imports(
            ImportStaging staging,
            ItemCleaner cleaner,
            SpaceExport export,
            SpaceKeys keys,
            JobDesk desk,
            AuditLog audit,
            Database database,
            Limits limits) {
        this.staging = staging;
        this.cleaner = cleaner;
        this.export = export;
        this.keys = keys;
        this.desk = desk;
        this.audit = audit;
        this.database = database;
        this.limits = limits;
    }

    /** Runs the acceptance in a transaction, or answers with an earlier one for the same {@code request}. */
    @FunctionalInterface
    interface Acceptance<T> {
        T of(Object request, Supplier<Job> accept);
    }

    /** Whose import it is, and where it goes. */
    private record Target(Caller caller, Space space, boolean dryRun) {}

    @FunctionalInterface
    private interface Reading {
        void into(ItemSink sink) throws IOException;
    }

    public Job acceptNotes(Caller caller, @Nullable String space, Scope scope, String markdown, boolean dryRun) {
        return notes(caller, space, scope, markdown, dryRun, (request, accept) -> database.inTransaction(accept));
    }

    <T> T notes(
            Caller caller,
            @Nullable String space,
            Scope scope,
            String markdown,
            boolean dryRun,
            Acceptance<T> acceptance) {
        Target target = new Target(caller, caller.writable(space, scope), dryRun);
        if (markdown.chars()
                        .filter(character -> MARKDOWN_MARKS.indexOf(character) >= 0)
                        .count()
                > limits.elements()) {
            throw CairnException.tooLarge(
                    "too_many_elements",
                    "Notes may have " + limits.elements()
                            + " line ends and Markdown marks (CAIRN_LIMITS_ELEMENTS); send them in parts.");
        }
        return stage(target, MarkdownNotes.HEADER, sink -> MarkdownNotes.read(markdown, scope, sink), acceptance);
    }

    <T> T lines(Caller caller, @Nullable String space, InputStream body, boolean dryRun, Acceptance<T> acceptance)
            throws IOException {
        Target target = new Target(caller, caller.writable(space), dryRun);
        ExportReader reader = new ExportReader(body, limits.bodyBytes(), limits.jsonDepth(), limits.elements());
        Header header = reader.header();
        return stage(target, header, sink -> reader.items(header, sink), acceptance);
    }

    private <T> T stage(Target target, Header header, Reading reading, Acceptance<T> acceptance) {
        Space space = target.space();
        KeyedHash hash = keys.hash(space.id());
        String origin = HexFormat.of().formatHex(hash.of(Refs.checked(header.origin())));
        Long ownErasures = header.origin().equals(export.header(space.id()).origin()) ? header.erasures() : null;
        long id = staging.open(space.id());
        try {
            Upload upload = new Upload(id, staging, cleaner, hash);
            reading.into(upload);
            upload.flush();
            ImportJob input = new ImportJob(
                    id,
                    upload.chunks(),
                    origin,
                    ownErasures,
                    target.dryRun(),
                    target.caller().isPerson(),
                    space.role().includes(SpaceRole.ADMIN));
            return acceptance.of(List.of(upload.digest(), target.dryRun()), () -> accept(target, input));
        } catch (IOException e) {
            throw brokenOff();
        } finally {
            staging.discardUnlessAccepted(id);
        }
    }

    static CairnException brokenOff() {
        return CairnException.invalid(
                "upload_broke_off", "The upload broke off, and nothing was imported. Send it again.");
    }

    private Job accept(Target target, ImportJob input) {
        Job job = desk.enqueue(
                target.caller(), target.space(), input.work(target.space().id()));
        staging.accept(input.upload(), job);
        if (!input.dryRun()) {
            audit.record(target.space().id(), target.caller().userId(), "import.accepted", job.id());
        }
        return job;
    }
}
