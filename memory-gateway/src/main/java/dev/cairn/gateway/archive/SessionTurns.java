package dev.cairn.gateway.archive;

import dev.cairn.core.archive.Session;
import dev.cairn.core.archive.Turn;
import dev.cairn.core.identity.Visibility;
import dev.cairn.store.archive.Archive;
import dev.cairn.store.erasure.ForgetRequests;
import jakarta.inject.Singleton;
import java.util.function.Predicate;

/** Reads a session a few turns at a time, since a whole one may not fit in memory. Hidden words are struck out. */
@Singleton
final class SessionTurns {
    private static final int PAGE = 32;

    private final Archive archive;
    private final ForgetRequests hidden;

    SessionTurns(Archive archive, ForgetRequests hidden) {
        this.archive = archive;
        this.hidden = hidden;
    }

    /** Visits lines {@code first} to {@code last} in order, until the visitor returns false. */
    void visit(Session session, int first, int last, Predicate<Turn> visitor) {
        Visibility space = Visibility.ofSpace(session.shelf().spaceId());
        int through;
        for (int from = first; from <= last; from = through + 1) {
            through = archive.lastLineWithin(session.id(), from, Math.min(last, from + PAGE - 1), Archive.PAGE_BYTES);
            for (Turn turn : hidden.veil(archive.lines(space, session.id(), from, through))) {
                if (!visitor.test(turn)) {
                    return;
                }
            }
        }
    }
}
