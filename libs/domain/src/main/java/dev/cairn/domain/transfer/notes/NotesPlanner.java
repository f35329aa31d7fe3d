package dev.cairn.domain.transfer.notes;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.memory.Claim;
import dev.cairn.core.memory.Confidence;
import dev.cairn.core.memory.Kind;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.core.memory.MemoryStatus;
import dev.cairn.core.review.ReviewReason;
import dev.cairn.core.scope.ScopeRef;
import dev.cairn.domain.memories.SimilarMemoryFinder;
import dev.cairn.domain.screening.AdmissionRules;
import dev.cairn.domain.screening.GateDecision;
import dev.cairn.domain.screening.GateVerdict;
import dev.cairn.domain.screening.IgnoreWordMatcher;
import dev.cairn.domain.screening.ScreeningService;
import dev.cairn.domain.spi.ImportStepContext;
import dev.cairn.domain.transfer.notes.NotesPlan.Link;
import dev.cairn.domain.transfer.notes.NotesPlan.Write;
import dev.cairn.domain.transfer.notes.PreviousImportFinder.Comparison;
import dev.cairn.domain.transfer.notes.PreviousImportFinder.ImportedNote;
import dev.cairn.formats.export.Note;
import dev.cairn.formats.export.SkippedItem;
import dev.cairn.store.memory.MemoryRepository;
import dev.cairn.store.memory.NotesFileRepository;
import jakarta.inject.Singleton;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Plans the import of a notes file, such as CLAUDE.md: which memories to add, change or end. It writes nothing. */
@Singleton
class NotesPlanner {
    private final ScreeningService screeningService;
    private final SimilarMemoryFinder similarMemoryFinder;
    private final MemoryRepository memories;
    private final NotesFileRepository files;

    NotesPlanner(
            ScreeningService screeningService,
            SimilarMemoryFinder similarMemoryFinder,
            MemoryRepository memories,
            NotesFileRepository files) {
        this.screeningService = screeningService;
        this.similarMemoryFinder = similarMemoryFinder;
        this.memories = memories;
        this.files = files;
    }

    /**
     * Plans the import. It stops once it has planned {@code maxWrites} writes, and then leaves the notes that were
     * removed from the file for a later call.
     */
    NotesPlan plan(Comparison comparison, ScopeRef scopeRef, ImportStepContext step, int maxWrites) {
        NotesPlan plan = NotesPlan.empty(comparison);
        AdmissionRules rules = screeningService.rules(scopeRef.spaceId(), scopeRef.scope());
        Map<MemoryId, Memory> earlier =
                memories.find(step.space(), comparison.imported().values());
        comparison.kept().forEach((note, old) -> {
            if (lacksItsKind(note, old)
                    && mayChange(old, step)
                    && !step.previewed("added", note.refs().get(0))) {
                plan.writes().add(new Write(note, old, null, false, false));
            }
        });
        for (Note note : comparison.added()) {
            if (plan.writes().size() >= maxWrites) {
                break;
            }
            List<MemoryId> became = note.refs().stream()
                    .flatMap(ref -> Stream.ofNullable(comparison.imported().get(ref)))
                    .toList();
            Optional<Memory> existing =
                    existing(note, scopeRef, step).or(() -> changedByUser(note, became, earlier, comparison));
            if (existing.isPresent()) {
                // Link the memory to this file only if it came from an import. A memory that someone saved by hand
                // stays unlinked, so that removing the note from the file never ends it.
                if (became.contains(existing.get().id())
                        || !files.filesOf(existing.get().id()).isEmpty()) {
                    plan.links().add(new Link(note, existing.get()));
                }
            } else if (!earlier.keySet().containsAll(became)) {
                plan.refuse(note, ImportStepContext.erased());
            } else if (!step.previewed("added", note.refs().get(0))) {
                admit(note, plan, rules, step);
            }
        }
        flagNearMisses(plan, scopeRef, step);
        if (plan.writes().size() < maxWrites) {
            planRemoved(plan, step);
        }
        return plan;
    }

    /** Whether an unedited memory was stored as a plain fact, though its note reads as another kind. */
    private static boolean lacksItsKind(Note note, ImportedNote old) {
        Memory memory = old.memory();
        return old.unedited()
                && memory.status() == MemoryStatus.ACTIVE
                && memory.latestVersion() == 1
                && memory.claim().kind() == Kind.FACT
                && note.kind() != Kind.FACT;
    }

    private Optional<Memory> existing(Note note, ScopeRef scopeRef, ImportStepContext step) {
        return similarMemoryFinder.withSameText(scopeRef, Claim.of(note.content())).stream()
                .filter(memory ->
                        memory.claim().content().equals(note.content()) && !step.previewed("gone", memory.id()))
                .findFirst();
    }

