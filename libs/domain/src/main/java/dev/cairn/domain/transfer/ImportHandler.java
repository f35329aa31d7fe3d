package dev.cairn.domain.transfer;

import dev.cairn.core.archive.Session;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.text.PageRequest;
import dev.cairn.domain.conversations.SessionIndexer;
import dev.cairn.domain.spi.ImportJobInput;
import dev.cairn.domain.spi.ImportStepContext;
import dev.cairn.domain.spi.ImportedItemRepository;
import dev.cairn.domain.transfer.ImportStagingRepository.Chunk;
import dev.cairn.domain.transfer.ImportStagingRepository.Staged;
import dev.cairn.domain.transfer.notes.NotesImporter;
import dev.cairn.formats.export.ImportReport;
import dev.cairn.formats.export.SkippedItem;
import dev.cairn.store.archive.SessionRepository;
import dev.cairn.store.jobs.Job;
import dev.cairn.store.jobs.JobHandler;
import dev.cairn.store.jobs.NextStep;
import dev.cairn.store.jobs.Stage;
import dev.cairn.store.space.ScopeRepository;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Applies an uploaded import one chunk (a group of items) at a time, and makes each chunk's turns searchable before the
 * next. Other users' jobs can run between the steps. It distils no memories from the turns, since that costs LLM tokens
 * and is the user's choice.
 */
@Singleton
class ImportHandler implements JobHandler {
    private static final int BATCH_TURNS = 64;
    private static final int BATCH_BYTES = 256 << 10;

    private final ImportStagingRepository staging;
    private final ImportedItemRepository marks;
    private final ScopeRepository scopes;
    private final ExportService export;
    private final SessionRepository sessions;
    private final SessionIndexer indexer;
    private final NotesImporter notes;
    private final ItemTransferRegistry transfers;

    ImportHandler(
            ImportStagingRepository staging,
            ImportedItemRepository marks,
            ScopeRepository scopes,
            ExportService export,
            SessionRepository sessions,
            SessionIndexer indexer,
            NotesImporter notes,
            ItemTransferRegistry transfers) {
        this.staging = staging;
        this.marks = marks;
        this.scopes = scopes;
        this.export = export;
        this.sessions = sessions;
        this.indexer = indexer;
        this.notes = notes;
        this.transfers = transfers;
    }

    @Override
    public Stage stage() {
        return Stage.IMPORTING;
    }

    @Override
    public Effect prepare(Job job) {
        ImportJobInput input = job.input(ImportJobInput.class);
        ImportReport report = job.result(ImportReport.class).orElse(ImportReport.empty(input.dryRun()));
        ImportStagingRepository.Progress progress = staging.progress(input.upload());
        if (!progress.unindexed().isEmpty()) {
            return index(job, input, progress.unindexed());
        }
        int next = progress.applied() + 1;
        if (next > input.chunks()) {
            return () -> NextStep.succeed(report.withSkips(
                    staging.skipped(input.upload()),
                    staging.skips(job, PageRequest.FIRST).items()));
        }
        Chunk chunk = staging.chunk(input.upload(), next)
                .orElseThrow(
                        () -> CairnException.conflict(
                                "import_erased",
                                "An erasure took the rest of this import while it waited. Import the file again if you still want it."));
        long erasures = Objects.requireNonNull(export.header(job.spaceId()).erasures());
        ImportStepContext step = new ImportStepContext(job, marks, scopes, erasures);
        if (chunk.notes() != null) {
            return notes.prepare(chunk.notes(), step, job.result(ImportReport.class));
        }
        List<Staged> items = chunk.items();
        items.stream()
                .map(Staged::item)
                .collect(Collectors.groupingBy(item -> transfers.of(item.getClass())))
                .forEach((transfer, ofOneType) -> transfer.prepare(ofOneType, step));
        return () -> {
            ImportReport after = apply(items, step, input, report);
            staging.setUnindexed(input.upload(), step.grownSessions());
            staging.markApplied(input.upload(), next);
            return NextStep.again(after);
        };
    }

    private ImportReport apply(List<Staged> items, ImportStepContext step, ImportJobInput input, ImportReport before) {
        Map<String, Long> added = new TreeMap<>(before.added());
        Map<String, Long> updated = new TreeMap<>(before.updated());
        Map<String, Long> unchanged = new TreeMap<>(before.unchanged());
        List<SkippedItem> skips = new ArrayList<>();
        for (Staged staged : items) {
            String type = staged.item().type();
            try {
                Map<String, Long> counts =
                        switch (transfers.of(staged.item().getClass()).apply(staged.item(), step)) {
                            case ADDED -> added;
                            case UPDATED -> updated;
                            case UNCHANGED -> unchanged;
                        };
                counts.merge(type, 1L, Long::sum);
                step.takePartsLeftOut().forEach(part -> skips.add(SkippedItem.of(staged.line(), type, part)));
            } catch (CairnException refusal) {
                if (refusal.kind() == CairnException.Kind.UNAVAILABLE) {
                    throw refusal;
                }
                step.takePartsLeftOut();
                skips.add(SkippedItem.of(staged.line(), type, refusal));
            }
        }
        staging.skip(input.upload(), skips);
        long forReview = before.queuedForReview() + step.queuedForReview();
        return new ImportReport(input.dryRun(), added, updated, unchanged, List.of(), forReview, 0, List.of());
    }

    private Effect index(Job job, ImportJobInput input, List<Long> sessionIds) {
        Visibility space = Visibility.ofSpace(job.spaceId());
        List<Long> left = new ArrayList<>();
        List<Runnable> writes = new ArrayList<>();
        int room = BATCH_TURNS;
        for (Session session : sessions.find(space, sessionIds).values()) {
            int through = session.indexedThrough();
            int lastLine = Math.min(session.turnCount(), through + room);
            if (lastLine > through) {
                SessionIndexer.Batch batch = indexer.prepare(session, lastLine, BATCH_BYTES, input.deferVectors());
                room -= batch.through() - through;
                through = batch.through();
                writes.add(batch.write());
            }
            if (through < session.turnCount()) {
                left.add(session.id());
            }
        }
        return () -> {
            writes.forEach(Runnable::run);
            staging.setUnindexed(input.upload(), left);
            return NextStep.again(null);
        };
    }
}
