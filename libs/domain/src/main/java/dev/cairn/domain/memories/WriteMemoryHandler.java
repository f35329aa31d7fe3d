package dev.cairn.domain.memories;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.memory.Draft;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.core.memory.MemoryStatus;
import dev.cairn.core.memory.Origin;
import dev.cairn.core.scope.ScopeRef;
import dev.cairn.search.index.Embedding;
import dev.cairn.search.index.MemoryIndexer;
import dev.cairn.store.archive.ErasureMarkRepository;
import dev.cairn.store.jobs.Job;
import dev.cairn.store.jobs.JobHandler;
import dev.cairn.store.jobs.NextStep;
import dev.cairn.store.jobs.Stage;
import dev.cairn.store.memory.DraftRepository;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Runs the job that stores a memory which a caller wrote. It applies the admission gate, and checks for duplicates and
 * conflicts without an LLM.
 */
@Singleton
class WriteMemoryHandler implements JobHandler {
    private static final int RELATED = 5;

    private final DraftRepository drafts;
    private final MemoryIndexer indexer;
    private final MemoryAdmissionService admission;

    private final SupersessionService supersessions;
    private final SimilarMemoryFinder similarMemories;
    private final MemoryWriter memoryWriter;
    private final ReviewRepository reviews;
    private final ErasureMarkRepository erased;

    WriteMemoryHandler(
            DraftRepository drafts,
            MemoryIndexer indexer,
            MemoryAdmissionService admission,
            SupersessionService supersessions,
            SimilarMemoryFinder similarMemories,
            MemoryWriter memoryWriter,
            ReviewRepository reviews,
            ErasureMarkRepository erased) {
        this.drafts = drafts;
        this.indexer = indexer;
        this.admission = admission;
        this.supersessions = supersessions;
        this.similarMemories = similarMemories;
        this.memoryWriter = memoryWriter;
        this.reviews = reviews;
        this.erased = erased;
    }

    record Input(
            @JsonProperty("shelf") long scopeRef, @Nullable List<MemoryId> supersedes) {}

    /**
     * The job's result. It has only ids, so {@link RelatedMemoryService} adds the related memories' texts for display.
     */
    record Written(
            @JsonUnwrapped WriteResult result, @Nullable List<MemoryId> superseded, List<MemoryId> relatedIds) {}

    @Override
    public Stage stage() {
        return Stage.WRITING;
    }

    @Override
    public Effect prepare(Job job) {
        DraftRepository.PendingDraft waiting = drafts.of(job).stream()
                .findFirst()
                .orElseThrow(() -> CairnException.notFound("draft_not_found", "The job's input has been erased."));
        Optional<Embedding> embedding = indexer.embed(waiting.draft().claim());
        List<MemoryId> ends = Objects.requireNonNullElse(job.input(Input.class).supersedes(), List.of());
        return () -> {
            drafts.remove(job);
            return NextStep.succeed(write(waiting.scopeRef(), waiting.draft(), embedding, ends));
        };
    }

    /**
     * Returns whether the memory to be written is a third party's text with an explicit start date, and contains a
     * phrase that was erased. Such texts, like a project's decision records, are sent again and again from files that
     * Cairn cannot erase.
     */
    private boolean bringsBackErasedWords(ScopeRef scopeRef, Draft draft) {
        return draft.claim().origin() == Origin.THIRD_PARTY
                && draft.stated().contains(Draft.Field.VALID_FROM)
                && erased.matchesErasedPhrase(
                        scopeRef, draft.actor().userId(), draft.claim().content());
    }

    /** Stores the memory and ends the memories that it supersedes. If it is held for review, they end on approval. */
    private Written write(ScopeRef scopeRef, Draft draft, Optional<Embedding> embedding, List<MemoryId> ends) {
        if (bringsBackErasedWords(scopeRef, draft)) {
            return new Written(
                    WriteResult.rejected(
                            "erased_before", "It is a third party's dated text, and holds words that were erased."),
                    null,
                    List.of());
        }
        if (!ends.isEmpty()) {
            supersessions.lock(scopeRef, ends);
        }
        WriteResult result = supersessions.active(scopeRef.spaceId(), ends).stream()
                .filter(memory -> memory.decidedByPerson() && !draft.actor().person())
                .findFirst()
                .map(decided -> admission
                        .screen(scopeRef, draft, embedding)
                        .filter(stopped -> stopped.outcome() != WriteResult.Outcome.UNCHANGED)
                        .orElseGet(() -> admission.hold(
                                scopeRef, draft, embedding, ReviewResolver.ENDS_DECISION.against(decided.id()))))
                .orElseGet(() -> admission.admit(scopeRef, draft, embedding));
        if (result.memoryId() == null) {
            return new Written(result, null, List.of());
        }
        Memory written = memoryWriter.read(scopeRef, result.memoryId());
        // An active memory that a person wrote with evidence counts as decided by a person, because such a write has
        // evidence only when the person confirms their own earlier words.
        if (!draft.evidence().isEmpty() && written.status() == MemoryStatus.ACTIVE) {
            written = memoryWriter.markIfDecidedByPerson(written, draft.actor());
        }
        List<MemoryId> ended = List.of();
        if (result.outcome() == WriteResult.Outcome.QUEUED_FOR_REVIEW) {
            reviews.addEndings(Objects.requireNonNull(result.reviewId()), ends);
        } else if (!ends.isEmpty()) {
            ended = supersessions.end(ends, written, draft.validFrom(), draft.actor());
            // Ending a memory withdraws any review item that flagged a conflict with it. If the new memory has no
            // pending item left, the result no longer mentions one.
            result = reviews.pendingOn(written).isEmpty() ? WriteResult.of(result.outcome(), written) : result;
        }
        return new Written(
                result,
                ended.isEmpty() ? null : ended,
                similarMemories.closeTo(written, embedding, RELATED).stream()
                        .map(Memory::id)
                        .toList());
    }
}
