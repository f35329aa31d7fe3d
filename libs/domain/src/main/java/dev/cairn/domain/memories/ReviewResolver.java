package dev.cairn.domain.memories;

import dev.cairn.core.compare.Differences;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.identity.Actor;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.memory.Claim;
import dev.cairn.core.memory.Confidence;
import dev.cairn.core.memory.Draft;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.MemoryStatus;
import dev.cairn.core.memory.Version;
import dev.cairn.core.redact.Redacted;
import dev.cairn.core.review.Review;
import dev.cairn.core.review.ReviewAction;
import dev.cairn.core.review.ReviewReason;
import dev.cairn.core.text.Times;
import dev.cairn.domain.screening.ScreeningService;
import dev.cairn.store.audit.AuditLog;
import dev.cairn.store.memory.MemoryRepository;
import dev.cairn.store.memory.VersionRepository;
import jakarta.enterprise.event.Event;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Carries out the answer to a review item. Needs a transaction. */
@Singleton
public class ReviewResolver {
    static final ReviewReason ENDS_DECISION =
            ReviewReason.of("ends_decision", "It would end a memory that a person decided on.");

    private final ReviewRepository reviews;
    private final SupersessionService supersessions;
    private final Event<HeldMemoryApproved> approvals;
    private final MemoryRepository memories;
    private final VersionRepository versions;
    private final MemoryWriter memoryWriter;
    private final ScreeningService screeningService;
    private final AuditLog audit;

    ReviewResolver(
            ReviewRepository reviews,
            MemoryRepository memories,
            VersionRepository versions,
            MemoryWriter memoryWriter,
            ScreeningService screeningService,
            AuditLog audit,
            SupersessionService supersessions,
            Event<HeldMemoryApproved> approvals) {
        this.supersessions = supersessions;
        this.approvals = approvals;
        this.reviews = reviews;
        this.memories = memories;
        this.versions = versions;
        this.memoryWriter = memoryWriter;
        this.screeningService = screeningService;
        this.audit = audit;
    }

    /**
     * Applies the answer and returns the resolved item. Repeating an answer changes nothing. Throws a conflict error if
     * the item already has a different answer, or if the memory is no longer at {@code expectedVersion}.
     */
    public Review resolve(
            Review item,
            ReviewAction action,
            @Nullable Redacted newContent,
            @Nullable Integer expectedVersion,
            Actor actor) {
        return resolve(item, action, newContent, expectedVersion, action == ReviewAction.SUPERSEDE, actor);
    }

    /**
     * Resolves the item by making its text a version of the memory that it conflicts with, as the LLM decided. Unlike a
     * caller's answer, this respects dates: a text that is dated before the memory's current text only joins the
     * history.
     */
    public void supersedeByDate(Review item, Actor actor) {
        resolve(item, ReviewAction.SUPERSEDE, null, null, false, actor);
    }

    private Review resolve(
            Review item,
            ReviewAction action,
            @Nullable Redacted newContent,
            @Nullable Integer expectedVersion,
            boolean whateverItsDate,
            Actor actor) {
        Visibility space = Visibility.ofSpace(item.spaceId());
        Memory memory = memoryWriter.lock(memories.find(space, item.memoryId())
                .orElseThrow(() -> CairnException.notFound("memory_not_found", "The memory has been erased.")));
        Review review = reviews.find(space, item.id()).orElseThrow();
        if (review.status() == action.status() && !rewordsAgain(review, action, newContent)) {
            return review;
        }
        if (review.status() != Review.Status.PENDING) {
            throw CairnException.conflict(
                    "already_resolved",
                    "This item is already " + review.status().label() + ".");
        }
        memory.requireVersion(expectedVersion);
        if (!actor.person() && needsPerson(review, memory, action)) {
            throw CairnException.forbidden(
                    "person_required",
                    "The gate refused this, or it touches a person's decision, so only a person's token can "
                            + action.label() + " it. Ask the user to run `cairn review`.");
        }
        Memory result = action == ReviewAction.DISCARD
                ? discard(memory, actor)
                : accept(
                        memory,
                        target(review, memory, action),
                        action == ReviewAction.MODIFY
                                ? modified(memory, newContent).from(actor.origin())
                                : memory.claim(),
                        whateverItsDate,
                        actor);
        Memory decided = memoryWriter.markIfDecidedByPerson(result, actor);
        reviews.close(review.id(), action.status(), actor, action == ReviewAction.DISCARD ? null : result.id());
        audit.record(
                review.spaceId(), actor.userId(), "review." + action.status().label(), review.id());
        if (action != ReviewAction.DISCARD) {
            supersessions.end(
                    reviews.endings(review.id()), decided, memory.current().validFrom(), actor);
            // A candidate that has just become active is now checked for conflicts. The check is skipped if this item
            // was itself about a conflict, which the answer has settled.
            if (memory.status() == MemoryStatus.CANDIDATE
                    && decided.id().equals(memory.id())
                    && review.doubt().related() == null) {
                approvals.fire(new HeldMemoryApproved(decided, actor));
            }
        }
        return reviews.find(space, review.id()).orElseThrow();
    }

