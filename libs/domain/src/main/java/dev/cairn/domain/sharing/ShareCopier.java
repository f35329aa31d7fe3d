package dev.cairn.domain.sharing;

import dev.cairn.core.compare.Differences;
import dev.cairn.core.identity.Actor;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.memory.Claim;
import dev.cairn.core.memory.Draft;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.MemoryStatus;
import dev.cairn.core.memory.Version;
import dev.cairn.core.review.ReviewReason;
import dev.cairn.core.scope.ScopeRef;
import dev.cairn.core.sharing.Share;
import dev.cairn.core.text.Labelled;
import dev.cairn.core.text.Times;
import dev.cairn.domain.memories.MemoryAdmissionService;
import dev.cairn.domain.memories.MemoryWriter;
import dev.cairn.domain.memories.ReviewQueue;
import dev.cairn.domain.memories.SimilarMemoryFinder;
import dev.cairn.domain.memories.WriteResult;
import dev.cairn.search.index.Embedding;
import dev.cairn.store.memory.MemoryRepository;
import dev.cairn.store.memory.SharedCopyRepository;
import dev.cairn.store.memory.SharedCopyRepository.Copy;
import dev.cairn.store.space.ScopeRepository;
import jakarta.inject.Singleton;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Brings a team's copy of a shared memory in line with its source, the original in the user's personal space. It
 * compares their current states and keeps no list of changes, so it may run late, twice or out of order. Every method
 * needs a transaction.
 */
@Singleton
class ShareCopier {
    private static final String CONFLICT = "share_conflict";

    /** The outcome of bringing one memory's copy up to date. */
    public enum Outcome implements Labelled {
        COPIED,
        UPDATED,
        WITHDRAWN,
        UNCHANGED,
        QUEUED_FOR_REVIEW,
        REJECTED
    }

    /** The current version of a shared memory, with the draft for the team's copy. */
    private record SourceVersion(
            Share share, ScopeRef target, Memory source, Draft draft, Optional<Embedding> embedding) {}

    private final ScopeRepository scopes;
    private final MemoryRepository memories;
    private final SharedCopyRepository copies;
    private final MemoryWriter memoryWriter;
    private final MemoryAdmissionService admission;
    private final SimilarMemoryFinder similarMemories;
    private final ReviewQueue queue;

    ShareCopier(
            ScopeRepository scopes,
            MemoryRepository memories,
            SharedCopyRepository copies,
            MemoryWriter memoryWriter,
            MemoryAdmissionService admission,
            SimilarMemoryFinder similarMemories,
            ReviewQueue queue) {
        this.scopes = scopes;
        this.memories = memories;
        this.copies = copies;
        this.memoryWriter = memoryWriter;
        this.admission = admission;
        this.similarMemories = similarMemories;
        this.queue = queue;
    }

    /**
     * Creates, updates or withdraws the team's copy to match the source, which is read again first. {@code seen} is the
     * source as the caller read it. {@code embedding} was computed from that, so it is used only if the text has not
     * changed since.
     */
    public Outcome updateCopy(Share share, Memory seen, Optional<Embedding> embedding) {
        ScopeRef target = lockTarget(share);

        Optional<Memory> found = memories.find(Visibility.ofSpace(share.source().spaceId()), seen.id());
        if (found.isEmpty()) {
            return Outcome.UNCHANGED;
        }
        Memory source = found.get();
        List<Copy> given = copies.of(source.id(), target);
        if (!Share.covers(share.source(), source, Times.now())) {
            given.forEach(copy -> withdraw(share, copy, source, statusAfter(share, source)));
            return given.isEmpty() ? Outcome.UNCHANGED : Outcome.WITHDRAWN;
        }
        if (given.stream().anyMatch(copy -> isAlreadyHandled(copy, source))) {
            return Outcome.UNCHANGED;
        }
        given.stream()
                .filter(copy -> copy.memory().status() == MemoryStatus.CANDIDATE)
                .forEach(copy -> withdraw(share, copy, source, MemoryStatus.DELETED));
        SourceVersion shared = new SourceVersion(
                share,
                target,
                source,
                draft(share, source),
                embedding.filter(unused -> saysTheSame(source, seen.claim())));
        return given.stream()
                .filter(copy -> copy.memory().status() == MemoryStatus.ACTIVE)
                .reduce((older, newer) -> newer)
                .map(copy -> update(shared, copy))
                .orElseGet(() -> add(shared));
    }

