package dev.cairn.evolve.check;

import static dev.cairn.core.evolve.CheckResult.Check.BOUNDARY;

import dev.cairn.core.evolve.CheckResult;
import dev.cairn.core.evolve.Plan;
import dev.cairn.core.evolve.Proposal;
import dev.cairn.core.evolve.Snapshot;
import dev.cairn.core.evolve.Subject;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.store.archive.Sessions;
import dev.cairn.store.evolve.Prospects;
import dev.cairn.store.evolve.Summaries;
import dev.cairn.store.experience.Experiences;
import jakarta.inject.Singleton;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A proposal touches only what it names, all of that is on its shelf, and none of it has changed since. */
@Singleton
class Boundary {
    private final Prospects prospects;
    private final Sessions sessions;
    private final Experiences experiences;
    private final Summaries summaries;

    Boundary(Prospects prospects, Sessions sessions, Experiences experiences, Summaries summaries) {
        this.prospects = prospects;
        this.sessions = sessions;
        this.experiences = experiences;
        this.summaries = summaries;
    }

    /** Before anything is applied. {@code named} holds those of the subjects that still exist in the space. */
    CheckResult before(Proposal proposal, Map<MemoryId, Memory> named) {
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

    /** A veto if applying it has written to a memory that it does not name. */
    Optional<CheckResult> after(Proposal proposal, Snapshot snapshot, List<MemoryId> touched) {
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

    private Optional<String> change(Proposal proposal, Subject subject, Memory memory) {
        if (!memory.shelf().equals(proposal.shelf())) {
            return Optional.of("is in another scope");
        }
        if (!subject.seen().describes(memory)) {
            return Optional.of("has changed since this was proposed");
        }
        boolean wanted = proposal.kind().isAgeing()
                && (!memory.verifiedAt().equals(subject.seen().verifiedAt())
                        || prospects.pasts(List.of(memory.id())).values().stream()
                                .anyMatch(Prospects.Past::used));
        return wanted ? Optional.of("has been used or said again since this was proposed") : Optional.empty();
    }

    private Optional<String> lostSource(Proposal proposal) {
        Plan plan = proposal.plan();
        if (!plan.kind().writesText()) {
            return Optional.empty();
        }
        Visibility space = Visibility.ofSpace(proposal.shelf().spaceId());
        Long sessionId = plan.sources().sessionId();
        boolean intact = proposal.draft() != null
                && (sessionId == null
                        || sessions.find(space, sessionId)
                                .filter(session -> session.shelf().equals(proposal.shelf()) && summaries.hold(session))
                                .isPresent())
                && plan.sources().experienceIds().stream()
                        .allMatch(id -> experiences
                                .find(space, id)
                                .filter(experience -> experience.shelf().equals(proposal.shelf()))
                                .isPresent());
        if (!intact) {
            return Optional.of("One of its sources has changed since.");
        }
        return Optional.of(plan)
                .filter(summary -> summary.kind().isSummary())
                .flatMap(summary -> summaries.current(proposal.shelf(), sessionId))
                .filter(current -> !plan.ids(Subject.Part.RETIRED).contains(current.id()))
                .map(current -> "Another summary has been promoted since.");
    }
}
