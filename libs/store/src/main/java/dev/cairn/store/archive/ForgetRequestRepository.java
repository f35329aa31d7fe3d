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

/**
 * Stores requests to forget something, while they wait for a person to confirm the erasure. It also stores which text
 * each request hides in the meantime. The methods that write need a transaction.
 */
@Singleton
public class ForgetRequestRepository {

    /**
     * Selects the requests that wait for a person. A request whose erasure failed waits again, so that no text stays
     * hidden without anyone being asked.
     */
    private static final String WAITING = """
             from forget_requests r where description is null and space_id = any(:visibility)
            and not exists (select from jobs where id = r.erasure_id and finished_at is null)
            """;

    /**
     * A request to forget that was found in a conversation, or an agent's erasure that a person must confirm.
     *
     * @param description what the user asked to forget; null once the matching text has been hidden
     * @param previewId the job that previewed an agent's erasure; such a request hides nothing
     */
    public record Request(
            long id,
            long spaceId,
            long userId,
            List<Scope> scopes,
            @Nullable String description,
            Instant createdAt,
            @Nullable UUID previewId,
            PreviewCutoff cutoff) {}

    /**
     * Why a part of a turn is hidden. {@code REQUEST} is the user's request to forget itself, {@code PHRASE} matches a
     * phrase to erase, and {@code WORDS} is any other text that the erasure would remove.
     */
    public enum Reason implements Labelled {
        REQUEST,
        PHRASE,
        WORDS
    }

    public record HiddenSpan(Span span, Reason reason) {}

    private final Database database;
    private final ArchiveCipher cipher;

    ForgetRequestRepository(Database database, ArchiveCipher cipher) {
        this.database = database;
        this.cipher = cipher;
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
                cipher.hide(description),
                session.scopeRef().scope(),
                job.id());
        hide(id, new HiddenSpan(asking, Reason.REQUEST));
        return id;
    }

    /**
     * Stores an erasure that an agent asked for, as a request that the agent's user must confirm. The request goes into
     * the preview job's space, which is that user's personal one.
     */
    public long hold(Job preview) {
        return database.one(Long.class, """
                insert into forget_requests (space_id, user_id, job_id, preview_id, scopes) values (?, ?, ?, ?, '{}')
                returning id
                """, preview.spaceId(), preview.userId(), preview.id(), preview.id());
    }

    /** Finds a request from this job whose matching text has not been looked for yet. */
    public Optional<Request> unresolved(Job job) {
        return database.query(sql -> sql.select(
                        "select * from forget_requests where space_id = ? and job_id = ? and description is not null order by id",
                        job.spaceId(),
                        job.id())
                .map(this::request)
                .findFirst());
    }

    public void hide(Request request, Collection<HiddenSpan> spans, PreviewCutoff cutoff) {
        spans.forEach(span -> hide(request.id(), span));
        outdateSummaries(request);
        String update =
                "update forget_requests set description = null, last_turn_id = ?, last_version_id = ? where id = ?";
        database.update(update, cutoff.turnId(), cutoff.versionId(), request.id());
    }

    /** Deletes the request. Its text becomes visible again, unless another request also hides it. */
    public void withdraw(Request request) {
        outdateSummaries(request);
        database.update("delete from erasure_orders where job_id = ?", request.previewId());
        database.update("delete from forget_requests where id = ?", request.id());
    }

    public void confirm(Request request, Job erasure) {
        database.update("update forget_requests set erasure_id = ? where id = ?", erasure.id(), request.id());
    }

    /**
     * Deletes the request that this erasure carried out. It also deletes other requests from conversations in the
     * erasure's spaces, if all the text that they hid is now gone.
     */
    public void settle(Job erasure, ErasurePermissions allowed) {
        database.update("""
                delete from forget_requests r where erasure_id = ? or (space_id = any(?) and description is null
                    and preview_id is null and not exists (select from hidden_spans where request_id = r.id)
                    and not exists (select from hidden_memories where request_id = r.id))
                """, erasure.id(), allowed.spaces().toArray(Long[]::new));
    }

    /** Lists the waiting requests, oldest first. */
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

    public List<HiddenSpan> spans(Request request) {
        return database.query(sql -> sql.select(
                        "select * from hidden_spans where request_id = ? order by turn_id, span_start", request.id())
                .map((row, context) -> new HiddenSpan(span(row), SqlTypes.labelled(row, "kind", Reason.class)))
                .list());
    }

    /** Returns copies of the turns, in which each character that a request to forget hides is blacked out. */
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

    /**
     * Flags the summaries of the sessions in which this request hides text, so that they are made again. A database
     * trigger does this when a turn changes, but hiding changes no turn.
     */
    private void outdateSummaries(Request request) {
        database.update("""
                select outdate_derived('{}', array(
                    select distinct t.session_id from hidden_spans h join turns t on t.id = h.turn_id
                    where h.request_id = ?), false)
                """, request.id());
    }

    private void hide(long request, HiddenSpan hidden) {
        Span span = hidden.span();
        database.update(
                "insert into hidden_spans values (?, ?, ?, ?, ?) on conflict do nothing",
                request,
                span.turnId(),
                span.start(),
                span.end(),
                hidden.reason());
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
                description == null ? null : cipher.reveal(description),
                SqlTypes.instant(row, "created_at"),
                row.getObject("preview_id", UUID.class),
                new PreviewCutoff(
                        row.getLong("last_turn_id"),
                        row.getLong("last_version_id"),
                        SqlTypes.instant(row, "created_at")));
    }
}
