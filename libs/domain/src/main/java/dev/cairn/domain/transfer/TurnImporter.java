package dev.cairn.domain.transfer;

import static dev.cairn.domain.transfer.SessionImporter.SESSION;

import dev.cairn.core.archive.RedactedConversation.Said;
import dev.cairn.core.archive.Session;
import dev.cairn.core.archive.Span;
import dev.cairn.core.archive.Turn;
import dev.cairn.core.redact.Redactor;
import dev.cairn.domain.experience.ExperienceReport.Proof;
import dev.cairn.domain.experience.ProofQuotes;
import dev.cairn.formats.export.Citation;
import dev.cairn.formats.export.TurnItem;
import dev.cairn.store.archive.SessionRepository;
import dev.cairn.store.archive.TurnRepository;
import dev.cairn.store.archive.WithheldTurnRepository;
import jakarta.inject.Singleton;
import java.util.Optional;

/** Adds the turns that a session does not hold, and finds cited words in them again. */
@Singleton
class TurnImporter implements ItemImporter<TurnItem> {
    /** Marks the line that a turn has here, where that is not the one it had. */
    private static final String MOVED = "moved turn";

    private final SessionRows rows;
    private final SessionRepository sessions;
    private final TurnRepository archive;
    private final Redactor redactor;
    private final WithheldTurnRepository withheld;

    TurnImporter(
            SessionRows rows,
            SessionRepository sessions,
            TurnRepository archive,
            Redactor redactor,
            WithheldTurnRepository withheld) {
        this.withheld = withheld;
        this.rows = rows;
        this.sessions = sessions;
        this.archive = archive;
        this.redactor = redactor;
    }

    @Override
    public Class<TurnItem> type() {
        return TurnItem.class;
    }

    @Override
    public Outcome apply(TurnItem item, ImportStep step) {
        long sessionId = step.markedId(SESSION, item.session()).orElseThrow(() -> ImportStep.orphaned(SESSION));
        if (sessionId == 0) {
            return Outcome.ADDED;
        }
        Session session = sessions.find(step.space(), sessionId).orElseThrow(ImportStep::erased);
        if (step.marked(moved(item.session(), item.line())).isPresent()) {
            return Outcome.UNCHANGED;
        }
        Optional<Integer> held = rows.lineHolding(session, item);
        if (held.isPresent()) {
            noteLine(item, held.get(), step);
            return Outcome.UNCHANGED;
        }
        return step.write(() -> {
            Said said = new Said(
                    item.id(),
                    item.role(),
                    item.name() == null ? null : redactor.redact(item.name()),
                    item.at(),
                    redactor.redact(item.content()));
            int line = archive.extend(session, step.userId(), said);
            noteLine(item, line, step);
            if (item.excluded()) {
                rows.exclude(session, line);
            }
            if (item.released() && step.actor().person()) {
                withheld.release(session, line);
            }
            step.grownSessions().add(session.id());
        });
    }

    /** Whether the citation names a session that a dry run would have added, and so cannot be looked up. */
    boolean isUnseen(Citation cited, ImportStep step) {
        return step.markedId(SESSION, cited.session()).filter(id -> id == 0).isPresent();
    }

    Optional<Proof> find(Citation cited, ImportStep step) {
        int line = step.marked(moved(cited.session(), cited.line()))
                .map(Integer::valueOf)
                .orElse(cited.line());
        return step.markedId(SESSION, cited.session())
                .flatMap(id -> sessions.find(step.space(), id))
                .flatMap(session -> archive.lines(step.space(), session.id(), line, line).stream()
                        .findFirst()
                        .flatMap(turn -> span(cited, turn).map(span -> new Proof(session, turn, span))));
    }

    private static Optional<Span> span(Citation cited, Turn turn) {
        String quote = cited.quote() == null ? turn.text() : cited.quote();
        if (quote.isBlank()) {
            return Optional.empty();
        }
        return turn.text().startsWith(quote, cited.start())
                ? Optional.of(new Span(turn.id(), cited.start(), cited.start() + quote.length()))
                : ProofQuotes.find(quote, turn);
    }

    private static void noteLine(TurnItem item, int line, ImportStep step) {
        if (line != item.line()) {
            step.mark(line, moved(item.session(), item.line()));
        }
    }

    private static String[] moved(String session, int line) {
        return new String[] {MOVED, session, Integer.toString(line)};
    }
}