    /** Withdraws all copies that the share made, and returns how many were taken out of the team's use. */
    public int withdrawAll(Share share) {
        lockTarget(share);
        int withdrawn = 0;
        for (Copy copy : copies.of(share)) {
            memories.hold(copy.source());
            // If the source has been erased meanwhile, its copy was erased with it.
            Optional<Memory> source =
                    memories.find(Visibility.ofSpace(share.source().spaceId()), copy.source());
            if (source.isPresent() && withdraw(share, copy, source.get(), MemoryStatus.DELETED)) {
                withdrawn++;
            }
        }
        return withdrawn;
    }

    private Outcome add(SourceVersion shared) {
        Optional<Memory> keyed =
                memories.activeWithKey(shared.target(), shared.source().key());
        List<Memory> theirs = teammatesNear(shared);
        if (Stream.concat(keyed.stream(), theirs.stream()).anyMatch(other -> restates(shared, other))
                || queue.findPendingOrDiscarded(shared.target(), shared.draft()).isPresent()
                || copies.wasErased(shared.share(), shared.source())) {
            return Outcome.UNCHANGED;
        }
        return admission
                .screen(shared.target(), shared.draft(), shared.embedding())
                .map(stopped -> linkToSource(shared, stopped))
                .or(() -> keyed.map(other -> hold(
                        shared,
                        ReviewReason.of(
                                        CONFLICT,
                                        "A shared memory has the key of memory " + other.id() + ", and other words.")
                                .replacing(other.id()))))
                .or(() -> conflict(shared, theirs).map(doubt -> hold(shared, doubt)))
                .orElseGet(() -> {
                    Draft dated = shared.draft().from(shared.source().current().validFrom());
                    WriteResult added = WriteResult.of(
                            WriteResult.Outcome.ADDED,
                            memoryWriter.add(shared.target(), dated, shared.embedding(), MemoryStatus.ACTIVE));
                    admission.suggestKey(added, shared.source().key());
                    return linkToSource(shared, added);
                });
    }

    private Outcome update(SourceVersion shared, Copy copy) {
        Memory memory = copy.memory();
        boolean reworded = !saysTheSame(memory, shared.draft().claim());
        boolean teamDecided = !isUntouched(copy, shared.source())
                || (memory.decidedByPerson() && !shared.source().decidedByPerson());
        if (reworded
                && teamDecided
                && claimsSinceCopied(copy, shared.source()).allMatch(old -> saysTheSame(shared.source(), old))) {
            // The team has settled on different wording, and the source's text has not changed since it was copied. So
            // the team's wording stays, and the source's new version is only recorded as handled.
            copies.link(shared.share(), memory.id(), shared.source());
            return Outcome.UNCHANGED;
        }
        Optional<WriteResult> stopped =
                reworded ? admission.screen(shared.target(), shared.draft(), shared.embedding()) : Optional.empty();
        if (reworded && teamDecided) {
            ReviewReason doubt = ReviewReason.of(
                    CONFLICT, "The source of memory " + memory.id() + " changed after the team decided on it.");
            return stopped.map(result -> linkToSource(shared, result))
                    .orElseGet(() -> hold(shared, doubt.replacing(memory.id())));
        }
        Optional<ReviewReason> conflict = reworded ? conflict(shared, teammatesNear(shared)) : Optional.empty();
        if (stopped.isPresent() || conflict.isPresent()) {
            // The author has replaced the old text, so its copy is archived even if the new text is not accepted.
            withdraw(shared.share(), copy, shared.source(), MemoryStatus.ARCHIVED);
            return stopped.map(result -> linkToSource(shared, result))
                    .orElseGet(() -> hold(shared, conflict.orElseThrow()));
        }
        memoryWriter.revise(memory, shared.draft(), shared.embedding());
        copies.link(shared.share(), memory.id(), shared.source());
        return Outcome.UPDATED;
    }

    /**
     * Withdraws a copy, and returns whether it was taken out of use. A copy that a teammate has reworded is flagged for
     * review instead.
     */
    private boolean withdraw(Share share, Copy copy, Memory source, MemoryStatus status) {
        Memory memory = copy.memory();
        copies.withdraw(copy);
        if (memory.status() != MemoryStatus.ACTIVE && memory.status() != MemoryStatus.CANDIDATE) {
            return false;
        }
        if (!isUntouched(copy, source)) {
            queue.flag(
                    memory,
                    ReviewReason.of("source_withdrawn", "Its source is no longer shared, and the team has edited it."));
            return false;
        }
        // A candidate is deleted and not archived, because searches of the past would find an archived memory.
        MemoryStatus next = memory.status() == MemoryStatus.CANDIDATE ? MemoryStatus.DELETED : status;
        memoryWriter.setStatus(memory, next, Times.now(), Actor.machineFor(share.userId()));
        return true;
    }

