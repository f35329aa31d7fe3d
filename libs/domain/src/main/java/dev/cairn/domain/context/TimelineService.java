package dev.cairn.domain.context;

import dev.cairn.core.archive.Role;
import dev.cairn.core.archive.Session;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.text.PageRequest;
import dev.cairn.core.text.Times;
import dev.cairn.domain.context.SessionExcerptReader.Excerpt;
import dev.cairn.domain.identity.TimeZoneService;
import dev.cairn.domain.tasks.ProjectNameResolver;
import dev.cairn.store.archive.SessionRepository;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lists sessions in time order, each with what it was about and what was decided or left open in it. */
@Singleton
public class TimelineService {
    private static final String USUAL_SESSIONS = "30";

    /** For one session, at most this many decisions are listed, and as many open items (things left to do later). */
    private static final int STATEMENTS = 6;

    /**
     * The filters for a timeline, all of which are optional. {@code since} and {@code until} are dates or times, and
     * {@code until} is excluded.
     */
    public record TimelineQuery(
            @Nullable String scope,
            @Nullable String since,
            @Nullable String until,
            @Nullable String limit,
            @Nullable String timezone) {}

    /**
     * The latest sessions of the period, oldest first. {@code earlier} is true if the period has older sessions too.
     */
    public record Timeline(List<TimelineEntry> items, boolean earlier, String timezone) {}

    /**
     * One session of a timeline. {@code about} is its first prompt, and {@code ended} is the assistant's last reply.
     */
    public record TimelineEntry(
            long archiveId,
            String sessionId,
            String space,
            Scope scope,
            String source,
            Instant at,
            int turns,
            @Nullable String about,
            List<UserStatement.View> decided,
            List<UserStatement.View> open,
            @Nullable String ended) {}

    private final StartContextRepository repository;
    private final StatementFinder finder;
    private final SessionExcerptReader excerptReader;
    private final SessionRepository sessions;
    private final ProjectNameResolver projects;
    private final TimeZoneService zones;

    TimelineService(
            StartContextRepository repository,
            StatementFinder finder,
            SessionExcerptReader excerptReader,
            SessionRepository sessions,
            ProjectNameResolver projects,
            TimeZoneService zones) {
        this.repository = repository;
        this.finder = finder;
        this.excerptReader = excerptReader;
        this.sessions = sessions;
        this.projects = projects;
        this.zones = zones;
    }

    public Timeline read(Caller caller, @Nullable String space, TimelineQuery query) {
        Visibility visibility = caller.visibility(space).in(zones.of(caller, query.timezone()));
        int limit = PageRequest.parse(null, query.limit() == null ? USUAL_SESSIONS : query.limit())
                .limit();
        List<Long> latest = repository.sessions(
                visibility,
                query.scope() == null ? null : projects.resolveAlias(visibility, Scope.parse(query.scope())),
                null,
                Times.parse("since", query.since(), visibility.zone()),
                Times.parse("until", query.until(), visibility.zone()),
                limit + 1);
        return new Timeline(
                entries(visibility, latest.stream().limit(limit).toList()),
                latest.size() > limit,
                visibility.zone().getId());
    }

    List<TimelineEntry> latest(Visibility visibility, Scope scope, int limit) {
        return entries(visibility, repository.sessions(visibility, scope, null, null, null, limit));
    }

    private List<TimelineEntry> entries(Visibility visibility, List<Long> sessionIds) {
        return sessions.find(visibility, sessionIds).values().stream()
                .sorted(Comparator.comparing(Session::occurredAt).thenComparingLong(Session::id))
                .map(session -> entry(visibility, session))
                .toList();
    }

    private TimelineEntry entry(Visibility visibility, Session session) {
        List<UserStatement> said = finder.in(visibility, List.of(session.id()), null, true);
        return new TimelineEntry(
                session.id(),
                session.externalId(),
                visibility.space(session.scopeRef().spaceId()).name(),
                session.scopeRef().scope(),
                session.source(),
                session.occurredAt(),
                session.turnCount(),
                excerptReader
                        .beginning(visibility, session.id())
                        .map(Excerpt::text)
                        .orElse(null),
                highestScoring(said, false),
                highestScoring(said, true),
                excerptReader.ending(visibility, session.id()).stream()
                        .filter(excerpt -> excerpt.turn().role() == Role.ASSISTANT)
                        .map(Excerpt::text)
                        .findFirst()
                        .orElse(null));
    }

    private static List<UserStatement.View> highestScoring(List<UserStatement> said, boolean open) {
        return said.stream()
                .filter(statement -> statement.open() == open && statement.score() >= StatementFinder.MIN_SHOWN_SCORE)
                .sorted(Comparator.comparingDouble(statement -> -statement.score()))
                .limit(STATEMENTS)
                .sorted(UserStatement.CHRONOLOGICAL)
                .map(UserStatement::view)
                .toList();
    }
}