    /**
     * Returns whether the answer would accept text that the admission gate refused, or override a person's decision.
     */
    public boolean needsPerson(Review review, Memory memory, ReviewAction action) {
        if (action == ReviewAction.DISCARD) {
            return memory.decidedByPerson();
        }
        return review.doubt().refused()
                || review.doubt().code().equals(ENDS_DECISION.code())
                || supersessions.active(review.spaceId(), reviews.endings(review.id())).stream()
                        .anyMatch(Memory::decidedByPerson)
                || (memory.decidedByPerson() && action != ReviewAction.APPROVE)
                || target(review, memory, action)
                        .filter(Memory::decidedByPerson)
                        .isPresent();
    }

    /** Returns whether the answer is about a publication, or would replace one. */
    boolean touchesPublication(Review review, Memory memory, ReviewAction action) {
        return memoryWriter.isPublication(memory)
                || (action != ReviewAction.DISCARD
                        && target(review, memory, action)
                                .filter(memoryWriter::isPublication)
                                .isPresent());
    }

    /** Returns the other active memories that an approval would replace or end. */
    public List<Memory> endedByApproval(Review review, Memory memory) {
        return Stream.concat(
                        target(review, memory, ReviewAction.APPROVE).stream(),
                        supersessions.active(review.spaceId(), reviews.endings(review.id())).stream())
                .distinct()
                .toList();
    }

    /** Finds the active memory, if any, that gets the item's text as a new version when the item is accepted. */
    private Optional<Memory> target(Review review, Memory memory, ReviewAction action) {
        Optional<Memory> related = Optional.ofNullable(review.doubt().related())
                .flatMap(id -> memories.find(Visibility.ofSpace(review.spaceId()), id))
                .filter(other -> other.status() == MemoryStatus.ACTIVE
                        && other.scopeRef().equals(memory.scopeRef()));
        if (action == ReviewAction.SUPERSEDE && related.isEmpty()) {
            throw CairnException.invalid(
                    "nothing_to_supersede",
                    "This item conflicts with no active memory; approve, modify or discard it.");
        }
        return related.filter(other ->
                        action == ReviewAction.SUPERSEDE || review.doubt().replaces())
                .or(() -> memories.activeWithKey(memory.scopeRef(), memory.key()))
                .or(() -> action == ReviewAction.APPROVE ? activeWithSameText(memory) : Optional.empty())
                .filter(other -> !other.id().equals(memory.id()));
    }

    /**
     * If the memory is a candidate whose writer gave no key, finds an active memory with the same text. One may have
     * been written while the candidate was pending review.
     */
    private Optional<Memory> activeWithSameText(Memory candidate) {
        if (candidate.keyGiven() || candidate.status() != MemoryStatus.CANDIDATE) {
            return Optional.empty();
        }
        String said = candidate.content();
        return versions.memoriesWithContent(candidate.scopeRef(), said).stream()
                .map(id -> memoryWriter.read(candidate.scopeRef(), id))
                .filter(other ->
                        Differences.between(other.claim().content(), said).isEmpty())
                .findFirst();
    }

    private boolean rewordsAgain(Review resolved, ReviewAction action, @Nullable Redacted newContent) {
        return action == ReviewAction.MODIFY
                && newContent != null
                && Optional.ofNullable(resolved.resultId())
                        .flatMap(id -> memories.find(Visibility.ofSpace(resolved.spaceId()), id))
                        .filter(result -> result.content().equals(newContent.text()))
                        .isEmpty();
    }

    private Claim modified(Memory memory, @Nullable Redacted newContent) {
        if (newContent == null || newContent.text().isBlank()) {
            throw CairnException.invalid("missing_field", "modify needs new_content.");
        }
        Claim claim = memory.claim().reworded(newContent.text());
        screeningService.require(memory.scopeRef(), claim);
        return claim;
    }

