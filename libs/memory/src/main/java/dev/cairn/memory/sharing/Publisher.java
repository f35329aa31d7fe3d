package dev.cairn.memory.sharing;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.identity.Actor;
import dev.cairn.core.identity.Space;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.memory.Claim;
import dev.cairn.core.memory.Confidence;
import dev.cairn.core.memory.Draft;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.MemoryStatus;
import dev.cairn.core.scope.Shelf;
import dev.cairn.core.text.Times;
import dev.cairn.memory.admission.Admission;
import dev.cairn.memory.intake.Lookalikes;
import dev.cairn.memory.ledger.MemoryLedger;
import dev.cairn.memory.review.ReviewQueue;
import dev.cairn.store.audit.AuditLog;
import dev.cairn.store.sharing.Publications;
import dev.cairn.store.sharing.Publications.Publication;
import dev.cairn.store.sharing.Publications.Source;
import dev.cairn.store.space.Shelves;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;

/** Writes publications. They cite no turn, so nothing leads from one to a conversation. Needs a transaction. */
@Singleton
public class Publisher {
    private final Shelves shelves;
    private final Admission admission;
    private final MemoryLedger ledger;
    private final Lookalikes lookalikes;
    private final ReviewQueue queue;
    private final Publications publications;
    private final AuditLog audit;

    Publisher(
            Shelves shelves,
            Admission admission,
            MemoryLedger ledger,
            Lookalikes lookalikes,
            ReviewQueue queue,
            Publications publications,
            AuditLog audit) {
        this.shelves = shelves;
        this.admission = admission;
        this.ledger = ledger;
        this.lookalikes = lookalikes;
        this.queue = queue;
        this.publications = publications;
        this.audit = audit;
    }

    public Memory publish(Shelf target, Source source, Claim claim, long userId, Actor actor) {
        admission.require(target, claim);
        shelves.lock(target);
        if (!publications.hold(source)) {
            throw CairnException.notFound("memory_not_found", "The source has been erased, so nothing was published.");
        }
        publications.activeOf(Visibility.ofSpace(target.spaceId()), source).ifPresent(earlier -> {
            throw CairnException.conflict(
                    "already_published",
                    "It is published there as " + earlier.memory().id() + "; update or unpublish that one.");
        });
        // Nobody reviews the public space.
        List<Memory> near =
                target.spaceId() == Space.PUBLIC.id() ? List.of() : lookalikes.near(target, claim, Optional.empty());
        Memory published =
                ledger.add(target, draft(worded(claim, actor), actor), Optional.empty(), MemoryStatus.ACTIVE);
        publications.link(published, source, userId);
        Lookalikes.nearMiss(claim, near).ifPresent(doubt -> queue.flag(published, doubt));
        audit.record(target.spaceId(), userId, "memory.published", published.id());
        return published;
    }

    public void reword(Publication publication, String content, Actor actor) {
        Memory memory = ledger.lock(publication.memory());
        if (memory.status() != MemoryStatus.ACTIVE) {
            throw CairnException.conflict(
                    "memory_not_active",
                    "This publication is " + memory.status().label() + ".");
        }
        if (memory.decidedByPerson() && !actor.person()) {
            throw CairnException.forbidden(
                    "person_required", "A person decided on this text, so only a person's token can change it.");
        }
        if (!content.equals(memory.claim().content())) {
            Claim claim = worded(memory.claim().reworded(content), actor);
            admission.require(memory.shelf(), claim);
            ledger.revise(memory, draft(claim, actor), Optional.empty());
        }
    }

    public void unpublish(Publication publication, Actor actor) {
        Memory memory = ledger.lock(publication.memory());
        publications.remove(publication);
        audit.record(memory.shelf().spaceId(), actor.userId(), "memory.unpublished", memory.id());
    }

    /** The words are the actor's own, but what rests on a tool or a third party still says so. */
    private static Claim worded(Claim claim, Actor actor) {
        return claim.origin().isUntrusted() ? claim : claim.from(actor.origin());
    }

    private static Draft draft(Claim claim, Actor actor) {
        return new Draft(
                null,
                claim,
                Draft.chosenIn(claim),
                Confidence.HIGH.value(),
                Times.now(),
                List.of(),
                null,
                actor,
                false);
    }
}
