package dev.cairn.domain.conversations;

import dev.cairn.core.archive.Session;
import dev.cairn.core.archive.Turn;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.Space;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.text.Page;
import dev.cairn.core.text.PageRequest;
import dev.cairn.domain.requests.FieldChecks;
import dev.cairn.domain.tasks.SessionProjectRepository;
import dev.cairn.search.Hit;
import dev.cairn.search.ResultBudget;
import dev.cairn.search.Retrieval;
import dev.cairn.search.SearchQuery;
import dev.cairn.search.index.TurnIndexer;
import dev.cairn.store.archive.ListedSession;
import dev.cairn.store.archive.SessionListRepository;
import dev.cairn.store.archive.SessionRepository;
import dev.cairn.store.archive.TurnRepository;
import dev.cairn.store.index.IndexSourceRepository;
import jakarta.inject.Singleton;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lists, searches and reads conversations for a person. Words that wait to be erased are struck out. */
@Singleton
public class ConversationReader {
    /** The scope of a conversation that belongs to no project yet. */
    public static final Scope UNASSIGNED = SessionProjectRepository.WAITING;

    private final SessionListRepository lists;
    private final SessionRepository sessions;
    private final TurnRepository archive;
    private final DistillationChoiceRepository choices;
    private final IndexSourceRepository index;
    private final Retrieval retrieval;

    ConversationReader(
            SessionListRepository lists,
            SessionRepository sessions,
            TurnRepository archive,
            DistillationChoiceRepository choices,
            IndexSourceRepository index,
            Retrieval retrieval) {
        this.lists = lists;
        this.sessions = sessions;
        this.archive = archive;
        this.choices = choices;
        this.index = index;
        this.retrieval = retrieval;
    }

    /**
     * A turn as a person sees it.
     *
     * @param excluded whether the turn is excluded from distilling, so that no memories are made from it
     * @param withheld the turn's passages that agents are not given, because they look like planted instructions
     */
    public record Line(Turn turn, boolean excluded, List<String> withheld) {}

    public Page<ListedSession> list(Space space, @Nullable Scope scope, PageRequest page) {
        return lists.page(space, scope, page);
    }

    public List<Hit.OfTurn> search(Visibility visibility, String query, @Nullable Scope scope, int limit) {
        return retrieval
                .search(visibility, SearchQuery.of(query, scope, ResultBudget.ofTurns(limit, 1)))
                .turns();
    }

    public Session find(Caller caller, long id) {
        return sessions.find(caller.visibility(), id).orElseThrow(() -> FieldChecks.notFound("session"));
    }

    /**
     * Finds a session by the id that its sender gave it, among those with at least {@code line} turns. If several
     * match, it prefers a session whose turn at that line number was said at {@code time}, and then a session in a
     * {@code preferred} space.
     */
    public Session named(
            Caller caller,
            Visibility preferred,
            String name,
            @Nullable String source,
            int line,
            @Nullable String time) {
        return Stream.of(preferred, caller.visibility())
                .flatMap(where -> sessions.named(where, name, source).stream())
                .filter(candidate -> candidate.turnCount() >= line)
                .min(Comparator.comparing(candidate -> !saidAt(caller, candidate, line, time)))
                .orElseThrow(() -> FieldChecks.notFound("session"));
    }

    /**
     * Streams the turns with line numbers from {@code first} to {@code last}. They are read a page at a time, because
     * they may not all fit in memory.
     */
    public Stream<Line> lines(Visibility visibility, Session session, int first, int last) {
        Set<Integer> withheld = index.withheldLines(visibility, session.id(), first, last);
        Set<Integer> excluded = choices.excludedLines(session);
        return archive.withoutHiddenWords(visibility, archive.ids(session.id(), first, last))
                .map(turn -> new Line(
                        turn,
                        excluded.contains(turn.line()),
                        withheld.contains(turn.line()) ? withheldPassages(turn) : List.of()));
    }

    public DistilledLineCounts progress(Session session) {
        return choices.progress(session);
    }

    public List<Memory> memoriesFrom(Session session, int limit) {
        return choices.memoriesFrom(session, limit);
    }

    private static List<String> withheldPassages(Turn turn) {
        return TurnIndexer.plantedPassages(turn.text()).stream()
                .limit(WithheldPassageService.SHOWN_PASSAGES)
                .toList();
    }

    private boolean saidAt(Caller caller, Session session, int line, @Nullable String time) {
        return time != null
                && archive.lines(caller.visibility(), session.id(), line, line).stream()
                        .anyMatch(turn -> turn.at().toString().equals(time));
    }
}
