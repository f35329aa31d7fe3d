package dev.cairn.domain.sharing;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.identity.Actor;
import dev.cairn.core.identity.Space;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.memory.Claim;
import dev.cairn.core.memory.Confidence;
import dev.cairn.core.memory.Draft;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.MemoryStatus;
import dev.cairn.core.scope.ScopeRef;
import dev.cairn.core.text.Times;
import dev.cairn.domain.memories.MemoryWriter;
import dev.cairn.domain.memories.ReviewQueue;
import dev.cairn.domain.memories.SimilarMemoryFinder;
import dev.cairn.domain.screening.ScreeningService;
import dev.cairn.store.audit.AuditLog;
import dev.cairn.store.memory.PublicationRepository;
import dev.cairn.store.memory.PublicationRepository.Publication;
import dev.cairn.store.memory.PublicationRepository.Source;
import dev.cairn.store.space.ScopeRepository;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Stores publications: memories that a user has published to a team or to everyone. They cite no turns, so none can be
 * traced to a conversation. Needs a transaction.
 */
@Singleton
class PublicationWriter {
    private final ScopeRepository scopes;
    private final ScreeningService screeningService;
    private final MemoryWriter memoryWriter;
    private final SimilarMemoryFinder similarMemories;
    private final ReviewQueue queue;
    private final PublicationRepository publications;
    private final AuditLog audit;

    PublicationWriter(
            ScopeRepository scopes,
            ScreeningService screeningService,
            MemoryWriter memoryWriter,
            SimilarMemoryFinder similarMemories,
            ReviewQueue queue,
            PublicationRepository publications,
            AuditLog audit) {
        this.scopes = scopes;
        this.screeningService = screeningService;
        this.memoryWriter = memoryWriter;
        this.similarMemories = similarMemories;
        this.queue = queue;
        this.publications = publications;
        this.audit = audit;
    }

    public Memory publish(ScopeRef target, Source source, Claim claim, long userId, Actor actor) {
        screeningService.require(target, claim);
        scopes.lock(target);
        if (!publications.hold(source)) {
            throw CairnException.notFound("memory_not_found", "The source has been erased, so nothing was published.");
        }
        publications.activeOf(Visibility.ofSpace(target.spaceId()), source).ifPresent(earlier -> {
            throw CairnException.conflict(
                    "already_published",
                    "It is published there as " + earlier.memory().id() + "; update or unpublish that one.");
        });
        // The public space has no reviewers, so conflicts are not looked for there.
        List<Memory> near = target.spaceId() == Space.PUBLIC.id()
                ? List.of()
                : similarMemories.near(target, claim, Optional.empty());
        Memory published = memoryWriter.add(
                target, draft(withPublishersOrigin(claim, actor), actor), Optional.empty(), MemoryStatus.ACTIVE);
        publications.link(published, source, userId);
        SimilarMemoryFinder.nearMiss(claim, near).ifPresent(doubt -> queue.flag(published, doubt));
        audit.record(target.spaceId(), userId, "memory.published", published.id());
        return published;
    }

    public void reword(Publication publication, String content, Actor actor) {
        Memory memory = memoryWriter.lock(publication.memory());
        if (memory.status() != MemoryStatus.ACTIVE) {
            throw CairnException.conflict(
                    "memory_not_active",
                    "This publication is " + memory.status().label() + ".");
        }
        if (memory.decidedByPerson() && !actor.person()) {
            throw CairnException.forbidden(
                    "person_required", "A person decided on this text, so only a person's token can change it.");
        }
        if (!content.equals(memory.content())) {
            Claim claim = withPublishersOrigin(memory.claim().reworded(content), actor);
            screeningService.require(memory.scopeRef(), claim);
            memoryWriter.revise(memory, draft(claim, actor), Optional.empty());
        }
    }

    public void unpublish(Publication publication, Actor actor) {
        memoryWriter.unpublish(memoryWriter.lock(publication.memory()), actor);
    }

    /**
     * Returns the claim with its origin set to the publisher's (user or assistant). A claim that came from a tool or a
     * third party keeps that origin.
     */
    private static Claim withPublishersOrigin(Claim claim, Actor actor) {
        return claim.origin().isUntrusted() ? claim : claim.from(actor.origin());
    }

    private static Draft draft(Claim claim, Actor actor) {
        Set<Draft.Field> stated = Draft.chosenIn(claim);
        stated.add(Draft.Field.DETAIL);
        return Draft.of(claim, stated, Confidence.HIGH.value(), Times.now(), actor);
    }
}
