package dev.cairn.domain.conversations;

import static dev.cairn.domain.spi.ImportChecks.require;
import static dev.cairn.domain.spi.ImportStepContext.SESSION;

import dev.cairn.core.archive.RedactedConversation.RedactedTurn;
import dev.cairn.core.archive.Role;
import dev.cairn.core.archive.Session;
import dev.cairn.core.archive.Turn;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.redact.Redactor;
import dev.cairn.core.text.CleanText;
import dev.cairn.domain.spi.CitationTransferService;
import dev.cairn.domain.spi.ExportRequest;
import dev.cairn.domain.spi.ImportStepContext;
import dev.cairn.domain.spi.ItemTransfer;
import dev.cairn.domain.spi.TablePager;
import dev.cairn.formats.export.ExportItem;
import dev.cairn.formats.export.ItemRefs;
import dev.cairn.formats.export.TurnItem;
import dev.cairn.store.Database;
import dev.cairn.store.SqlTypes;
import dev.cairn.store.archive.SessionRepository;
import dev.cairn.store.archive.TurnAppender;
import dev.cairn.store.archive.TurnRepository;
import dev.cairn.store.archive.WithheldTurnRepository;
import dev.cairn.store.space.SpaceHashKeyRepository;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Exports a session's turns, and imports the turns that a session does not have yet. */
@Singleton
class TurnTransfer implements ItemTransfer<TurnItem> {
    private record TurnRow(
            long id,
            int line,
            @Nullable String externalId,
            Role role,
            Instant at,
            boolean excluded,
            boolean released,
            List<Integer> dismissed,
            boolean withheld) {}

    private final SessionRepository sessions;
    private final TurnAppender appender;
    private final Redactor redactor;
    private final WithheldTurnRepository withheld;
    private final ConversationService conversationService;
    private final DistillationChoiceRepository choices;
    private final Database database;
    private final TurnRepository archive;
    private final SpaceHashKeyRepository keys;

    TurnTransfer(
            SessionRepository sessions,
            TurnAppender appender,
            Redactor redactor,
            WithheldTurnRepository withheld,
            ConversationService conversationService,
            DistillationChoiceRepository choices,
            Database database,
            TurnRepository archive,
            SpaceHashKeyRepository keys) {
        this.conversationService = conversationService;
        this.withheld = withheld;
        this.sessions = sessions;
        this.appender = appender;
        this.redactor = redactor;
        this.choices = choices;
        this.database = database;
        this.archive = archive;
        this.keys = keys;
    }

    @Override
    public Outcome apply(TurnItem item, ImportStepContext step) {
        long sessionId = step.markedId(SESSION, item.session()).orElseThrow(() -> ImportStepContext.orphaned(SESSION));
        if (sessionId == 0) {
            return Outcome.ADDED;
        }
        Session session = sessions.find(step.space(), sessionId).orElseThrow(ImportStepContext::erased);
        if (step.marked(CitationTransferService.moved(item.session(), item.line()))
                .isPresent()) {
            return Outcome.UNCHANGED;
        }
        Optional<Integer> held = findLine(session, item);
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
            String dismiss =
                    "insert into dismissed_statements select id, ? from turns where session_id = ? and line = ?";
            item.dismissed().forEach(start -> database.update(dismiss, start, session.id(), line));
            if (item.released() && step.actor().person()) {
                withheld.release(session, line);
            }
            step.grownSessions().add(session.id());
        });
    }

    private static void noteLine(TurnItem item, int line, ImportStepContext step) {
        if (line != item.line()) {
            step.mark(line, CitationTransferService.moved(item.session(), item.line()));
        }
    }

    /** Does nothing, because {@link SessionTransfer} exports each session's turns directly after the session. */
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

    void exportTurns(ExportRequest request, long sessionId, String ref, Consumer<ExportItem> out) {
        TablePager.pages(database, """
                select id, line, line as position, external_id, role, at,
                    exists (select from excluded_turns where turn_id = id) as excluded,
                    exists (select from released_turns where turn_id = id) as released,
                    array(select span_start from dismissed_statements where turn_id = id order by 1) as dismissed,
                    exists (select from index_entries e
                            where e.turn_id = turns.id and e.withheld and e.span_end > e.span_start) as withheld
                from turns where session_id = ?
                """, sessionId, SqlTypes.rows(TurnRow.class), rows -> {
            Map<Long, TurnRow> byId = rows.stream().collect(Collectors.toMap(TurnRow::id, row -> row));
            for (List<Long> ids : archive.split(rows.stream().map(TurnRow::id).toList(), TurnRepository.PAGE_BYTES)) {
                Map<Long, Turn> turns = archive.turns(Visibility.ofSpace(request.spaceId()), ids);
                for (long id : ids) {
                    TurnRow row = Objects.requireNonNull(byId.get(id));
                    Turn turn = turns.get(row.id());
                    String text = turn == null ? "" : turn.text();
                    out.accept(new TurnItem(
                            ref,
                            row.line(),
                            row.externalId(),
                            row.role(),
                            turn == null ? null : turn.speaker(),
                            row.at(),
                            row.withheld() && !request.byPerson() ? ArchivedTurnReader.WITHHELD : text,
                            row.excluded(),
                            row.released(),
                            row.dismissed()));
                }
            }
        });
    }

    /**
     * Returns the turn's line number if the session already has it. A turn matches by its id, or by its line number and
     * role together with its hash or time. The text is not compared, so an erased turn is found too.
     */
    private Optional<Integer> findLine(Session session, TurnItem turn) {
        byte[] hash = keys.hash(session.scopeRef().spaceId()).of(turn.role().label(), turn.content());
        return database.query(sql -> sql.createQuery("""
                        select line from turns where session_id = :session and external_id = :id
                        union all
                        select line from turns
                        where session_id = :session and line = :line and role = :role and (hash = :hash or at = :at)
                            and (external_id is null or cast(:id as text) is null)
                        """)
                .bind("session", session.id())
                .bind("id", turn.id())
                .bind("line", turn.line())
                .bind("role", turn.role())
                .bind("hash", hash)
                .bind("at", turn.at())
                .mapTo(Integer.class)
                .findFirst());
    }
}
