package dev.cairn.domain.context;

import dev.cairn.core.archive.Session;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.memory.Kind;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.core.memory.MemoryStatus;
import dev.cairn.core.memory.Tier;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.text.Labelled;
import dev.cairn.core.text.PageRequest;
import dev.cairn.domain.identity.TimeZoneService;
import dev.cairn.domain.requests.Arg;
import dev.cairn.domain.requests.SearchFieldValidator;
import dev.cairn.domain.tasks.ProjectNameResolver;
import dev.cairn.search.Hit;
import dev.cairn.search.ResultBudget;
import dev.cairn.search.Retrieval;
import dev.cairn.search.SearchQuery;
import dev.cairn.search.SearchResult;
import dev.cairn.search.block.ExcerptSelector;
import dev.cairn.search.block.MemoryListBlockKind;
import dev.cairn.search.block.MemoryListBlockKind.WrittenMemories;
import dev.cairn.store.RowFilter;
import dev.cairn.store.archive.SessionRepository;
import dev.cairn.store.memory.MemoryRepository;
import dev.cairn.store.memory.SharedCopyRepository;
import dev.cairn.store.space.AuthorRepository;
import jakarta.inject.Singleton;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Recalls what is known about a project: the matches for a question or, without a question, the latest memories and
 * sessions.
 */
@Singleton
public class ProjectRecallService {
    private static final int MAX_PROJECTS = 2;
    private static final int MAX_EACH = 8;
    private static final int SUMMARY_CHARS = 160;
    private static final String GAP = "\n\n";

    /** Selects what to recall: past sessions ({@code HISTORY}), memories ({@code EXPERIENCE}) or both. */
    public enum Knowledge implements Labelled {
        AUTO,
        HISTORY,
        EXPERIENCE,
        BOTH
    }

    /** A request for the history of the projects that a text names. */
    public record Mention(
            @Arg("Text that names one or two projects.") String query,

            @Arg("Size of the block. Default 4000.") @Nullable
            Integer maxChars,

            @Arg(TimeZoneService.ARGUMENT) @Nullable String timezone) {}

    public record ProjectHistory(
            String block,
            List<MemoryId> selectedIds,
            List<String> matchedProjects,
            int usedChars,
            List<String> diagnostics) {}

    public record KnowledgeQuery(
            @Arg("The project's name; empty for global.") String project,
            @Arg("A question; empty lists the latest.") String query,

            @Arg("history (what was said), experience (what was learnt), both or auto (default).") @Nullable
            String kind,

            @Arg("Size of the block. Default 4000.") @Nullable
            Integer maxChars,

            @Arg(TimeZoneService.ARGUMENT) @Nullable String timezone) {}

    /** The past sessions and the memories that were recalled for a project. */
    public record Known(
            Knowledge kind,
            String project,
            String block,
            int usedChars,
            List<MemoryId> selectedIds,
            List<Knowledge> recallChannels,
            List<PastSession> history,
            List<Answer> qa,
            SearchResult.@Nullable UnknownScope unknownScope) {}

    public record PastSession(long archiveId, String summary, LocalDate date, String readTool, String project) {
        PastSession(long archiveId, String summary, LocalDate date, Scope scope) {
            this(archiveId, summary, date, "conversation_read", ProjectNameResolver.nameOf(scope));
        }
    }

    /** A memory in question-and-answer form: {@code question} is its key, and {@code trigger} lists its tags. */
    public record Answer(
            MemoryId id,
            String question,
            String answer,
            String category,
            String trigger,
            String project,
            String scope) {
        Answer(MemoryId id, String key, String text, Kind kind, List<String> tags, Scope scope) {
            this(
                    id,
                    key,
                    text,
                    kind.label(),
                    String.join(", ", tags),
                    ProjectNameResolver.nameOf(scope),
                    scope.isGlobal() ? "global" : "project");
        }
    }

    private record RecalledHistory(
            String block,
            List<PastSession> history,
            List<Answer> answers,
            SearchResult.@Nullable UnknownScope unknownScope) {
        List<MemoryId> ids() {
            return answers.stream().map(Answer::id).toList();
        }
    }

    private final SearchFieldValidator fields;
    private final ProjectNameResolver projects;
    private final Retrieval retrieval;
    private final MemoryRepository memories;
    private final SessionRepository sessions;
    private final AuthorRepository authors;
    private final SharedCopyRepository copies;
    private final TimeZoneService zones;

    ProjectRecallService(
            SearchFieldValidator fields,
            ProjectNameResolver projects,
            Retrieval retrieval,
            MemoryRepository memories,
            SessionRepository sessions,
            AuthorRepository authors,
            SharedCopyRepository copies,
            TimeZoneService zones) {
        this.fields = fields;
        this.projects = projects;
        this.retrieval = retrieval;
        this.memories = memories;
        this.sessions = sessions;
        this.authors = authors;
        this.copies = copies;
        this.zones = zones;
    }

