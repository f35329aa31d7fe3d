package dev.cairn.domain.memories;

import static dev.cairn.domain.spi.ImportStepContext.MEMORY;

import dev.cairn.core.archive.Span;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.memory.Claim;
import dev.cairn.core.memory.Draft;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.core.memory.MemoryStatus;
import dev.cairn.core.memory.Version;
import dev.cairn.core.review.ReviewReason;
import dev.cairn.core.scope.ScopeRef;
import dev.cairn.core.text.Times;
import dev.cairn.domain.screening.GateDecision;
import dev.cairn.domain.screening.GateVerdict;
import dev.cairn.domain.screening.ScreeningService;
import dev.cairn.domain.spi.CitationTransferService;
import dev.cairn.domain.spi.ImportStepContext;
import dev.cairn.domain.spi.ItemTransfer.Outcome;
import dev.cairn.formats.export.Citation;
import dev.cairn.formats.export.MemoryItem;
import dev.cairn.formats.export.MemoryItem.State;
import dev.cairn.search.index.Embedding;
import dev.cairn.search.index.MemoryIndexer;
import dev.cairn.store.memory.MemoryRepository;
import dev.cairn.store.memory.VersionRepository;
import dev.cairn.store.space.ScopeRepository;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Imports memories. Each imported version must pass the admission gate, and is added only if the space lacks it. */
@Singleton
class MemoryImporter {

    /** The admission gate's refusal codes that still matter when a person imports a file from {@code cairn export}. */
    private static final Set<String> STILL_REFUSED = Set.of("planted_instruction", "ignored_word", "too_long");

    private final ScreeningService screeningService;
    private final MemoryAdmissionService admission;
    private final ImportedMemoryWriter historyWriter;
    private final MemoryRepository memories;
    private final MemoryWriter memoryWriter;
    private final VersionRepository versions;
    private final MemoryTransferRepository rows;
    private final MemoryIndexer indexer;
    private final CitationTransferService citations;
    private final ScopeRepository scopes;

    MemoryImporter(
            ScreeningService screeningService,
            MemoryAdmissionService admission,
            ImportedMemoryWriter historyWriter,
            MemoryRepository memories,
            MemoryWriter memoryWriter,
            VersionRepository versions,
            MemoryTransferRepository rows,
            MemoryIndexer indexer,
            CitationTransferService citations,
            ScopeRepository scopes) {
        this.screeningService = screeningService;
        this.admission = admission;
        this.historyWriter = historyWriter;
        this.memories = memories;
        this.memoryWriter = memoryWriter;
        this.versions = versions;
        this.rows = rows;
        this.indexer = indexer;
        this.citations = citations;
        this.scopes = scopes;
    }

    void prepare(List<MemoryItem> items, ImportStepContext step) {
        List<Claim> claims = items.stream()
                .filter(item ->
                        !step.dryRun() && step.marked(MEMORY, item.ref()).isEmpty())
                .map(item -> latest(item).claim())
                .toList();
        step.embeddings().putAll(indexer.embed(claims));
    }

    Outcome apply(MemoryItem item, ImportStepContext step) {
        ScopeRef scopeRef = step.scopeRef(item.scope());
        scopes.lock(scopeRef);
        Optional<Long> earlier = step.markedId(MEMORY, item.ref());
        if (earlier.filter(id -> id == 0).isPresent()) {
            return Outcome.UNCHANGED;
        }
        Optional<Memory> held = earlier.isPresent()
                ? Optional.of(
                        memories.find(step.space(), new MemoryId(earlier.get())).orElseThrow(ImportStepContext::erased))
                : findMatch(item, scopeRef, step);
        if (held.isPresent()) {
            step.mark(held.get().id(), MEMORY, item.ref());
            return item.key() == null ? Outcome.UNCHANGED : merge(item, memoryWriter.lock(held.get()), step);
        }
        step.requireNotErased();
        GateVerdict verdict = judge(item, latest(item), item.confidence(), scopeRef, step);
        if (verdict.decision() == GateDecision.REJECT) {
            throw CairnException.invalid(verdict.code(), verdict.reason());
        }
        return item.key() == null && !step.dryRun()
                ? addWithoutKey(item, scopeRef, step)
                : add(item, scopeRef, verdict, step);
    }

