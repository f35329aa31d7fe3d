package dev.cairn.memory.distil;

import dev.cairn.core.archive.Session;
import dev.cairn.core.archive.Turn;
import dev.cairn.core.identity.Actor;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.scope.Shelf;
import dev.cairn.memory.distil.Screening.Screened;
import dev.cairn.memory.reconcile.Report;
import dev.cairn.store.archive.Archive;
import dev.cairn.store.identity.UserZones;
import dev.cairn.store.jobs.Stage;
import dev.cairn.store.jobs.Work;
import dev.cairn.store.llm.DistillationMarks;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;

/** Puts what an agent distilled for itself through the checks that Cairn's own LLM gets. Needs a transaction. */
@Singleton
public class AgentDistillation {
    private final Archive archive;
    private final DistillationMarks marks;
    private final ClaimChecks checks;
    private final Screening screening;
    private final UserZones zones;

    AgentDistillation(
            Archive archive, DistillationMarks marks, ClaimChecks checks, Screening screening, UserZones zones) {
        this.archive = archive;
        this.marks = marks;
        this.checks = checks;
        this.screening = screening;
        this.zones = zones;
    }

    /** The input of the job that reconciles the admitted drafts. */
    public record Input(Report screened) {
        public Work work() {
            return new Work("distilled", Stage.RECONCILING, null, this);
        }
    }

    /** Without a session there is no evidence to check, and every memory goes to review. */
    public Screened screen(
            Shelf shelf, Optional<Session> session, Proposals proposals, long userId, boolean forceReview) {
        List<Turn> turns = session.map(
                        found -> archive.lines(Visibility.ofSpace(shelf.spaceId()), found.id(), 1, found.turnCount()))
                .orElse(List.of());
        Window window = Window.whole(
                        turns, marks.citedByDeleted(turns.stream().map(Turn::id).toList()))
                .in(zones.of(userId));
        // A model wrote these, so they are no person's decision even when they come with a person's token.
        return screening.screen(shelf, checks.check(proposals, window, true), Actor.machineFor(userId), forceReview);
    }
}
