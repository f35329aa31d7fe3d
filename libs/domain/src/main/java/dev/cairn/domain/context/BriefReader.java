package dev.cairn.domain.context;

import dev.cairn.core.identity.Visibility;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.scope.Scope;
import dev.cairn.domain.context.SessionOutlines.Excerpt;
import dev.cairn.store.archive.SessionRepository;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Gathers what an opening may quote from the caller's own earlier sessions. */
@Singleton
class BriefReader {
    private static final int SESSIONS = 2_000;

    /** How many sessions back to look for one in which anything was said. */
    private static final int LAST_SESSIONS = 4;

    /** More than fit in an opening. */
    private static final int STATEMENTS = 150;

    /** What the newest statement gains. An open item gains it twice, since an old one has probably been dealt with. */
    private static final double RECENCY_WORTH = 1.5;

    private static final double HALF_LIFE_DAYS = 21;

    private final BriefRepository briefs;
    private final StatementFinder finder;
    private final SessionOutlines outlines;
    private final SessionRepository sessions;

    BriefReader(BriefRepository briefs, StatementFinder finder, SessionOutlines outlines, SessionRepository sessions) {
        this.briefs = briefs;
        this.finder = finder;
        this.outlines = outlines;
        this.sessions = sessions;
    }

    /** A statement that one of the memories already holds is left out. */
    BriefBlock read(HookContext visit, List<Memory> memories) {
        Visibility visibility = visit.visibility();
        long user = visit.caller().userId();
        List<Long> here = briefs.sessions(visibility, visit.scope(), user, null, null, SESSIONS);
        Set<Long> all = new LinkedHashSet<>(here);
        all.addAll(briefs.sessions(visibility, Scope.GLOBAL, user, null, null, SESSIONS));
        List<Statement> said = finder.in(visibility, all, user, false);
        Instant newest = said.isEmpty()
                ? Instant.EPOCH
                : said.get(said.size() - 1).turn().at();
        List<Statement> ranked = said.stream()
                .filter(statement -> statement.worth() >= StatementFinder.WORTH_SHOWING)
                .sorted(Comparator.comparingDouble(statement -> -rank(statement, newest)))
                .filter(statement -> memories.stream()
                        .noneMatch(memory -> memory.claim().content().contains(statement.text())))
                .limit(STATEMENTS)
                .toList();
        LaterStatements later = new LaterStatements(said, ranked);
        return new BriefBlock(
                lastSession(visit, here),
                ranked,
                ranked.stream().collect(Collectors.toMap(statement -> statement, later::after)),
                visibility.zone());
    }

    private static double rank(Statement statement, Instant newest) {
        double recency =
                Math.pow(0.5, Duration.between(statement.turn().at(), newest).toDays() / HALF_LIFE_DAYS);
        return statement.worth() + RECENCY_WORTH * recency * (statement.open() ? 2 : 1);
    }

    private List<Excerpt> lastSession(HookContext visit, List<Long> latestFirst) {
        for (long id : latestFirst.stream().limit(LAST_SESSIONS).toList()) {
            boolean current = sessions.find(visit.visibility(), id)
                    .filter(session -> session.externalId().equals(visit.sessionId()))
                    .isPresent();
            List<Excerpt> ending = current ? List.of() : outlines.ending(visit.visibility(), id);
            if (!ending.isEmpty()) {
                return Stream.concat(outlines.beginning(visit.visibility(), id).stream(), ending.stream())
                        .distinct()
                        .sorted(Comparator.comparingInt(
                                excerpt -> excerpt.turn().line()))
                        .toList();
            }
        }
        return List.of();
    }
}
