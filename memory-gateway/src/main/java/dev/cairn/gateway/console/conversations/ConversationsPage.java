package dev.cairn.gateway.console.conversations;

import dev.cairn.core.archive.Session;
import dev.cairn.core.archive.Turn;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.text.Page;
import dev.cairn.domain.conversations.CurationRepository;
import dev.cairn.domain.conversations.WithheldService;
import dev.cairn.domain.distillation.CurationService;
import dev.cairn.domain.requests.Fields;
import dev.cairn.domain.requests.QueryFields;
import dev.cairn.domain.tasks.AttributionRepository;
import dev.cairn.domain.tasks.ProjectNames;
import dev.cairn.gateway.console.frame.ConsolePage;
import dev.cairn.gateway.console.frame.Form;
import dev.cairn.gateway.console.frame.PageCall;
import dev.cairn.gateway.console.frame.PageReply;
import dev.cairn.gateway.console.frame.Route;
import dev.cairn.gateway.console.frame.Section;
import dev.cairn.gateway.console.frame.Shortened;
import dev.cairn.gateway.console.frame.TextPiece;
import dev.cairn.gateway.console.search.MatchHighlighter;
import dev.cairn.models.llm.LlmFailure.Reason;
import dev.cairn.search.Budget;
import dev.cairn.search.Hit;
import dev.cairn.search.Retrieval;
import dev.cairn.search.SearchQuery;
import dev.cairn.search.index.TurnIndexer;
import dev.cairn.store.archive.ForgetRequestRepository;
import dev.cairn.store.archive.SessionListRepository;
import dev.cairn.store.archive.SessionRepository;
import dev.cairn.store.archive.TurnRepository;
import dev.cairn.store.index.IndexSources;
import dev.cairn.store.space.ScopeRepository;
import jakarta.inject.Singleton;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lists, searches and shows conversations. */
@Singleton
class ConversationsPage implements ConsolePage {
    private static final int LINES = 50;
    private static final int MEMORIES = 20;
    private static final int OPENING_CHARS = 300;

    /** A turn may hold a mebibyte; beyond this it is shown in full only when asked for. */
    private static final int TURN_CHARS = 6000;

    private final SessionListRepository lists;
    private final SessionRepository sessions;
    private final TurnRepository archive;
    private final ForgetRequestRepository hidden;
    private final ScopeRepository scopeRepository;
    private final CurationRepository curation;
    private final CurationService curationService;
    private final Retrieval retrieval;
    private final QueryFields fields;
    private final IndexSources index;

    ConversationsPage(
            SessionListRepository lists,
            SessionRepository sessions,
            TurnRepository archive,
            ForgetRequestRepository hidden,
            ScopeRepository scopeRepository,
            CurationRepository curation,
            CurationService curationService,
            Retrieval retrieval,
            QueryFields fields,
            IndexSources index) {
        this.index = index;
        this.retrieval = retrieval;
        this.fields = fields;
        this.lists = lists;
        this.sessions = sessions;
        this.archive = archive;
        this.hidden = hidden;
        this.scopeRepository = scopeRepository;
        this.curation = curation;
        this.curationService = curationService;
    }

    record Row(Session session, String opening, boolean unassigned) {}

    record Listing(List<Scope> scopes, Page<Row> page, List<Said> said) {}

    record Said(Hit.OfTurn hit, List<TextPiece> text) {}

    /** Only {@code text} is kept of the turn's words. */
    record Line(Turn turn, String text, boolean cut, boolean excluded, boolean note, List<String> withheld) {
        static Line of(Turn turn, boolean whole, boolean excluded, boolean withheld) {
            String text = whole ? turn.text() : Shortened.to(TURN_CHARS, turn.text());
            return new Line(
                    turn.saying("", turn.speaker()),
                    text,
                    !text.equals(turn.text()),
                    excluded,
                    turn.externalId() != null && turn.externalId().startsWith(CurationService.NOTE_ID),
                    withheld
                            ? TurnIndexer.plantedPassages(turn.text()).stream()
                                    .limit(WithheldService.SHOWN_PASSAGES)
                                    .toList()
                            : List.of());
        }
    }

    /** {@code obstacle} says why it cannot be distilled, if it cannot. */
    record Shown(
            Session session,
            boolean unassigned,
            boolean owner,
            Page<Line> page,
            CurationRepository.Progress progress,
            @Nullable Reason obstacle,
            List<Memory> memories,
            List<Scope> scopes) {}

