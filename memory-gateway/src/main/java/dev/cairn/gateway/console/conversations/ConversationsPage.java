package dev.cairn.gateway.console.conversations;

import dev.cairn.core.archive.Role;
import dev.cairn.core.archive.Session;
import dev.cairn.core.archive.ToolCallLabel;
import dev.cairn.core.archive.Turn;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.text.Page;
import dev.cairn.core.text.Sentences;
import dev.cairn.domain.context.ShownItemHistoryService;
import dev.cairn.domain.conversations.ConversationReader;
import dev.cairn.domain.conversations.DistilledLineCounts;
import dev.cairn.domain.conversations.WithheldPassageService;
import dev.cairn.domain.distillation.DistillationInputService;
import dev.cairn.domain.memories.MemoryListService;
import dev.cairn.domain.requests.FieldChecks;
import dev.cairn.domain.requests.SearchFieldValidator;
import dev.cairn.domain.tasks.ProjectNameResolver;
import dev.cairn.gateway.console.ConsolePage;
import dev.cairn.gateway.console.search.MatchHighlighter;
import dev.cairn.gateway.security.Roles;
import dev.cairn.models.llm.LlmFailure;
import dev.cairn.search.Hit;
import dev.cairn.store.archive.ListedSession;
import io.quarkus.qute.CheckedTemplate;
import io.quarkus.qute.RawString;
import io.quarkus.qute.TemplateInstance;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.DefaultValue;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** Lists, searches and shows conversations, and the passages that are withheld from agents. */
@Path("/conversations")
@RolesAllowed(Roles.PERSON)
public class ConversationsPage extends ConsolePage {
    private static final Scope UNASSIGNED = ConversationReader.UNASSIGNED;
    private static final int LINES = 50;
    private static final int MEMORIES = 20;
    private static final int OPENING_LINES = 5;
    private static final int GIST_CHARS = 200;

    /**
     * A turn with more characters than this is shortened until the user asks for all of it, since a turn may hold a
     * mebibyte.
     */
    private static final int TURN_CHARS = 6000;

    private final ConversationReader reader;
    private final DistillationInputService curation;
    private final WithheldPassageService withheld;
    private final MemoryListService memories;
    private final SearchFieldValidator fields;
    private final ShownItemHistoryService injections;

    ConversationsPage(
            ConversationReader reader,
            DistillationInputService curation,
            WithheldPassageService withheld,
            MemoryListService memories,
            SearchFieldValidator fields,
            ShownItemHistoryService injections) {
        this.reader = reader;
        this.curation = curation;
        this.withheld = withheld;
        this.memories = memories;
        this.fields = fields;
        this.injections = injections;
    }

    @CheckedTemplate(basePath = "conversations")
    static class Templates {
        static native TemplateInstance list(Page<ListedSession> page, List<Said> said, Scope unassigned);

        static native TemplateInstance withheld(Page<WithheldPassageService.WithheldTurn> page);

        /** {@code obstacle} says why the conversation cannot be distilled, or is null if it can. */
        static native TemplateInstance show(
                Session session,
                String opening,
                List<ShownItemHistoryService.InjectionView> given,
                boolean unassigned,
                boolean owner,
                Page<Line> page,
                DistilledLineCounts progress,
                LlmFailure.@Nullable Reason obstacle,
                List<Memory> memories,
                List<Scope> scopes);
    }

    public record Said(Hit.OfTurn hit, RawString text) {}

    /**
     * A turn as the page shows it. {@code text} may be shortened; the full text is cleared from {@code turn} to save
     * memory.
     */
    public record Line(
            Turn turn, String text, boolean cut, boolean whole, boolean excluded, boolean note, List<String> withheld) {
        static Line of(ConversationReader.Line line, @Nullable Integer whole) {
            Turn turn = line.turn();
            String text =
                    whole != null && whole == turn.line() ? turn.text() : Sentences.shorten(turn.text(), TURN_CHARS);
            return new Line(
                    turn.withText("", turn.speaker()),
                    text,
                    !text.equals(turn.text()),
                    whole != null && whole == turn.line(),
                    line.excluded(),
                    turn.externalId() != null && turn.externalId().startsWith(DistillationInputService.NOTE_ID),
                    line.withheld());
        }

        /** Returns the command or edit that a tool's turn records, or null for other turns. */
        public @Nullable ToolCallLabel call() {
            return turn.role() == Role.TOOL ? ToolCallLabel.of(text) : null;
        }

        /** Returns the one-line summary that is shown while a tool's turn is collapsed. */
        public String gist() {
            ToolCallLabel call = call();
            return Sentences.shorten(
                    text.substring(call == null ? 0 : call.line("").length())
                            .strip()
                            .lines()
                            .findFirst()
                            .orElse(""),
                    GIST_CHARS);
        }
    }

