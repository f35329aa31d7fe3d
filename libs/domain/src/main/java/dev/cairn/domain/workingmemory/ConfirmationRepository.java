package dev.cairn.domain.workingmemory;

import dev.cairn.core.identity.Visibility;
import dev.cairn.core.json.Json;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.scope.ScopeRef;
import dev.cairn.core.text.Page;
import dev.cairn.core.text.PageRequest;
import dev.cairn.core.work.ParkedQuestion;
import dev.cairn.core.work.ParkedQuestion.Answer;
import dev.cairn.core.work.ParkedQuestion.Question;
import dev.cairn.store.Database;
import io.quarkus.hibernate.orm.panache.PanacheQuery;
import io.quarkus.hibernate.orm.panache.PanacheRepository;
import io.quarkus.panache.common.Parameters;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Stores confirmations: questions that an agent has left for a person to answer later. */
@Singleton
@Transactional
public class ConfirmationRepository implements PanacheRepository<ConfirmationEntity> {
    private static final String VISIBLE = "spaceId in :spaces and (:allScopes = true or scope in :scopes) and ";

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

    /** Stores the answer, unless the confirmation has one already. */
    public void answer(ParkedQuestion confirmation, Answer answer) {
        update(
                "decision = ?1, reply = ?2, byPerson = ?3, resolvedAt = ?4 where id = ?5 and decision is null",
                answer.decision().label(),
                answer.reply(),
                answer.byPerson(),
                answer.at(),
                confirmation.position());
    }

    void setQueuedAt(ParkedQuestion confirmation, Instant queuedAt) {
        update("queuedAt = ?1 where id = ?2", queuedAt, confirmation.position());
    }

    public Optional<ParkedQuestion> find(Visibility visibility, String id) {
        return read(find(VISIBLE + "name = :name", visible(visibility, null).and("name", id))).stream()
                .findFirst();
    }

    List<ParkedQuestion> atPositions(List<Long> positions) {
        return read(find("id in ?1 order by id", positions));
    }

    /** Lists pending confirmations oldest first, or resolved ones newest first. A null scope means every scope. */
    public Page<ParkedQuestion> list(
            Visibility visibility, @Nullable Scope scope, ParkedQuestion.Status status, PageRequest page) {
        Parameters values = visible(visibility, scope);
        PanacheQuery<ConfirmationEntity> query = status == ParkedQuestion.Status.PENDING
                ? find(VISIBLE + "decision is null and id > :after order by id", values.and("after", page.after()))
                : find(
                        VISIBLE + "decision is not null and id < :before order by id desc",
                        values.and("before", page.before()));
        return Page.of(read(query.range(0, page.limit())), page.limit(), ParkedQuestion::position);
    }

    public long pending(Visibility visibility, @Nullable Scope scope) {
        return count(VISIBLE + "decision is null", visible(visibility, scope));
    }

    /** Binds {@link #VISIBLE} to the scopes that the token may see, narrowed to {@code only} if that is given. */
    private static Parameters visible(Visibility visibility, @Nullable Scope only) {
        List<Scope> scopes = only == null
                ? visibility.scopes()
                : Stream.of(only).filter(visibility::covers).toList();
        return Parameters.with("spaces", visibility.ignoringScopes().spaceIds())
                .and("allScopes", only == null && scopes.isEmpty())
                .and("scopes", scopes.stream().map(Scope::name).toList());
    }

    /**
     * Runs the query and detaches the entities that it loaded. The updates in this class go straight to the database,
     * so a later read would otherwise get a stale cached entity.
     */
    private List<ParkedQuestion> read(PanacheQuery<ConfirmationEntity> query) {
        List<ConfirmationEntity> rows = query.list();
        rows.forEach(getEntityManager()::detach);
        return rows.stream().map(ConfirmationEntity::confirmation).toList();
    }
}