    @Override
    public Section section() {
        return Section.CONVERSATIONS;
    }

    @Override
    public List<Route> routes() {
        return List.of(
                Route.get("/conversations", this::list),
                Route.get("/conversations/named", this::find),
                Route.get("/conversations/:id", this::show));
    }

    private PageReply list(PageCall visit) {
        Scope scope = Scope.parseFilter(visit.form().text("scope"));
        List<Scope> scopes = scopeRepository.scopes(visit.visibility());
        String query = fields.optionalQuery(visit.form().text("q"));
        if (query != null) {
            return PageReply.page(
                    "conversations/list",
                    new Listing(scopes, new Page<>(List.of(), null), search(visit, query, scope)));
        }
        Page<Row> page = lists.page(visit.space(), scope, visit.page())
                .map(rows -> rows.stream()
                        .map(row -> new Row(
                                row.session(),
                                Shortened.to(OPENING_CHARS, row.opening().text()),
                                isUnassigned(row.session())))
                        .toList());
        return PageReply.page("conversations/list", new Listing(scopes, page, List.of()));
    }

    private List<Said> search(PageCall visit, String query, @Nullable Scope scope) {
        MatchHighlighter matches = new MatchHighlighter(query);
        return retrieval
                .search(
                        visit.visibility(),
                        SearchQuery.of(query, scope, Budget.ofTurns(visit.page().limit(), 1)))
                .turns()
                .stream()
                .map(hit -> new Said(hit, matches.in(hit.text())))
                .toList();
    }

    /** Evidence knows a session by the name that its sender gave it, which several may share: the turn's time tells. */
    private PageReply find(PageCall visit) {
        Form form = visit.form();
        int line = Math.max(1, Objects.requireNonNullElse(form.number("line"), 1));
        Session session = Stream.of(visit.visibility(), visit.caller().visibility())
                .flatMap(where -> sessions.named(where, form.required("session"), form.text("source")).stream())
                .filter(candidate -> candidate.turnCount() >= line)
                .min(Comparator.comparing(candidate -> !saidAt(visit, candidate, line, form.text("at"))))
                .orElseThrow(() -> Fields.notFound("session"));
        visit.enter(session.scopeRef().spaceId());
        return PageReply.redirect("/conversations/" + session.id()
                + (line > LINES ? "?cursor=" + (line - 1) / LINES * LINES : "") + "#turn-" + line);
    }

    private boolean saidAt(PageCall visit, Session session, int line, @Nullable String time) {
        return time != null
                && archive.lines(visit.caller().visibility(), session.id(), line, line).stream()
                        .anyMatch(turn -> turn.at().toString().equals(time));
    }

    private PageReply show(PageCall visit) {
        Session session = sessions.find(visit.caller().visibility(), visit.id("session"))
                .orElseThrow(() -> Fields.notFound("session"));
        visit.enter(session.scopeRef().spaceId());
        return PageReply.page(
                "conversations/show",
                new Shown(
                        session,
                        isUnassigned(session),
                        WithheldService.isOwner(visit.caller(), session),
                        lines(visit, session),
                        curation.progress(session),
                        curationService.obstacle(visit.caller(), session).orElse(null),
                        curation.memoriesFrom(session, MEMORIES),
                        scopeRepository.scopes(visit.visibility()).stream()
                                .filter(scope -> scope.isGlobal()
                                        || !ProjectNames.nameOf(scope).isEmpty())
                                .toList()));
    }

    private Page<Line> lines(PageCall visit, Session session) {
        int after = (int) Math.min(visit.page().after(), session.turnCount());
        Integer whole = visit.form().number("whole");
        Set<Integer> withheld = index.withheldLines(visit.visibility(), session.id(), after + 1, after + LINES);
        Set<Integer> excluded = curation.excludedLines(session);
        List<Line> lines = archive.pages(visit.visibility(), archive.ids(session.id(), after + 1, after + LINES))
                .flatMap(read -> hidden.veil(read).stream())
                .map(turn -> Line.of(
                        turn,
                        whole != null && whole == turn.line(),
                        excluded.contains(turn.line()),
                        withheld.contains(turn.line())))
                .toList();
        return new Page<>(lines, after + LINES < session.turnCount() ? Integer.toString(after + LINES) : null);
    }

    private static boolean isUnassigned(Session session) {
        return session.scopeRef().scope().equals(AttributionRepository.WAITING);
    }
}
