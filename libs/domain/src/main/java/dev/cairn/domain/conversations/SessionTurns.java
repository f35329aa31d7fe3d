package dev.cairn.domain.conversations;

import dev.cairn.core.archive.Session;
import dev.cairn.core.archive.Turn;
import dev.cairn.core.identity.Visibility;
import dev.cairn.store.archive.ForgetRequestRepository;
import dev.cairn.store.archive.TurnRepository;
import jakarta.inject.Singleton;
import java.util.function.Predicate;

/** Reads a session a few turns at a time, since a whole one may not fit in memory. Hidden words are struck out. */
@Singleton
final class SessionTurns {
    private static final int PAGE = 32;

    private final TurnRepository archive;
    private final ForgetRequestRepository hidden;

    SessionTurns(TurnRepository archive, ForgetRequestRepository hidden) {
        this.archive = archive;
        this.hidden = hidden;
    }

    /** Visits lines {@code first} to {@code last} in order, until the visitor returns false. */
    void visit(Session session, int first, int last, Predicate<Turn> visitor) {
        Visibility space = Visibility.ofSpace(session.scopeRef().spaceId());
        int through;
        for (int from = first; from <= last; from = through + 1) {
            through = archive.lastLineWithin(
                    session.id(), from, Math.min(last, from + PAGE - 1), TurnRepository.PAGE_BYTES);
            for (Turn turn : hidden.strikeOutHidden(archive.lines(space, session.id(), from, through))) {
                if (!visitor.test(turn)) {
                    return;
                }
            }
        }
    }
}