    /**
     * Finds the stored memory that an imported memory corresponds to. Without a key, it is matched by its text. With a
     * key, it is matched to the memory that it was exported from, or else, if it is active, to the active memory with
     * that key.
     */
    private Optional<Memory> findMatch(MemoryItem item, ScopeRef scopeRef, ImportStepContext step) {
        String key = item.key();
        String words = item.versions().get(0).claim().content();
        if (key == null) {
            return versions.memoriesWithContent(scopeRef, words).stream()
                    .findFirst()
                    .flatMap(id -> memories.find(step.space(), id));
        }
        boolean active = item.status() == MemoryStatus.ACTIVE;
        return Optional.ofNullable(item.standing())
                .flatMap(lifecycle -> rows.findOriginal(scopeRef, key, active, lifecycle, words))
                .flatMap(id -> memories.find(step.space(), id))
                .or(() -> active ? memories.activeWithKey(scopeRef, key) : Optional.empty());
    }

    private Outcome addWithoutKey(MemoryItem item, ScopeRef scopeRef, ImportStepContext step) {
        State state = latest(item);
        WriteResult result = admission.admit(scopeRef, draft(item, state, null, step), embedding(state, step));
        if (result.memoryId() == null) {
            throw CairnException.invalid(
                    Objects.requireNonNull(result.code()), Objects.requireNonNull(result.reason()));
        }
        step.mark(result.memoryId(), MEMORY, item.ref());
        return outcome(result, Outcome.ADDED, step);
    }

    private Outcome add(MemoryItem item, ScopeRef scopeRef, GateVerdict verdict, ImportStepContext step) {
        boolean decided = isDecided(item, step);
        ReviewReason doubt = reviewReason(item, verdict, decided);
        State judged = latest(item);
        List<ImportedMemoryWriter.ImportedVersion> imported = item.versions().stream()
                .filter(state -> state.equals(judged) || isAdmitted(item, state, scopeRef, step))
                .map(state -> new ImportedMemoryWriter.ImportedVersion(
                        state, draft(item, state, item.key(), step), embedding(state, step)))
                .toList();
        if (doubt != null) {
            step.countQueuedForReview();
        }

        item.versions().forEach(state -> step.mark(ImportStepContext.NO_ROW, versionIdentity(item, state)));
        return step.add(() -> historyWriter.store(scopeRef, item, imported, doubt, decided), MEMORY, item.ref());
    }

    private static @Nullable ReviewReason reviewReason(MemoryItem item, GateVerdict verdict, boolean decided) {
        if (item.status() == MemoryStatus.CANDIDATE) {
            return ReviewReason.of(
                    MemoryTransferRepository.HELD_AT_SOURCE, "It was waiting for review where it came from.");
        }
        boolean held = item.status() == MemoryStatus.ACTIVE && verdict.decision() == GateDecision.REVIEW && !decided;
        return held
                ? new ReviewReason(
                        verdict.code(), verdict.reason(), null, false, STILL_REFUSED.contains(verdict.code()))
                : null;
    }

    /** Adds new versions to a memory that the space already holds. Its status does not change. */
    private Outcome merge(MemoryItem item, Memory memory, ImportStepContext step) {
        List<Version> history = memoryWriter.history(memory);
        List<State> unseen = item.versions().stream()
                .filter(state -> step.marked(versionIdentity(item, state)).isEmpty())
                .toList();
        List<State> fresh = unseen.stream()
                .filter(state -> history.stream()
                        .noneMatch(version ->
                                isSame(state, version, item.versions().size() == 1)))
                .toList();
        if (!fresh.isEmpty()) {
            step.requireNotErased();
            if (memory.status() != MemoryStatus.ACTIVE || item.status() != MemoryStatus.ACTIVE) {
                throw CairnException.conflict(
                        "not_active", "It has new versions, but is not active both here and where it came from.");
            }
        }
        Outcome outcome = Outcome.UNCHANGED;
        List<State> admitted = fresh.stream()
                .filter(state -> isAdmitted(item, state, memory.scopeRef(), step))
                .toList();
        for (State state : admitted) {
            if (step.dryRun() || revise(item, state, memory, step) != Outcome.UNCHANGED) {
                outcome = Outcome.UPDATED;
            }
        }
        unseen.stream()
                .filter(state -> admitted.contains(state) || !fresh.contains(state))
                .forEach(state -> step.mark(ImportStepContext.NO_ROW, versionIdentity(item, state)));
        return outcome;
    }

    private Outcome revise(MemoryItem item, State state, Memory memory, ImportStepContext step) {
        Draft draft = draft(item, state, memory.key(), step);
        WriteResult result = step.isPersonsExport()
                ? admission.reconcile(memory.scopeRef(), draft, embedding(state, step))
                : admission.admit(memory.scopeRef(), draft, embedding(state, step));
        if (isDecided(item, step)) {
            memoryWriter.markIfDecidedByPerson(memory, step.actor());
        }
        return outcome(result, Outcome.UPDATED, step);
    }

