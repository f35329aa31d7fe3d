package dev.cairn.store.memory;

import dev.cairn.core.identity.Space;
import dev.cairn.core.memory.Kind;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.MemoryStatus;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.text.Page;
import dev.cairn.core.text.PageRequest;
import dev.cairn.store.Database;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Pages through one space's memories. A page is read from an index in order, so it costs the same in any space. */
@Singleton
public class MemoryListRepository {
    private static final String EVER = "id in (select memory_id from memory_versions where space_id = :space and %s)";

    private final Database database;

    MemoryListRepository(Database database) {
        this.database = database;
    }

    /**
     * Which memories are wanted.
     *
     * @param kind null for every kind but summaries
     * @param unchecked only those that no person has decided on
     */
    public record Filter(
            @Nullable Scope scope,
            MemoryStatus status,
            @Nullable Kind kind,
            boolean pinned,
            boolean unchecked) {
        public static Filter active(@Nullable Scope scope, @Nullable Kind kind) {
            return new Filter(scope, MemoryStatus.ACTIVE, kind, false, false);
        }
    }

    /** Newest first. */
    public Page<Memory> page(Space space, Filter filter, PageRequest page) {
        List<String> conditions = new ArrayList<>(List.of("space_id = :space", "status = :status", "id < :before"));
        // The condition on any version lets the planner start from an index where few memories match.
        conditions.add(
                filter.kind() == null ? "kind <> 'summary'" : "kind = :kind and " + EVER.formatted("kind = :kind"));
        if (filter.scope() != null) {
            conditions.add("shelf_id = (select id from shelves where space_id = :space and scope = :scope)");
        }
        if (filter.pinned()) {
            conditions.add("tier = 'pinned' and " + EVER.formatted("tier = 'pinned'"));
        }
        if (filter.unchecked()) {
            conditions.add("not decided_by_person");
        }
        if (filter.status() == MemoryStatus.ACTIVE) {
            conditions.add("(expires_at is null or expires_at > now())");
        }
        List<Memory> rows = database.query(sql -> sql.createQuery("select * from current_memories where "
                        + String.join(" and ", conditions) + " order by id desc limit :limit")
                .bind("space", space.whole().id())
                .bind("status", filter.status())
                .bind("before", page.before())
                .bind("scope", filter.scope() == null ? null : filter.scope().name())
                .bind("kind", filter.kind() == null ? null : filter.kind().label())
                .bind("limit", page.limit() + 1)
                .map(MemoryRepository::memory)
                .list());
        return Page.of(rows, page.limit(), memory -> memory.id().value());
    }
}
