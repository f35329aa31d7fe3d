package dev.cairn.domain.review;

import dev.cairn.core.identity.Visibility;
import dev.cairn.core.review.GateMode;
import dev.cairn.core.scope.Scope;
import dev.cairn.store.Database;
import dev.cairn.store.DirectQuery;
import dev.cairn.store.SqlTypes;
import dev.cairn.store.VisibilitySql;
import jakarta.inject.Singleton;
import java.util.List;
import org.eclipse.microprofile.config.inject.ConfigProperty;
import org.jspecify.annotations.Nullable;

/**
 * Stores each space's {@link GateMode}, which says whether pending review items block reads, and counts the space's
 * pending review items.
 */
@Singleton
public class ReviewGateRepository {
    private static final String WAITING = """
            select p.id, coalesce(p.review_gate, :fallback) as mode, count(*)
            from reviews r join shelves s on s.id = r.shelf_id join spaces p on p.id = r.space_id
            where %s and r.status = 'pending'
              and (cast(:scope as text) is null and %s or s.scope in (:scope, 'global'))
            group by 1
            """.formatted(VisibilitySql.rows("r"), VisibilitySql.unnamed("s.scope"));

    private final Database database;
    private final GateMode fallback;

    ReviewGateRepository(
            Database database, @ConfigProperty(name = "cairn.review.gate", defaultValue = "off") GateMode fallback) {
        this.database = database;
        this.fallback = fallback;
    }

    /** The number of pending review items in one space, with that space's gate mode. */
    public record PendingCount(long spaceId, GateMode mode, long count) {}

    /** Counts the pending items in the scope and in {@code global}, by space. A null scope means every scope. */
    public List<PendingCount> waiting(Visibility visibility, @Nullable Scope scope) {
        return database.list(
                new DirectQuery(WAITING)
                        .bind("fallback", fallback.label())
                        .bind("visibility", visibility)
                        .bind("scope", scope == null ? null : scope.name()),
                row -> new PendingCount(
                        row.getLong("id"), SqlTypes.labelled(row, "mode", GateMode.class), row.getLong("count")));
    }

    public GateMode mode(long spaceId) {
        return database.one(
                GateMode.class, "select coalesce(review_gate, ?) as mode from spaces where id = ?", fallback, spaceId);
    }

    public void set(long spaceId, GateMode mode) {
        database.update("update spaces set review_gate = ? where id = ?", mode, spaceId);
    }
}