    public ProjectHistory ofMentioned(Caller caller, @Nullable String space, Mention mention) {
        Visibility visibility = caller.visibility(space).in(zones.of(caller, mention.timezone()));
        String text = fields.query(mention.query());
        int maxChars = SearchFieldValidator.chars(mention.maxChars(), SearchFieldValidator.DEFAULT_CHARS);
        List<Scope> named =
                projects.namedIn(visibility, text).stream().limit(MAX_PROJECTS).toList();
        List<String> blocks = new ArrayList<>();
        List<MemoryId> ids = new ArrayList<>();
        for (Scope scope : named) {
            int share = (maxChars + GAP.length()) / named.size() - GAP.length();
            RecalledHistory found = search(
                    visibility,
                    SearchQuery.of(text, scope, ResultBudget.ofEach(MAX_EACH, share))
                            .forInjection());
            RecalledHistory history = found.block().isEmpty() ? latest(visibility, scope, 0, MAX_EACH, share) : found;
            if (!history.block().isEmpty()) {
                blocks.add(history.block());
                ids.addAll(history.ids());
            }
        }
        String block = String.join(GAP, blocks);
        return new ProjectHistory(
                block,
                ids.stream().distinct().toList(),
                named.stream().map(ProjectNameResolver::nameOf).toList(),
                block.length(),
                named.isEmpty() ? List.of("no_project_named") : List.of());
    }

    public Known ofProject(Caller caller, @Nullable String space, KnowledgeQuery request) {
        Visibility visibility = caller.visibility(space).in(zones.of(caller, request.timezone()));
        Knowledge kind = Labelled.parse(Knowledge.class, "kind", Objects.requireNonNullElse(request.kind(), "auto"));
        int turns = kind == Knowledge.EXPERIENCE ? 0 : MAX_EACH;
        int answers = kind == Knowledge.HISTORY ? 0 : MAX_EACH;
        int maxChars = SearchFieldValidator.chars(request.maxChars(), SearchFieldValidator.DEFAULT_CHARS);
        Scope scope = projects.scopeOf(visibility, request.project());
        String text = fields.optionalQuery(request.query());
        RecalledHistory found = text == null
                ? latest(visibility, scope, turns, answers, maxChars)
                : search(
                        visibility,
                        SearchQuery.of(
                                text, scope, new ResultBudget(turns + answers, turns, answers, maxChars, maxChars)));
        List<Knowledge> channels = new ArrayList<>();
        if (!found.history().isEmpty()) {
            channels.add(Knowledge.HISTORY);
        }
        if (!found.answers().isEmpty()) {
            channels.add(Knowledge.EXPERIENCE);
        }
        return new Known(
                kind == Knowledge.AUTO ? Knowledge.BOTH : kind,
                ProjectNameResolver.nameOf(scope),
                found.block(),
                found.block().length(),
                found.ids(),
                channels,
                found.history(),
                found.answers(),
                found.unknownScope());
    }

    private RecalledHistory search(Visibility visibility, SearchQuery query) {
        SearchResult result = retrieval.search(visibility, query);
        ExcerptSelector excerpts = new ExcerptSelector(query.text());
        Map<Long, PastSession> history = new LinkedHashMap<>();
        for (Hit.OfTurn turn : result.turnsInBlock()) {
            String summary = excerpts.marked(turn.text(), SUMMARY_CHARS);
            history.putIfAbsent(
                    turn.archiveId(),
                    new PastSession(
                            turn.archiveId(),
                            summary,
                            LocalDate.ofInstant(turn.at(), visibility.zone()),
                            turn.scope()));
        }
        List<Answer> answers = result.memoriesInBlock().stream()
                .map(hit -> new Answer(hit.memoryId(), hit.key(), hit.text(), hit.kind(), hit.tags(), hit.scope()))
                .toList();
        return new RecalledHistory(result.block(), List.copyOf(history.values()), answers, result.unknownScope());
    }

    private RecalledHistory latest(
            Visibility visibility, Scope scope, int sessionCount, int memoryCount, int maxChars) {
        List<Memory> active = memories.list(
                        visibility, scope, MemoryStatus.ACTIVE, null, RowFilter.NONE, PageRequest.parse(null, null))
                .items();
        List<Memory> newest = copies.withoutCopiesOfVisible(visibility, active).stream()
                .filter(memory ->
                        MemoryDetailService.isValidNow(memory) && memory.claim().tier() != Tier.REFERENCE)
                .limit(memoryCount)
                .toList();
        WrittenMemories block = MemoryListBlockKind.LATEST.write(
                newest, authors.ofMemories(visibility, newest), maxChars, visibility.zone());
        List<Answer> answers = newest.stream()
                .filter(memory -> block.memories().contains(memory.id()))
                .map(memory -> new Answer(
                        memory.id(),
                        memory.key(),
                        memory.claim().content(),
                        memory.claim().kind(),
                        memory.claim().tags(),
                        scope))
                .toList();
        List<PastSession> history = sessions.latest(visibility, scope, sessionCount).stream()
                .map(session -> new PastSession(
                        session.id(),
                        describe(session),
                        LocalDate.ofInstant(session.occurredAt(), visibility.zone()),
                        scope))
                .toList();
        return new RecalledHistory(block.text(), history, answers, null);
    }

    private static String describe(Session session) {
        return session.turnCount() + " turns, " + session.source() + "/" + session.externalId();
    }
}
