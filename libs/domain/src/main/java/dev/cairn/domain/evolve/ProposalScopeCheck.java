package dev.cairn.domain.evolve;

import static dev.cairn.domain.evolve.ProposalCheckResult.Check.BOUNDARY;

import dev.cairn.core.identity.Visibility;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.domain.experience.ExperienceRepository;
import dev.cairn.store.archive.SessionRepository;
import jakarta.inject.Singleton;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Checks that a {@link Proposal} changes only the memories that it lists. Those memories must be in its scope, and must
 * not have changed since it was made.
 */
@Singleton
class ProposalScopeCheck {
    private final EvolveMemoryRepository candidates;
    private final SessionRepository sessions;
    private final ExperienceRepository experiences;
    private final SummaryRepository summaries;

    ProposalScopeCheck(
            EvolveMemoryRepository candidates,
            SessionRepository sessions,
            ExperienceRepository experiences,
            SummaryRepository summaries) {
        this.candidates = candidates;
        this.sessions = sessions;
        this.experiences = experiences;
        this.summaries = summaries;
    }

    /**
     * Checks the proposal before it is applied. {@code named} holds the memories that it names and that still exist in
     * the space.
     */
    ProposalCheckResult before(Proposal proposal, Map<MemoryId, Memory> named) {
        return proposal.plan().subjects().stream()
                .flatMap(subject -> Optional.ofNullable(named.get(subject.id()))
                        .map(memory -> change(proposal, subject, memory))
                        .orElse(Optional.of("is no longer in this space"))
                        .map(change -> "Memory " + subject.id() + " " + change + ".")
                        .stream())
                .findFirst()
                .or(() -> lostSource(proposal))
                .map(BOUNDARY::vetoes)
                .orElse(BOUNDARY.passes("It touches only what it names, in one scope, and none of that has changed."));
    }

    /** Returns a veto if applying the proposal changed a memory that it does not name. */
    Optional<ProposalCheckResult> after(Proposal proposal, PromotionSnapshot snapshot, List<MemoryId> touched) {
        Set<MemoryId> allowed = new HashSet<>();
        proposal.plan().subjects().stream()
                .filter(subject -> subject.part().isWritten())
                .forEach(subject -> allowed.add(subject.id()));
        Optional.ofNullable(snapshot.made()).ifPresent(made -> allowed.add(made.id()));
        return touched.stream()
                .filter(id -> !allowed.contains(id))
                .findFirst()
                .map(id -> BOUNDARY.vetoes("It would change memory " + id + ", which it does not name."));
    }

    private Optional<String> change(Proposal proposal, ProposalMemory subject, Memory memory) {
        if (!memory.scopeRef().equals(proposal.scopeRef())) {
            return Optional.of("is in another scope");
        }
        if (!subject.seen().describes(memory)) {
            return Optional.of("has changed since this was proposed");
        }
        boolean wanted = proposal.kind().isAgeing()
                && (!memory.verifiedAt().equals(subject.seen().verifiedAt())
                        || candidates.usages(List.of(memory.id())).values().stream()
                                .anyMatch(EvolveMemoryRepository.MemoryUsage::used));
        return wanted ? Optional.of("has been used or said again since this was proposed") : Optional.empty();
    }

    private Optional<String> lostSource(Proposal proposal) {
        ProposalPlan plan = proposal.plan();
        if (!plan.kind().writesText()) {
            return Optional.empty();
        }
        Visibility space = Visibility.ofSpace(proposal.scopeRef().spaceId());
        Long sessionId = plan.sources().sessionId();
        boolean intact = proposal.draft() != null
                && (sessionId == null
                        || sessions.find(space, sessionId)
                                .filter(session ->
                                        session.scopeRef().equals(proposal.scopeRef()) && summaries.hold(session))
                                .isPresent())
                && plan.sources().experienceIds().stream()
                        .allMatch(id -> experiences
                                .find(space, id)
                                .filter(experience -> experience.scopeRef().equals(proposal.scopeRef()))
                                .isPresent());
        if (!intact) {
            return Optional.of("One of its sources has changed since.");
        }
        return Optional.of(plan)
                .filter(summary -> summary.kind().isSummary())
                .flatMap(summary -> summaries.current(proposal.scopeRef(), sessionId))
                .filter(current -> !plan.ids(ProposalMemory.Part.RETIRED).contains(current.id()))
                .map(current -> "Another summary has been promoted since.");
    }
}