    private Outcome hold(SourceVersion shared, ReviewReason doubt) {
        return linkToSource(shared, admission.hold(shared.target(), shared.draft(), shared.embedding(), doubt));
    }

    /**
     * Converts a write's result to an outcome. If the write added a memory or held one for review, that memory is
     * recorded as a copy of the source. A team memory that the write only updated is not a copy.
     */
    private Outcome linkToSource(SourceVersion shared, WriteResult result) {
        Outcome outcome = switch (result.outcome()) {
            case ADDED -> Outcome.COPIED;
            case QUEUED_FOR_REVIEW -> Outcome.QUEUED_FOR_REVIEW;
            case UPDATED -> Outcome.UPDATED;
            case UNCHANGED -> Outcome.UNCHANGED;
            case REJECTED -> Outcome.REJECTED;
        };
        if (result.memoryId() != null && (outcome == Outcome.COPIED || outcome == Outcome.QUEUED_FOR_REVIEW)) {
            copies.link(shared.share(), result.memoryId(), shared.source());
        }
        return outcome;
    }

    /** Finds teammates' memories that are similar to the copy. The sharing user's own copies are left out. */
    private List<Memory> teammatesNear(SourceVersion shared) {
        List<Memory> near = similarMemories.near(shared.target(), shared.draft().claim(), shared.embedding());
        return copies.withoutCopiesOfVisible(
                Visibility.ofSpace(shared.share().source().spaceId()), near);
    }

    /** Returns whether the team already has this version, or has archived or deleted a copy with the same words. */
    private boolean isAlreadyHandled(Copy copy, Memory source) {
        MemoryStatus status = copy.memory().status();
        return copy.sourceVersion() == source.current().number()
                || ((status == MemoryStatus.ARCHIVED || status == MemoryStatus.DELETED)
                        && claimsSinceCopied(copy, source).allMatch(claim -> saysTheSame(source, claim)));
    }

    private boolean isUntouched(Copy copy, Memory source) {
        return claimsSinceCopied(copy, source).anyMatch(claim -> saysTheSame(copy.memory(), claim));
    }

    private Stream<Claim> claimsSinceCopied(Copy copy, Memory source) {
        return memoryWriter.history(source).stream()
                .filter(version -> version.number() >= copy.sourceVersion())
                .map(Version::claim);
    }

    private ScopeRef lockTarget(Share share) {
        ScopeRef target = scopes.open(share.targetSpaceId(), share.source().scope());
        scopes.lock(target);
        return target;
    }

    private static Optional<ReviewReason> conflict(SourceVersion shared, List<Memory> theirs) {
        return SimilarMemoryFinder.nearMiss(shared.draft().claim(), theirs)
                .map(doubt -> new ReviewReason(CONFLICT, doubt.reason(), doubt.related(), false, false));
    }

    /**
     * Returns the copy's new status: archived if its source only stopped being true, and deleted if the source was
     * deleted, moved or changed kind.
     */
    private static MemoryStatus statusAfter(Share share, Memory source) {
        boolean lapsed = source.status() != MemoryStatus.DELETED
                && source.scopeRef().id() == share.source().id()
                && Share.KINDS.contains(source.claim().kind());
        return lapsed ? MemoryStatus.ARCHIVED : MemoryStatus.DELETED;
    }

    private static boolean restates(SourceVersion shared, Memory other) {
        return Differences.between(shared.draft().claim().content(), other.content())
                .isEmpty();
    }

    private static boolean saysTheSame(Memory memory, Claim claim) {
        return memory.content().equals(claim.content());
    }

    /**
     * Builds what will be written as the team's copy. The source's evidence and cues (extra search terms) are left out,
     * because they come from a private conversation.
     */
    private static Draft draft(Share share, Memory source) {
        Claim claim = source.claim().withCues(List.of());
        Set<Draft.Field> stated = EnumSet.complementOf(EnumSet.of(Draft.Field.VALID_FROM));
        return Draft.of(claim, stated, source.confidence(), Times.now(), Actor.machineFor(share.userId()))
                .withKey(source.keyGiven() ? source.key() : null);
    }
}