    private static Outcome outcome(WriteResult result, Outcome ofChange, ImportStepContext step) {
        if (result.reviewId() != null) {
            step.countQueuedForReview();
        }
        return switch (result.outcome()) {
            case UNCHANGED, REJECTED -> Outcome.UNCHANGED;
            case ADDED, UPDATED, QUEUED_FOR_REVIEW -> ofChange;
        };
    }

    private static boolean isSame(State state, Version version, boolean anyTime) {
        return state.claim().content().equals(version.claim().content())
                && (anyTime || version.validFrom().equals(state.validFrom()));
    }

    private static boolean isDecided(MemoryItem item, ImportStepContext step) {
        return step.actor().person()
                && item.standing() != null
                && item.standing().decidedByPerson();
    }

    /**
     * Applies the admission gate to an imported version. The gate's verdict stands, unless a person imports a memory
     * with a key from a {@code cairn export} file. In that case:
     *
     * <ul>
     *   <li>A secret is still refused.
     *   <li>Any other fault is ignored, unless its code is in {@link #STILL_REFUSED}.
     *   <li>Such a code sends an active memory to review, and refuses an archived one. It is ignored if the memory is
     *       deleted, is pending review, or was decided on by a person.
     * </ul>
     */
    private GateVerdict judge(
            MemoryItem item, State state, double confidence, ScopeRef scopeRef, ImportStepContext step) {
        GateVerdict verdict = screeningService.judge(scopeRef, state.claim(), confidence);
        if (!step.isPersonsExport() || item.key() == null || verdict.code().equals("secret")) {
            return verdict;
        }
        boolean unserved = item.status() == MemoryStatus.CANDIDATE || item.status() == MemoryStatus.DELETED;
        if (isDecided(item, step) || unserved || !STILL_REFUSED.contains(verdict.code())) {
            return GateVerdict.ADMITTED;
        }
        return item.status() == MemoryStatus.ACTIVE ? GateVerdict.review(verdict.code(), verdict.reason()) : verdict;
    }

    private boolean isAdmitted(MemoryItem item, State state, ScopeRef scopeRef, ImportStepContext step) {
        GateVerdict verdict = judge(item, state, 1, scopeRef, step);
        if (verdict.decision() != GateDecision.ADMIT) {
            step.leaveOut(verdict.code(), "One of its versions was left out. " + verdict.reason());
        }
        return verdict.decision() == GateDecision.ADMIT;
    }

    /**
     * Converts an imported version to a {@link Draft} that can be stored, and finds the quotes that it cites as
     * evidence in this space's turns. If a quote is missing, the version's {@code completeness} (a rating of how well
     * its text reflects those quotes) is dropped.
     */
    private Draft draft(MemoryItem item, State state, @Nullable String key, ImportStepContext step) {
        List<Citation> cited = state.evidence().stream()
                .filter(citation -> !citations.isUnseen(citation, step))
                .toList();
        List<Span> spans = cited.stream()
                .flatMap(citation -> citations.find(citation, step).stream())
                .map(CitationTransferService.Found::span)
                .toList();
        if (spans.size() < cited.size()) {
            step.leaveOut(
                    "evidence_not_found", "It was imported without evidence whose words the archive does not hold.");
        }
        Set<Draft.Field> stated = key == null ? Set.of() : EnumSet.complementOf(EnumSet.of(Draft.Field.VALID_FROM));
        return new Draft(
                key,
                state.claim().from(state.claim().origin().atMost(step.actor().origin())),
                stated,
                item.confidence(),
                Objects.requireNonNullElseGet(state.validFrom(), Times::now),
                spans,
                spans.size() < cited.size() ? null : state.completeness(),
                step.actor(),
                false);
    }

    private static Optional<Embedding> embedding(State state, ImportStepContext step) {
        return Optional.ofNullable(step.embeddings().get(state.claim().content()));
    }

    /**
     * Returns the newest version. If the admission gate rejects it, the memory is not imported, so that an outdated
     * version does not become current.
     */
    private static State latest(MemoryItem item) {
        return item.versions().stream()
                .reduce((earlier, later) -> startOf(later).isBefore(startOf(earlier)) ? earlier : later)
                .orElseThrow();
    }

    private static Instant startOf(State state) {
        return Objects.requireNonNullElse(state.validFrom(), Instant.MAX);
    }

    private static String[] versionIdentity(MemoryItem item, State state) {
        return new String[] {
            "version",
            item.ref(),
            String.valueOf(state.validFrom()),
            state.claim().content()
        };
    }
}
