package dev.cairn.domain.spi;

import static dev.cairn.domain.spi.ImportStepContext.SESSION;

import dev.cairn.core.archive.ProofQuoteFinder;
import dev.cairn.core.archive.Session;
import dev.cairn.core.archive.Span;
import dev.cairn.core.archive.Turn;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.redact.Redactor;
import dev.cairn.formats.export.Citation;
import dev.cairn.formats.export.ItemRefs;
import dev.cairn.store.Database;
import dev.cairn.store.archive.SessionRepository;
import dev.cairn.store.archive.TurnRepository;
import jakarta.inject.Singleton;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * Carries evidence through an export and an import. It turns each cited place in a turn into a {@link Citation} with
 * the quoted words, and finds those words again in the imported turns.
 */
@Singleton
public class CitationTransferService {
    /** The place in an imported turn where a citation's quote was found. */
    public record Found(Session session, Turn turn, Span span) {}

    /** The type under which an import records a turn's new line number, if it differs from the number in the file. */
    private static final String MOVED = "moved turn";

    private final Database database;
    private final SessionRepository sessions;
    private final TurnRepository archive;
    private final Redactor redactor;

    CitationTransferService(Database database, SessionRepository sessions, TurnRepository archive, Redactor redactor) {
        this.redactor = redactor;
        this.archive = archive;
        this.sessions = sessions;
        this.database = database;
    }

    /** Quotes each span from its turn. A span whose turn or text is no longer stored is left out. */
    public List<Citation> cite(long spaceId, List<Span> spans) {
        Map<Span, Citation> citations = new HashMap<>();
        List<Long> turnIds = spans.stream().map(Span::turnId).toList();
        archive.pages(Visibility.ofSpace(spaceId), turnIds)
                .flatMap(List::stream)
                .forEach(turn -> {
                    String session =
                            database.one(String.class, "select " + TablePager.refOf("sessions", "?"), turn.sessionId());
                    for (Span span : spans) {
                        if (span.turnId() == turn.id() && !span.of(turn.text()).isBlank()) {
                            citations.put(span, new Citation(session, turn.line(), span.start(), span.of(turn.text())));
                        }
                    }
                });
        return spans.stream().map(citations::get).filter(Objects::nonNull).toList();
    }

    /**
     * Whether this is a dry run that only pretended to add the cited session, so that its turns cannot be looked up.
     */
    public boolean isUnseen(Citation cited, ImportStepContext step) {
        return step.markedId(SESSION, cited.session()).filter(id -> id == 0).isPresent();
    }

    public Optional<Found> find(Citation cited, ImportStepContext step) {
        int line = step.marked(moved(cited.session(), cited.line()))
                .map(Integer::valueOf)
                .orElse(cited.line());
        return step.markedId(SESSION, cited.session())
                .flatMap(id -> sessions.find(step.space(), id))
                .flatMap(session -> archive.lines(step.space(), session.id(), line, line).stream()
                        .findFirst()
                        .flatMap(turn -> span(cited, turn).map(span -> new Found(session, turn, span))));
    }

    private static Optional<Span> span(Citation cited, Turn turn) {
        String quote = cited.quote() == null ? turn.text() : cited.quote();
        if (quote.isBlank()) {
            return Optional.empty();
        }
        return turn.text().startsWith(quote, cited.start())
                ? Optional.of(new Span(turn.id(), cited.start(), cited.start() + quote.length()))
                : ProofQuoteFinder.find(quote, turn);
    }

    public static String[] moved(String session, int line) {
        return new String[] {MOVED, session, Integer.toString(line)};
    }

    public Citation clean(Citation cited) {
        return new Citation(
                ItemRefs.checked(cited.session()),
                cited.line(),
                cited.start(),
                cited.quote() == null ? null : redactor.redact(cited.quote()).text());
    }
}
