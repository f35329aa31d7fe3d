package dev.cairn.domain.distillation;

import dev.cairn.core.archive.Session;
import dev.cairn.core.archive.Turn;
import dev.cairn.core.identity.Actor;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.scope.ScopeRef;
import dev.cairn.core.text.Sentences;
import dev.cairn.domain.conversations.DistillationProgressRepository;
import dev.cairn.domain.distillation.ClaimFilter.FilterResult;
import dev.cairn.domain.identity.TimeZoneService;
import dev.cairn.store.archive.TurnRepository;
import dev.cairn.store.jobs.NewJob;
import dev.cairn.store.jobs.Stage;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;

/** Applies the checks for LLM-proposed memories to memories that an agent distilled itself. Needs a transaction. */
@Singleton
class AgentClaimChecker {
    private final TurnRepository archive;
    private final DistillationProgressRepository marks;
    private final ClaimChecker checks;
    private final ClaimFilter claimFilter;
    private final TimeZoneService zones;

    AgentClaimChecker(
            TurnRepository archive,
            DistillationProgressRepository marks,
            ClaimChecker checks,
            ClaimFilter claimFilter,
            TimeZoneService zones) {
        this.archive = archive;
        this.marks = marks;
        this.checks = checks;
        this.claimFilter = claimFilter;
        this.zones = zones;
    }

    /**
     * The input of the job that compares the accepted memories with the stored ones. {@code screened} is the report
     * from {@link AgentClaimChecker#screen}, which the job includes in its result.
     */
    public record Input(ReconcileReport screened) {
        public NewJob work() {
            return new NewJob("distilled", Stage.RECONCILING, null, this);
        }
    }

    /**
     * Checks the proposed memories against the session's turns. Without a session they have no evidence, so those that
     * are not dropped go to review.
     */
    public FilterResult screen(
            ScopeRef scopeRef,
            Optional<Session> session,
            DistilledMemories proposals,
            long userId,
            boolean forceReview) {
        List<Turn> turns = session.map(found -> read(found, proposals)).orElse(List.of());
        TurnWindow window = TurnWindow.whole(
                        turns, marks.spansToSkip(turns.stream().map(Turn::id).toList()))
                .in(zones.of(userId));
        // A model wrote these memories, so they do not count as a person's decision, even with a person's token.
        return claimFilter.screen(
                scopeRef, checks.check(proposals, window, true), Actor.machineFor(userId), forceReview);
    }

    /** Reads the session's turns. In a very large session, later turns are truncated unless a proposal quotes them. */
    private List<Turn> read(Session session, DistilledMemories proposals) {
        List<Long> ids = archive.ids(session.id(), 1, session.turnCount());
        List<Turn> turns = new ArrayList<>();
        AtomicLong held = new AtomicLong();
        archive.pages(Visibility.ofSpace(session.scopeRef().spaceId()), ids)
                .flatMap(List::stream)
                .forEach(turn -> {
                    boolean whole = held.get() < TurnRepository.PAGE_BYTES
                            || (held.get() < 4L * TurnRepository.PAGE_BYTES && isQuoted(turn, proposals));
                    String text =
                            whole ? turn.text() : Sentences.head(turn.text(), TurnRepository.PAGE_BYTES / ids.size());
                    held.addAndGet(text.length());
                    turns.add(turn.withText(text, turn.speaker()));
                });
        return turns;
    }

    private static boolean isQuoted(Turn turn, DistilledMemories proposals) {
        return proposals.memories().stream()
                .anyMatch(proposal -> !proposal.quote().isEmpty() && turn.text().contains(proposal.quote()));
    }
}
