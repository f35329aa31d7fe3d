package dev.cairn.domain.memories;

import dev.cairn.core.identity.Caller;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.MemoryStatus;
import dev.cairn.core.text.Labelled;
import dev.cairn.core.text.Times;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.time.Instant;
import java.util.ArrayList;
import java.util.stream.Stream;

/** Saves memories from the console's forms, and returns the outcome to show to the person. */
@Singleton
@Transactional
public class MemoryFormService {
    private final MemoryService memories;
    private final MemoryLookup lookup;
    private final MemoryAdmissionService intake;
    private final ReviewRepository reviews;

    MemoryFormService(
            MemoryService memories, MemoryLookup lookup, MemoryAdmissionService intake, ReviewRepository reviews) {
        this.memories = memories;
        this.lookup = lookup;
        this.intake = intake;
        this.reviews = reviews;
    }

    /** The outcome of saving a form. {@code MERGED} means that an existing memory took the form's attributes. */
    public enum SaveOutcome implements Labelled {
        ADDED,
        UPDATED,
        UNCHANGED,
        QUEUED_FOR_REVIEW,
        MERGED,
        CONFLICTING,
        EXPIRED
    }

    /**
     * Works out a form's outcome once the job that writes its memory has finished. If an active memory already had the
     * text, the form's attributes are applied to that memory as an edit.
     */
    public SaveOutcome finish(Caller caller, MemoryRequest request, WriteResult result) {
        Memory memory = lookup.resolve(
                caller, null, String.valueOf(result.orThrowIfRejected().memoryId()));
        if (result.outcome() != WriteResult.Outcome.UNCHANGED || memory.status() != MemoryStatus.ACTIVE) {
            return saved(memory, SaveOutcome.valueOf(result.outcome().name()));
        }
        MemoryRequest attributes = MemoryRequest.with(edit -> {
            edit.detail = request.detail();
            edit.kind = request.kind();
            edit.tier = request.tier();
            edit.importance = request.importance();
            edit.expiresAt = request.expiresAt();
            edit.tags = request.tags() == null
                    ? null
                    : new ArrayList<>(Stream.concat(memory.claim().tags().stream(), request.tags().stream())
                            .distinct()
                            .toList());
        });
        MemoryService.Edited edited = memories.edit(caller, memory, attributes);
        return saved(
                edited.memory(),
                edited.result().outcome() == WriteResult.Outcome.UPDATED ? SaveOutcome.MERGED : SaveOutcome.UNCHANGED);
    }

    /** Edits a memory. If its text changes, checks for a conflict with similar memories, as for a new memory. */
    public SaveOutcome edit(Caller caller, Memory memory, MemoryRequest request) {
        MemoryService.Edited edited = memories.edit(caller, memory, request);
        if (request.content() != null && edited.result().outcome() == WriteResult.Outcome.UPDATED) {
            intake.flagConflict(edited.memory());
        }
        return saved(
                edited.memory(), SaveOutcome.valueOf(edited.result().outcome().name()));
    }

    private SaveOutcome saved(Memory memory, SaveOutcome plainly) {
        Instant expiry = memory.claim().expiresAt();
        if (plainly == SaveOutcome.QUEUED_FOR_REVIEW) {
            return plainly;
        }
        if (expiry != null && !expiry.isAfter(Times.now())) {
            return SaveOutcome.EXPIRED;
        }
        boolean conflicts = reviews.pendingOn(memory).stream()
                .anyMatch(review -> review.doubt().code().matches("near_miss|conflict"));
        return conflicts ? SaveOutcome.CONFLICTING : plainly;
    }
}
