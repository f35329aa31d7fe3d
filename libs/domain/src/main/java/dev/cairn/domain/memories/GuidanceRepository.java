package dev.cairn.domain.memories;

import dev.cairn.core.identity.Visibility;
import dev.cairn.core.review.Guidance;
import dev.cairn.core.review.ReviewAction;
import dev.cairn.core.scope.Scope;
import dev.cairn.store.Database;
import dev.cairn.store.SqlTypes;
import jakarta.inject.Singleton;
import java.util.List;

/** The guidance that people have saved for later review items. */
@Singleton
public class GuidanceRepository {
    private final Database database;

    GuidanceRepository(Database database) {
        this.database = database;
    }

    /** Guidance with its id and the person who gave it. */
    public record Saved(long id, long authorId, Guidance guidance) {}

    public long add(long spaceId, long authorId, Guidance guidance) {
        return database.query(sql -> sql.createQuery("""
                        insert into review_guidance (space_id, scope, code, phrase, exceptions, action, author_id)
                        values (:space, :scope, :code, :phrase, :exceptions, :action, :author) returning id
                        """)
                .bind("space", spaceId)
                .bind(
                        "scope",
                        guidance.scope() == null ? null : guidance.scope().name())
                .bind("code", guidance.code())
                .bind("phrase", guidance.phrase())
                .bindArray("exceptions", String.class, guidance.exceptions())
                .bind("action", guidance.action())
                .bind("author", authorId)
                .mapTo(Long.class)
                .one());
    }

    public List<Saved> of(Visibility visibility) {
        return database.query(sql -> sql.select(
                        "select * from review_guidance where space_id = any(?) order by id", visibility)
                .map((row, context) -> new Saved(
                        row.getLong("id"),
                        row.getLong("author_id"),
                        new Guidance(
                                row.getString("scope") == null ? null : new Scope(row.getString("scope")),
                                row.getString("code"),
                                row.getString("phrase"),
                                SqlTypes.strings(row, "exceptions"),
                                SqlTypes.labelled(row, "action", ReviewAction.class))))
                .list());
    }

    public boolean remove(long spaceId, long id) {
        return database.query(
                sql -> sql.execute("delete from review_guidance where space_id = ? and id = ?", spaceId, id) > 0);
    }
}
