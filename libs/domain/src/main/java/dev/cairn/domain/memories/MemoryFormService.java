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

/** Completes what a person saves in a form, and says what they should know about it. */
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

    /** {@code MERGED} is a memory that was known, and has taken the new pin, tags or other attributes. */
    public enum Saved implements Labelled {
        ADDED,
        UPDATED,
        UNCHANGED,
        QUEUED_FOR_REVIEW,
        MERGED,
        CONFLICTING,
        EXPIRED
    }

    /** Follows a finished write. A write of known words changes nothing, so its attributes are applied as an edit. */
    public Saved finish(Caller caller, MemoryRequest request, WriteResult result) {
        Memory memory = lookup.resolve(
                caller, null, String.valueOf(result.orThrowIfRejected().memoryId()));
        if (result.outcome() != WriteResult.Outcome.UNCHANGED || memory.status() != MemoryStatus.ACTIVE) {
            return saved(memory, Saved.valueOf(result.outcome().name()));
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
                edited.result().outcome() == WriteResult.Outcome.UPDATED ? Saved.MERGED : Saved.UNCHANGED);
    }

    /** Edits a memory, and checks new words for a conflict as a new memory's are. */
    public Saved edit(Caller caller, Memory memory, MemoryRequest request) {
        MemoryService.Edited edited = memories.edit(caller, memory, request);
        if (request.content() != null && edited.result().outcome() == WriteResult.Outcome.UPDATED) {
            intake.flagConflict(edited.memory());
        }
        return saved(edited.memory(), Saved.valueOf(edited.result().outcome().name()));
    }

    private Saved saved(Memory memory, Saved plainly) {
        Instant expiry = memory.claim().expiresAt();
        if (plainly == Saved.QUEUED_FOR_REVIEW) {
            return plainly;
        }
        if (expiry != null && !expiry.isAfter(Times.now())) {
            return Saved.EXPIRED;
        }
        boolean conflicts = reviews.pendingOn(memory).stream()
                .anyMatch(review -> review.doubt().code().matches("near_miss|conflict"));
        return conflicts ? Saved.CONFLICTING : plainly;
    }
}
