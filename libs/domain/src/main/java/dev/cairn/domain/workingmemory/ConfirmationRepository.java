package dev.cairn.domain.workingmemory;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.json.Json;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.scope.ScopeRef;
import dev.cairn.core.text.Page;
import dev.cairn.core.text.PageRequest;
import dev.cairn.core.work.Confirmation;
import dev.cairn.core.work.Confirmation.Answer;
import dev.cairn.core.work.Confirmation.Question;
import dev.cairn.store.Database;
import dev.cairn.store.SqlTypes;
import dev.cairn.store.VisibilitySql;
import jakarta.inject.Singleton;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jdbi.v3.core.statement.StatementContext;
import org.jspecify.annotations.Nullable;

/** Stores confirmations: questions that an agent has left for a person to answer later. */
@Singleton
public class ConfirmationRepository {
    private static final String FROM = """
            from confirmations c join shelves s on s.id = c.shelf_id where %s
            """.formatted(VisibilitySql.rows("c"));
    private static final String SELECT = "select c.*, s.scope " + FROM;
    private static final String IN_SCOPE = " and s.scope = coalesce(cast(:scope as text), s.scope) ";

    private final Database database;

    ConfirmationRepository(Database database) {
        this.database = database;
    }

    /** Stores a question. Asking the same one again reopens it, since the old answer may be out of date. */
    public void ask(ScopeRef scopeRef, long authorId, String id, Question question) {
        database.execute(sql -> sql.createUpdate("""
                        insert into confirmations as c (space_id, shelf_id, name, author_id, task, message, restatement, queued_at)
                        values (:space, :shelf, :name, :author, :task, :message, cast(:restatement as jsonb), now())
                        on conflict (space_id, name) do update
                        set restatement = excluded.restatement, decision = null, reply = null, by_person = null, resolved_at = null,
                            queued_at = case when c.decision is null then c.queued_at else excluded.queued_at end
                        """)
                .bind("space", scopeRef.spaceId())
                .bind("shelf", scopeRef)
                .bind("name", id)
                .bind("author", authorId)
                .bind("task", question.task())
                .bind("message", question.message())
                .bind("restatement", question.restatement() == null ? null : Json.write(question.restatement()))
                .execute());
    }

    /** Only the first answer is stored. */
    public void answer(Confirmation confirmation, Answer answer) {
        database.execute(sql -> sql.createUpdate("""
                        update confirmations set decision = :decision, reply = :reply, by_person = :person, resolved_at = :at
                        where id = :id and decision is null
                        """)
                .bind("decision", answer.decision().label())
                .bind("reply", answer.reply())
                .bind("person", answer.byPerson())
                .bind("at", answer.at())
                .bind("id", confirmation.position())
                .execute());
    }

    public Optional<Confirmation> find(Visibility visibility, String id) {
        return database.query(sql -> sql.createQuery(SELECT + "and c.name = :name")
                .bind("visibility", visibility)
                .bind("name", id)
                .map(ConfirmationRepository::read)
                .findFirst());
    }

    /** Pending ones oldest first, resolved ones newest first. A null scope stands for all. */
    public Page<Confirmation> list(
            Visibility visibility, @Nullable Scope scope, Confirmation.Status status, PageRequest page) {
        boolean pending = status == Confirmation.Status.PENDING;
        String which = pending
                ? "and c.decision is null and c.id > :cursor order by c.id"
                : "and c.decision is not null and c.id < :cursor order by c.id desc";
        List<Confirmation> rows = database.query(sql -> sql.createQuery(SELECT + IN_SCOPE + which + " limit :limit")
                .bind("visibility", visibility)
                .bind("scope", scope == null ? null : scope.name())
                .bind("cursor", pending ? page.after() : page.before())
                .bind("limit", page.limit() + 1)
                .map(ConfirmationRepository::read)
                .list());
        return Page.of(rows, page.limit(), Confirmation::position);
    }

    public long pending(Visibility visibility, @Nullable Scope scope) {
        return database.query(sql -> sql.createQuery("select count(*) " + FROM + IN_SCOPE + "and c.decision is null")
                .bind("visibility", visibility)
                .bind("scope", scope == null ? null : scope.name())
                .mapTo(Long.class)
                .one());
    }

    public static Confirmation read(ResultSet row, StatementContext context) throws SQLException {
        Instant resolvedAt = SqlTypes.optionalInstant(row, "resolved_at");
        return new Confirmation(
                row.getLong("id"),
                SqlTypes.scopeRef(row),
                row.getString("name"),
                new Question(
                        row.getString("task"),
                        row.getString("message"),
                        SqlTypes.json(row, "restatement", JsonNode.class)),
                SqlTypes.instant(row, "queued_at"),
                resolvedAt == null
                        ? null
                        : new Answer(
                                SqlTypes.labelled(row, "decision", Confirmation.Choice.class),
                                row.getString("reply"),
                                row.getBoolean("by_person"),
                                resolvedAt));
    }
}
