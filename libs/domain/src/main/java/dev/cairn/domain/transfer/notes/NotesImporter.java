package dev.cairn.domain.transfer.notes;

import dev.cairn.core.memory.Claim;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.scope.ScopeRef;
import dev.cairn.domain.spi.ImportStepContext;
import dev.cairn.domain.transfer.ImportStagingRepository;
import dev.cairn.domain.transfer.notes.NotesPlan.Write;
import dev.cairn.domain.transfer.notes.PreviousImportFinder.Comparison;
import dev.cairn.domain.transfer.notes.PreviousImportFinder.ImportedNote;
import dev.cairn.formats.export.ImportReport;
import dev.cairn.formats.export.NotesFile;
import dev.cairn.search.index.Embedding;
import dev.cairn.search.index.MemoryIndexer;
import dev.cairn.store.jobs.JobHandler.Effect;
import dev.cairn.store.jobs.NextStep;
import dev.cairn.store.memory.NotesFileRepository;
import dev.cairn.store.memory.NotesFileRepository.Entry;
import dev.cairn.store.space.ScopeRepository;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Updates a scope's memories to match an imported notes file, such as CLAUDE.md. The job runs in steps, and each step
 * makes some of the changes. The job's report comes from the first step, which plans all of them.
 */
@Singleton
public class NotesImporter {
    private static final int STEP_NOTES = 64;

    private final PreviousImportFinder previousImports;
    private final NotesPlanner planner;
    private final NoteWriter writer;
    private final NotesFileRepository files;
    private final ImportStagingRepository staging;
    private final MemoryIndexer indexer;
    private final ScopeRepository scopes;

    NotesImporter(
            PreviousImportFinder previousImports,
            NotesPlanner planner,
            NoteWriter writer,
            NotesFileRepository files,
            ImportStagingRepository staging,
            MemoryIndexer indexer,
            ScopeRepository scopes) {
        this.previousImports = previousImports;
        this.planner = planner;
        this.writer = writer;
        this.files = files;
        this.staging = staging;
        this.indexer = indexer;
        this.scopes = scopes;
    }

    /**
     * Prepares one step of an import. {@code reported} is the report that the first step made, so it is empty in that
     * step.
     */
    public Effect prepare(NotesFile file, ImportStepContext step, Optional<ImportReport> reported) {
        ScopeRef found = step.foundScope(file.scope());
        NotesPlan plan = planner.plan(
                previousImports.compare(file, found, step),
                found,
                step,
                reported.isEmpty() ? Integer.MAX_VALUE : STEP_NOTES);
        List<Write> writes =
                plan.writes().stream().limit(step.dryRun() ? 0 : STEP_NOTES).toList();
        Map<String, Embedding> embeddings = indexer.embed(
                writes.stream().map(write -> Claim.of(write.note().content())).toList());
        return () -> {
            if (reported.isEmpty()) {
                staging.skip(step.upload(), plan.skips());
            }
            if (step.dryRun()) {
                preview(plan, step);
            }
            if (step.dryRun() || apply(file, plan, writes, embeddings, step)) {
                staging.markApplied(step.upload(), 1);
            }
            return NextStep.again(
                    reported.orElseGet(() -> plan.report(file.notes().size(), step.dryRun())));
        };
    }

    /** Carries out a part of the plan, and returns true once nothing is left to do. */
    private boolean apply(
            NotesFile file,
            NotesPlan plan,
            List<Write> writes,
            Map<String, Embedding> embeddings,
            ImportStepContext step) {
        ScopeRef scopeRef = step.scopeRef(file.scope());
        scopes.lock(scopeRef);
        Comparison comparison = plan.comparison();
        long id = files.save(scopeRef, comparison.file(), file);
        step.note("file of", step.upload(), id);
        step.note("file", id, id);
        if (comparison.file() == null) {
            comparison.previous().forEach(old -> files.add(id, old.entry()));
            writer.withdrawNearMissesAmong(
                    comparison.previous().stream().map(ImportedNote::memory).toList());
        }
        plan.links()
                .forEach(link -> files.add(
                        id,
                        new Entry(
                                previousImports.words(scopeRef, link.note()),
                                link.memory().id())));
        for (Write write : writes) {
            Memory memory = write(
                    write,
                    scopeRef,
                    Optional.ofNullable(embeddings.get(write.note().content())),
                    step);
            if (write.replaces() != null) {
                files.remove(id, write.replaces().entry());
            }
            files.add(id, new Entry(previousImports.words(scopeRef, write.note()), memory.id()));
            step.markAgain(
                    memory.id(), ImportStepContext.MEMORY, write.note().refs().get(0));
        }
        if (writes.size() == STEP_NOTES) {
            return false;
        }
        plan.released().forEach(old -> files.remove(id, old.entry()));
        for (ImportedNote old : plan.endings().stream().limit(STEP_NOTES).toList()) {
            writer.end(old.memory(), step.actor());
            files.remove(id, old.entry());
        }
        return plan.endings().size() <= STEP_NOTES;
    }

    private Memory write(Write write, ScopeRef scopeRef, Optional<Embedding> embedding, ImportStepContext step) {
        Memory memory = Optional.ofNullable(write.replaces())
                .flatMap(old -> writer.revise(old.memory(), write.note(), embedding, step.actor()))
                .orElseGet(() -> writer.add(scopeRef, write.note(), embedding, write.candidate(), step.actor()));
        if (write.doubt() != null) {
            writer.ask(memory, write.doubt());
        }
        return write.approved() ? writer.approve(memory, step.actor()) : memory;
    }

    /**
     * Records what this file's dry run would have changed. When several files are imported together, the dry runs of
     * the later files take these changes into account.
     */
    private static void preview(NotesPlan plan, ImportStepContext step) {
        Long file = plan.comparison().file();
        if (file != null) {
            step.note("file", file, file);
        }
        plan.writes().forEach(write -> step.note("added", write.note().refs().get(0), ImportStepContext.NO_ROW));
        plan.links().forEach(link -> step.note("shared", link.memory().id(), ImportStepContext.NO_ROW));
        plan.released()
                .forEach(old -> step.note("released", file + ":" + old.memory().id(), ImportStepContext.NO_ROW));
        Stream.concat(
                        plan.endings().stream(),
                        plan.writes().stream().flatMap(write -> Stream.ofNullable(write.replaces())))
                .forEach(old -> step.note("gone", old.memory().id(), ImportStepContext.NO_ROW));
    }
}
