package dev.cairn.store.archive;

import dev.cairn.core.archive.Session;
import dev.cairn.core.archive.Span;
import dev.cairn.core.archive.Turn;
import dev.cairn.core.erasure.ErasurePermissions;
import dev.cairn.core.erasure.PreviewCutoff;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.text.Labelled;
import dev.cairn.core.text.RemovedRanges;
import dev.cairn.store.Database;
import dev.cairn.store.SqlTypes;
import dev.cairn.store.jobs.Job;
import jakarta.inject.Singleton;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jdbi.v3.core.statement.StatementContext;
import org.jspecify.annotations.Nullable;

/** The requests to forget that wait for a person, and what each hides. Changes need a transaction. */
@Singleton
public class ForgetRequestRepository {

    /**
     * The requests that wait for a person. One whose erasure failed waits again, so that nothing stays hidden without
     * anyone being asked.
     */
    private static final String WAITING = """
             from forget_requests r where description is null and space_id = any(:visibility)
            and not exists (select from jobs where id = r.erasure_id and finished_at is null)
            """;

    /**
     * A request that was found in a conversation, or an agent's erasure that needs a person.
     *
     * @param description null once the matches are hidden
     * @param previewId the job of an agent's erasure, which hides nothing
     */
    public record Request(
            long id,
            long spaceId,
            long userId,
            List<Scope> scopes,
            @Nullable String description,
            Instant createdAt,
            @Nullable UUID previewId,
            PreviewCutoff horizon) {}

    /** Why a span is hidden. */
    public enum Why implements Labelled {
        REQUEST,
        PHRASE,
        WORDS
    }

    public record Hidden(Span span, Why why) {}

    private final Database database;
    private final ArchiveCipher seal;

    ForgetRequestRepository(Database database, ArchiveCipher seal) {
        this.database = database;
        this.seal = seal;
    }

    /**
     * Stores a request that was found in a conversation. It covers the scopes of the token that sent the conversation
     * or, if that is not known, the session's scope.
     */
    public long add(Job job, Session session, Span asking, String description) {
        long id = database.one(
                Long.class,
                """
                insert into forget_requests (space_id, user_id, job_id, description, scopes)
                select j.space_id, ?, j.id, ?, coalesce(t.scopes, array[?])
                from jobs j left join tokens t on t.id = j.token_id where j.id = ? returning id
                """,
                job.userId(),
                seal.hide(description),
                session.scopeRef().scope(),
                job.id());
        hide(id, new Hidden(asking, Why.REQUEST));
        return id;
    }

    /** Stores an agent's erasure as a request for its user to confirm, in their personal space. */
    public long hold(Job preview) {
        return database.one(Long.class, """
                insert into forget_requests (space_id, user_id, job_id, preview_id, scopes) values (?, ?, ?, ?, '{}')
                returning id
                """, preview.spaceId(), preview.userId(), preview.id(), preview.id());
    }

    /** A request that the job has found, and whose matches are not known yet. */
    public Optional<Request> unresolved(Job job) {
        return database.query(sql -> sql.select(
                        "select * from forget_requests where space_id = ? and job_id = ? and description is not null order by id",
                        job.spaceId(),
                        job.id())
                .map(this::request)
                .findFirst());
    }

    public void hide(Request request, Collection<Hidden> spans, PreviewCutoff horizon) {
        spans.forEach(span -> hide(request.id(), span));
        outdateSummaries(request);
        database.execute(sql -> sql.createUpdate("""
                update forget_requests set description = null, last_turn_id = :turn, last_version_id = :version
                where id = :request
                """)
                .bind("turn", horizon.turnId())
                .bind("version", horizon.versionId())
                .bind("request", request.id())
                .execute());
    }

    /** Deletes the request, which shows again the words that no other request hides. */
    public void withdraw(Request request) {
        outdateSummaries(request);
        database.execute(
                sql -> sql.createUpdate("""
                delete from erasure_orders where job_id = (select preview_id from forget_requests where id = :request);
                delete from forget_requests where id = :request
                """).bind("request", request.id()).execute());
    }