    @GET
    public TemplateInstance list(@RestQuery @Nullable String scope, @RestQuery @Nullable String q) {
        Scope filter = Scope.parseFilter(scope);
        String query = fields.optionalQuery(q);
        if (query == null) {
            return Templates.list(reader.list(call.space(), filter, call.paging()), List.of(), UNASSIGNED);
        }
        MatchHighlighter matches = new MatchHighlighter(query);
        List<Said> said = reader
                .search(call.visibility(), query, filter, call.paging().limit())
                .stream()
                .map(hit -> new Said(hit, matches.in(hit)))
                .toList();
        return Templates.list(new Page<>(List.of(), null), said, UNASSIGNED);
    }

    @GET
    @Path("withheld")
    public TemplateInstance withheld() {
        return Templates.withheld(withheld.list(call.caller(), call.visibility(), call.paging()));
    }

    /** Redirects from a quote to the turn that it comes from. */
    @GET
    @Path("named")
    public Response find(
            @RestQuery("session") @Nullable String name,
            @RestQuery @Nullable String source,
            @RestQuery("line") @Nullable Integer line,
            @RestQuery @Nullable String at) {
        int turn = Math.max(1, Objects.requireNonNullElse(line, 1));
        Session session =
                reader.named(call.caller(), call.visibility(), FieldChecks.required("session", name), source, turn, at);
        call.enter(session.scopeRef().spaceId());
        return redirects.to("/conversations/" + session.id() + "?line=" + turn + "#turn-" + turn);
    }

    @GET
    @Path("{id}")
    public TemplateInstance show(
            @RestPath String id,
            @RestQuery("whole") @Nullable Integer whole,
            @RestQuery("line") @DefaultValue("1") Integer line) {
        Session session = reader.find(call.caller(), FieldChecks.id("session", id));
        call.enter(session.scopeRef().spaceId());
        return Templates.show(
                session,
                opening(session),
                injections.of(call.caller(), session.id()),
                session.scopeRef().scope().equals(UNASSIGNED),
                WithheldPassageService.isOwner(call.caller(), session),
                lines(session, line, whole),
                reader.progress(session),
                curation.obstacle(call.caller(), session).orElse(null),
                reader.memoriesFrom(session, MEMORIES),
                memories.scopes(call.visibility()).stream()
                        .filter(scope -> scope.isGlobal()
                                || !ProjectNameResolver.nameOf(scope).isEmpty())
                        .toList());
    }

    /**
     * Returns the user's first message, or else the first turn, for the title. It is empty if the text has been purged.
     */
    private String opening(Session session) {
        return reader.lines(call.visibility(), session, 1, OPENING_LINES)
                .map(ConversationReader.Line::turn)
                .min(Comparator.comparing(turn -> turn.role() != Role.USER))
                .map(Turn::text)
                .orElse("");
    }

    /**
     * Returns the page of turns that the cursor names, or else the page that contains the turn with line number
     * {@code wanted}. The turn with line number {@code whole} is not shortened.
     */
    private Page<Line> lines(Session session, int wanted, @Nullable Integer whole) {
        int after = (int) Math.min(
                call.paging().cursor() == null
                        ? Math.max(0L, wanted - 1L) / LINES * LINES
                        : call.paging().after(),
                session.turnCount());
        List<Line> lines = reader.lines(call.visibility(), session, after + 1, after + LINES)
                .map(line -> Line.of(line, whole))
                .toList();
        return new Page<>(lines, after + LINES < session.turnCount() ? Integer.toString(after + LINES) : null);
    }
}