    /**
     * Finds the memory that this note was imported as, if the import should leave it as it is. That is so if the memory
     * has the note's text but is deleted or pending review, or if a user has edited it. An edit does not count if the
     * note is under a prohibition such as "Never:", which the edited text may lack.
     */
    private static Optional<Memory> changedByUser(
            Note note, List<MemoryId> became, Map<MemoryId, Memory> earlier, Comparison comparison) {
        ImportedNote old = comparison.edits().get(note);
        return became.stream()
                .flatMap(id -> Stream.ofNullable(earlier.get(id)))
                .filter(memory -> memory.claim().content().equals(note.content())
                        ? memory.status() == MemoryStatus.DELETED || memory.status() == MemoryStatus.CANDIDATE
                        : !note.banned()
                                && old != null
                                && !old.unedited()
                                && old.memory().id().equals(memory.id()))
                .findFirst();
    }

    private void admit(Note note, NotesPlan plan, AdmissionRules rules, ImportStepContext step) {
        GateVerdict verdict = screeningService.judge(Claim.of(note.content()), Confidence.HIGH.value(), rules);
        boolean misread = verdict.code().equals("planted_instruction")
                && note.harmlessInParts()
                && !new IgnoreWordMatcher(rules.ignoreWords()).occurIn(note.content());
        boolean approved = misread && step.actor().person();
        if (verdict.decision() == GateDecision.ADMIT || approved) {
            ImportedNote old = plan.comparison().edits().get(note);
            boolean replaces = old != null
                    && old.memory().status() == MemoryStatus.ACTIVE
                    && isOwn(old, plan, step)
                    && mayChange(old, step);
            plan.writes().add(new Write(note, replaces ? old : null, null, false, approved));
        } else if (misread || verdict.decision() == GateDecision.REVIEW) {
            ReviewReason doubt = new ReviewReason(verdict.code(), verdict.reason(), null, false, misread);
            plan.writes().add(new Write(note, null, doubt, true, false));
        } else {
            plan.refuse(note, CairnException.invalid(verdict.code(), verdict.reason()));
        }
    }

    private void planRemoved(NotesPlan plan, ImportStepContext step) {
        Set<ImportedNote> replaced = plan.writes().stream()
                .flatMap(write -> Stream.ofNullable(write.replaces()))
                .collect(Collectors.toSet());
        for (ImportedNote old : plan.comparison().removed()) {
            if (replaced.contains(old)) {
                continue;
            }
            if (!isOwn(old, plan, step)) {
                plan.released().add(old);
            } else if (mayChange(old, step)) {
                plan.endings().add(old);
            } else {
                plan.skips()
                        .add(new SkippedItem(
                                0,
                                ImportStepContext.MEMORY,
                                "person_required",
                                "The file has lost the note of memory "
                                        + old.memory().id() + ", which stays, because a person decided on it."));
            }
        }
    }

    /**
     * Adds a reason for review to each planned new memory that may conflict with an existing one. Notes of the same
     * file, or of files imported together, are not compared with each other.
     */
    private void flagNearMisses(NotesPlan plan, ScopeRef scopeRef, ImportStepContext step) {
        Set<MemoryId> own = new HashSet<>();
        plan.comparison().previous().stream()
                .filter(ImportedNote::unedited)
                .forEach(old -> own.add(old.memory().id()));
        plan.links().forEach(link -> own.add(link.memory().id()));
        Set<String> said = plan.comparison().added().stream().map(Note::content).collect(Collectors.toSet());
        plan.writes().replaceAll(write -> {
            if (write.replaces() != null || write.doubt() != null) {
                return write;
            }
            List<Memory> others =
                    similarMemoryFinder.near(scopeRef, Claim.of(write.note().content()), Optional.empty()).stream()
                            .filter(memory -> !own.contains(memory.id())
                                    && !said.contains(memory.claim().content())
                                    && !step.previewed("gone", memory.id()))
                            .filter(memory -> files.filesOf(memory.id()).stream()
                                    .noneMatch(file -> step.noted("file", file).isPresent()))
                            .toList();
            return new Write(
                    write.note(),
                    null,
                    SimilarMemoryFinder.nearMiss(Claim.of(write.note().content()), others)
                            .orElse(null),
                    false,
                    write.approved());
        });
    }

    private boolean isOwn(ImportedNote old, NotesPlan plan, ImportStepContext step) {
        MemoryId id = old.memory().id();
        return old.unedited()
                && !step.previewed("shared", id)
                && files.filesOf(id).stream()
                        .allMatch(file -> Objects.equals(file, plan.comparison().file())
                                || step.previewed("released", file + ":" + id));
    }

    private static boolean mayChange(ImportedNote old, ImportStepContext step) {
        return step.actor().person() || !old.memory().decidedByPerson();
    }
}
