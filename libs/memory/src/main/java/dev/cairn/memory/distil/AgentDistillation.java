package dev.cairn.memory.distil;

import dev.cairn.core.archive.Session;
import dev.cairn.core.archive.Turn;
import dev.cairn.core.identity.Actor;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.scope.Shelf;
import dev.cairn.core.text.Sentences;
import dev.cairn.memory.distil.Screening.Screened;
import dev.cairn.memory.reconcile.Report;
import dev.cairn.store.archive.Archive;
import dev.cairn.store.identity.UserZones;
import dev.cairn.store.jobs.Stage;
import dev.cairn.store.jobs.Work;
import dev.cairn.store.llm.DistillationMarks;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;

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
        List<Turn> turns = session.map(found -> read(found, proposals)).orElse(List.of());
        Window window = Window.whole(
                        turns, marks.citedByDeleted(turns.stream().map(Turn::id).toList()))
                .in(zones.of(userId));
        // A model wrote these, so they are no person's decision even when they come with a person's token.
        return screening.screen(shelf, checks.check(proposals, window, true), Actor.machineFor(userId), forceReview);
    }

    /** Of a session too large for memory, the later turns keep only their start, unless they are quoted. */
    private List<Turn> read(Session session, Proposals proposals) {
        List<Long> ids = archive.ids(session.id(), 1, session.turnCount());
        List<Turn> turns = new ArrayList<>();
        AtomicLong held = new AtomicLong();
        archive.pages(Visibility.ofSpace(session.shelf().spaceId()), ids)
                .flatMap(List::stream)
                .forEach(turn -> {
                    boolean whole = held.get() < Archive.PAGE_BYTES
                            || (held.get() < 4L * Archive.PAGE_BYTES && isQuoted(turn, proposals));
                    String text = whole ? turn.text() : Sentences.head(turn.text(), Archive.PAGE_BYTES / ids.size());
                    held.addAndGet(text.length());
                    turns.add(turn.saying(text, turn.speaker()));
                });
        return turns;
    }

    private static boolean isQuoted(Turn turn, Proposals proposals) {
        return proposals.memories().stream()
                .anyMatch(proposal -> !proposal.quote().isEmpty() && turn.text().contains(proposal.quote()));
    }
}
