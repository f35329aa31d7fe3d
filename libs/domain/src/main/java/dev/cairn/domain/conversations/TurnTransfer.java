package dev.cairn.domain.conversations;

import static dev.cairn.domain.spi.ImportChecks.require;
import static dev.cairn.domain.spi.ImportStep.SESSION;

import dev.cairn.core.archive.RedactedConversation.RedactedTurn;
import dev.cairn.core.archive.Session;
import dev.cairn.core.redact.Redactor;
import dev.cairn.core.text.CleanText;
import dev.cairn.domain.spi.CitationService;
import dev.cairn.domain.spi.ExportRequest;
import dev.cairn.domain.spi.ImportStep;
import dev.cairn.domain.spi.ItemTransfer;
import dev.cairn.formats.export.ExportItem;
import dev.cairn.formats.export.ItemRefs;
import dev.cairn.formats.export.TurnItem;
import dev.cairn.store.archive.SessionRepository;
import dev.cairn.store.archive.TurnAppender;
import dev.cairn.store.archive.WithheldTurnRepository;
import jakarta.inject.Singleton;
import java.util.Optional;
import java.util.function.Consumer;

/** Imports the turns that a session does not hold yet. */
@Singleton
class TurnTransfer implements ItemTransfer<TurnItem> {

    private final SessionTransferRepository rows;
    private final SessionRepository sessions;
    private final TurnAppender appender;
    private final Redactor redactor;
    private final WithheldTurnRepository withheld;
    private final ConversationService conversationService;
    private final DistillationChoiceRepository choices;

    TurnTransfer(
            SessionTransferRepository rows,
            SessionRepository sessions,
            TurnAppender appender,
            Redactor redactor,
            WithheldTurnRepository withheld,
            ConversationService conversationService,
            DistillationChoiceRepository choices) {
        this.conversationService = conversationService;
        this.withheld = withheld;
        this.rows = rows;
        this.sessions = sessions;
        this.appender = appender;
        this.redactor = redactor;
        this.choices = choices;
    }

    @Override
    public Outcome apply(TurnItem item, ImportStep step) {
        long sessionId = step.markedId(SESSION, item.session()).orElseThrow(() -> ImportStep.orphaned(SESSION));
        if (sessionId == 0) {
            return Outcome.ADDED;
        }
        Session session = sessions.find(step.space(), sessionId).orElseThrow(ImportStep::erased);
        if (step.marked(CitationService.moved(item.session(), item.line())).isPresent()) {
            return Outcome.UNCHANGED;
        }
        Optional<Integer> held = rows.findLine(session, item);
        if (held.isPresent()) {
            noteLine(item, held.get(), step);
            return Outcome.UNCHANGED;
        }
        return step.write(() -> {
            RedactedTurn said = new RedactedTurn(
                    item.id(),
                    item.role(),
                    item.name() == null ? null : redactor.redact(item.name()),
                    item.at(),
                    redactor.redact(item.content()));
            int line = appender.appendImported(session, step.userId(), said);
            noteLine(item, line, step);
            if (item.excluded()) {
                choices.setExcluded(session, line, true);
            }
            item.dismissed().forEach(start -> rows.dismiss(session, line, start));
            if (item.released() && step.actor().person()) {
                withheld.release(session, line);
            }
            step.grownSessions().add(session.id());
        });
    }

    private static void noteLine(TurnItem item, int line, ImportStep step) {
        if (line != item.line()) {
            step.mark(line, CitationService.moved(item.session(), item.line()));
        }
    }

    /** Turns are exported with their session. */
    @Override
    public void export(ExportRequest request, Consumer<ExportItem> out) {}

    @Override
    public TurnItem clean(TurnItem turn) {
        require(turn.line() >= 1, "line counts from 1.");
        RedactedTurn said = conversationService.redactTurn(
                "turn",
                turn.id() == null ? null : CleanText.of(turn.id()),
                turn.role(),
                turn.name(),
                turn.at(),
                turn.content());
        return new TurnItem(
                ItemRefs.checked(turn.session()),
                turn.line(),
                said.id(),
                said.role(),
                said.speaker() == null ? null : said.speaker().text(),
                said.at(),
                said.text().text(),
                turn.excluded(),
                turn.released(),
                turn.dismissed());
    }
}