    public void confirm(Request request, Job erasure) {
        database.update("update forget_requests set erasure_id = ? where id = ?", erasure.id(), request.id());
    }

    /** Ends the request that this erasure carried out, and any other in those spaces that has nothing left to hide. */
    public void settle(Job erasure, ErasurePermissions bounds) {
        database.execute(sql -> sql.createUpdate("""
                delete from forget_requests r where erasure_id = :job or (space_id = any(:spaces) and description is null
                    and preview_id is null and not exists (select from hidden_spans where request_id = r.id)
                    and not exists (select from hidden_memories where request_id = r.id))
                """)
                .bind("job", erasure.id())
                .bindArray("spaces", Long.class, bounds.spaces())
                .execute());
    }

    /** Oldest first. */
    public List<Request> waiting(Visibility visibility) {
        return database.query(sql -> sql.createQuery("select *" + WAITING + "order by id")
                .bind("visibility", visibility)
                .map(this::request)
                .list());
    }

    /** Locks a waiting request, so that a second answer waits until this transaction ends. */
    public Optional<Request> lockWaiting(Visibility visibility, long id) {
        database.update("select from forget_requests where space_id = any(?) and id = ? for update", visibility, id);
        return waiting(visibility).stream()
                .filter(request -> request.id() == id)
                .findFirst();
    }

    public List<MemoryId> memories(Request request) {
        return database.list(
                MemoryId.class, "select memory_id from hidden_memories where request_id = ? order by 1", request.id());
    }

    public List<Hidden> spans(Request request) {
        return database.query(sql -> sql.select(
                        "select * from hidden_spans where request_id = ? order by turn_id, span_start", request.id())
                .map((row, context) -> new Hidden(span(row), SqlTypes.labelled(row, "kind", Why.class)))
                .list());
    }

    /** Returns the turns with the words that wait to be erased struck out. */
    public List<Turn> strikeOutHidden(Collection<Turn> turns) {
        if (turns.isEmpty()) {
            return List.of();
        }
        Map<Long, List<Span>> hidden = database.query(sql -> sql.createQuery(
                        "select * from hidden_spans where turn_id = any(:turns)")
                .bindArray("turns", Long.class, turns.stream().map(Turn::id).toList())
                .map((row, context) -> span(row))
                .collect(Collectors.groupingBy(Span::turnId)));
        return turns.stream()
                .map(turn -> turn.withText(
                        RemovedRanges.of(hidden.getOrDefault(turn.id(), List.of()))
                                .strikeOut(turn.text(), RemovedRanges.STRUCK_OUT),
                        turn.speaker()))
                .toList();
    }

    /** Marks the affected summaries to be made again. Hiding does not change a turn, so no trigger does this. */
    private void outdateSummaries(Request request) {
        database.update("""
                select outdate_derived('{}', array(
                    select distinct t.session_id from hidden_spans h join turns t on t.id = h.turn_id
                    where h.request_id = ?), false)
                """, request.id());
    }

    private void hide(long request, Hidden hidden) {
        Span span = hidden.span();
        database.update(
                "insert into hidden_spans values (?, ?, ?, ?, ?) on conflict do nothing",
                request,
                span.turnId(),
                span.start(),
                span.end(),
                hidden.why());
    }

    private static Span span(ResultSet row) throws SQLException {
        return new Span(row.getLong("turn_id"), row.getInt("span_start"), row.getInt("span_end"));
    }

    private Request request(ResultSet row, StatementContext context) throws SQLException {
        String description = row.getString("description");
        return new Request(
                row.getLong("id"),
                row.getLong("space_id"),
                row.getLong("user_id"),
                SqlTypes.strings(row, "scopes").stream().map(Scope::new).toList(),
                description == null ? null : seal.reveal(description),
                SqlTypes.instant(row, "created_at"),
                row.getObject("preview_id", UUID.class),
                new PreviewCutoff(
                        row.getLong("last_turn_id"),
                        row.getLong("last_version_id"),
                        SqlTypes.instant(row, "created_at")));
    }
}