    private Memory accept(Memory memory, Optional<Memory> target, Claim claim, boolean whateverItsDate, Actor actor) {
        Version held = memory.current();
        double confidence =
                Math.max(memory.confidence(), (actor.person() ? Confidence.HIGH : Confidence.MEDIUM).value());
        // If no other memory takes the text, it keeps the start of the version under review. A reworded text then
        // replaces that version for its whole period.
        Instant from = target.map(other -> approvedTextStart(other, held, whateverItsDate))
                .orElse(held.validFrom());
        Set<Draft.Field> stated =
                target.map(other -> fieldsSetByWriter(memory, claim, other)).orElse(EnumSet.allOf(Draft.Field.class));
        Draft draft = Draft.of(claim, stated, confidence, from, actor)
                .citing(memoryWriter.spans(memory.scopeRef(), held))
                .withCompleteness(claim.equals(held.claim()) ? held.completeness() : null);
        if (target.isPresent()) {
            Memory revised = memoryWriter.revise(target.get(), draft, Optional.empty());
            reviews.redirect(memory.id(), revised.id());
            memoryWriter.setStatus(memory, MemoryStatus.ARCHIVED, firstValidFrom(memory), actor);
            return revised;
        }
        Memory worded = claim.equals(held.claim())
                ? memoryWriter.setConfidence(memory, confidence, actor)
                : memoryWriter.revise(memory, draft, Optional.empty());
        return worded.status() == MemoryStatus.ACTIVE
                ? worded
                : memoryWriter.setStatus(worded, MemoryStatus.ACTIVE, Instant.now(), actor);
    }

    /**
     * Returns the fields that the writer of the memory under review chose, as opposed to defaults and values inherited
     * from {@code target}. Only these fields overwrite those of {@code target}.
     */
    private Set<Draft.Field> fieldsSetByWriter(Memory memory, Claim claim, Memory target) {
        if (!target.key().equals(memory.key())) {
            Set<Draft.Field> chosen = Draft.chosenIn(claim);
            if (!claim.content().equals(target.content())) {
                chosen.add(Draft.Field.DETAIL);
            }
            return chosen;
        }
        return versionsRecordedBefore(memory.current(), target)
                .reduce((earlier, later) -> later)
                .map(then -> Draft.changedIn(claim, then.claim()))
                .orElseGet(() -> Draft.chosenIn(claim));
    }

    /**
     * Returns when the approved text becomes valid as a version of {@code target}. This is the start of {@code held},
     * the version under review, unless the target's current version began later. In that case the text normally takes
     * over from the current version. But if the text was dated before a different text that the target already had, it
     * keeps its date and only joins the history. {@code whateverItsDate} turns that exception off.
     */
    private Instant approvedTextStart(Memory target, Version held, boolean whateverItsDate) {
        Instant said = held.validFrom();
        Instant current = target.current().validFrom();
        if (!current.isAfter(said)) {
            return said;
        }
        String then = memoryWriter
                .versionAt(target, said)
                .map(version -> version.claim().content())
                .orElse("");
        if (then.equals(target.content())) {
            return current;
        }
        boolean history = !whateverItsDate
                && versionsRecordedBefore(held, target)
                        .anyMatch(version -> version.validFrom().isAfter(said)
                                && !version.claim().content().equals(then));
        return history ? said : Collections.max(List.of(current, Times.now()));
    }

    /**
     * Returns the target's versions that were recorded before {@code held}, the version under review. They are ordered
     * by the start of their validity.
     */
    private Stream<Version> versionsRecordedBefore(Version held, Memory target) {
        return memoryWriter.history(target).stream().filter(version -> version.id() < held.id());
    }

    /**
     * Deletes the memory, or archives it if it is a candidate (held for review). Deleting a candidate would also take
     * the turns that it cites out of search.
     */
    private Memory discard(Memory memory, Actor actor) {
        return memory.status() == MemoryStatus.CANDIDATE
                ? memoryWriter.setStatus(memory, MemoryStatus.ARCHIVED, firstValidFrom(memory), actor)
                : memoryWriter.setStatus(memory, MemoryStatus.DELETED, Instant.now(), actor);
    }

    private Instant firstValidFrom(Memory memory) {
        return memoryWriter.history(memory).get(0).validFrom();
    }
}
