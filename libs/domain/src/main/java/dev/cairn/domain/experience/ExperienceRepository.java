package dev.cairn.domain.experience;

import dev.cairn.core.experience.ExperienceMethod;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.json.Json;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.scope.ScopeRef;
import dev.cairn.core.text.Page;
import dev.cairn.core.text.PageRequest;
import dev.cairn.search.analysis.ExperienceTerms;
import dev.cairn.store.Database;
import dev.cairn.store.VisibilitySql;
import dev.cairn.store.space.SpaceHashKeyRepository;
import jakarta.inject.Singleton;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Stores experiences, which are recorded methods for solving a problem. */
@Singleton
public class ExperienceRepository {

    private static final String SELECT = """
            select e.id, to_jsonb(h) as scope_ref, e.method, e.created_at
            from experiences e join shelves h on h.id = e.shelf_id where %s and
            """.formatted(VisibilitySql.rows("e"));

    private final Database database;
    private final SpaceHashKeyRepository keys;

    ExperienceRepository(Database database, SpaceHashKeyRepository keys) {
        this.database = database;
        this.keys = keys;
    }

    /** Stores the method, or returns the equal one that the scope already has. */
    public Experience add(ScopeRef scopeRef, ExperienceMethod method, long authorId) {
        long id = database.query(sql -> sql.createQuery("""
                        insert into experiences (space_id, shelf_id, method, method_hash, transferable, terms, author_id)
                        values (:space, :shelf, :method, :hash, :transferable, :terms, :author)
                        on conflict (shelf_id, method_hash) do update set transferable = excluded.transferable
                        returning id
                        """)
                .bind("space", scopeRef.spaceId())
                .bind("shelf", scopeRef)
                .bind("method", Json.tree(method))
                .bind("hash", keys.hash(scopeRef.spaceId()).of("method", Json.write(method)))
                .bind("transferable", method.transferable())
                .bindArray("terms", String.class, ExperienceTerms.of(method))
                .bind("author", authorId)
                .mapTo(Long.class)
                .one());
        return find(Visibility.ofSpace(scopeRef.spaceId()), id).orElseThrow();
    }

    /** Locks the experience's row until the transaction ends, so that reports on it are added one at a time. */
    public void lock(Experience experience) {
        database.update("select from experiences where id = ? for no key update", experience.id());
    }

    public void remove(Experience experience) {
        database.update("delete from experiences where id = ?", experience.id());
    }

    public Optional<Experience> find(Visibility visibility, long id) {
        return database.query(sql -> sql.createQuery(SELECT + "e.id = :id")
                .bind("visibility", visibility)
                .bind("id", id)
                .mapTo(Experience.class)
                .findOne());
    }

    /** Lists experiences, newest first. A null scope means every scope. */
    public Page<Experience> list(Visibility visibility, @Nullable Scope scope, PageRequest page) {
        List<Experience> rows = database.query(sql -> sql.createQuery(SELECT
                        + "h.scope = coalesce(:scope, h.scope) and e.id < :before order by e.id desc limit :limit")
                .bind("visibility", visibility)
                .bind("scope", scope)
                .bind("before", page.before())
                .bind("limit", page.limit() + 1)
                .mapTo(Experience.class)
                .list());
        return Page.of(rows, page.limit(), Experience::id);
    }

    /**
     * Finds experiences that contain any of the search terms and have a report that cites a turn, with the most
     * matching terms first. An experience must be in this scope or {@code global}, or be transferable and not in a
     * {@code user:} scope.
     */
    public List<Experience> findByTerms(Visibility visibility, Scope scope, Collection<String> terms, int limit) {
        return database.query(sql -> sql.createQuery(SELECT + """
                        (h.scope in (:scope, 'global') or e.transferable and not starts_with(h.scope, 'user:'))
                        and e.terms && cast(:terms as text[])
                        and exists (select from experience_reports where experience_id = e.id and turn_id is not null)
                        order by (select count(*) from unnest(e.terms) term where term = any(cast(:terms as text[]))) desc, e.id desc
                        limit :limit
                        """)
                .bind("visibility", visibility)
                .bind("scope", scope)
                .bindArray("terms", String.class, terms)
                .bind("limit", limit)
                .mapTo(Experience.class)
                .list());
    }
}
