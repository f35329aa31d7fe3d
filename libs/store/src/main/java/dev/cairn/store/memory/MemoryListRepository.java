package dev.cairn.store.memory;

import dev.cairn.core.identity.Space;
import dev.cairn.core.memory.Kind;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.MemoryStatus;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.text.Labelled;
import dev.cairn.core.text.Page;
import dev.cairn.core.text.PageRequest;
import dev.cairn.store.Database;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Lists one space's memories a page at a time, with filters and a choice of order. */
@Singleton
public class MemoryListRepository {
    private static final String EVER = "id in (select memory_id from memory_versions where space_id = :space and %s)";

    private final Database database;

    MemoryListRepository(Database database) {
        this.database = database;
    }

    /**
     * Selects the memories to list.
     *
     * @param kind null for every kind but summaries
     * @param unchecked whether to list only the memories that no person has made a decision on, such as approving one
     *     or marking it right
     * @param text words that must all occur in the content, detail, key or tags, in any letter case
     */
    public record Filter(
            @Nullable Scope scope,
            MemoryStatus status,
            @Nullable Kind kind,
            boolean pinned,
            boolean unchecked,
            @Nullable String text) {
        public static Filter active(@Nullable Scope scope, @Nullable Kind kind) {
            return new Filter(scope, MemoryStatus.ACTIVE, kind, false, false, null);
        }
    }

    /**
     * The sort orders. Only NEWEST is read from an index; the others sort all matches, and their cursor is an offset.
     */
    public enum MemoryOrder implements Labelled {
        NEWEST,
        OLDEST,
        TEXT,
        IMPORTANCE
    }

    public Page<Memory> page(Space space, Filter filter, MemoryOrder order, PageRequest page) {
        boolean newest = order == MemoryOrder.NEWEST;
        String sorting = switch (order) {
            case NEWEST -> "id desc";
            case OLDEST -> "id";
            case TEXT -> "lower(content), id";
            case IMPORTANCE -> "tier = 'pinned' desc, importance desc, id desc";
        };
        List<String> conditions = new ArrayList<>(List.of("space_id = :space", "status = :status", "id < :before"));
        // The EVER condition (some version of the memory matches) does not change the result. It lets PostgreSQL start
        // from an index on the versions when few memories match.
        conditions.add(
                filter.kind() == null ? "kind <> 'summary'" : "kind = :kind and " + EVER.formatted("kind = :kind"));
        if (filter.scope() != null) {
            conditions.add("shelf_id = (select id from shelves where space_id = :space and scope = :scope)");
        }
        if (filter.pinned()) {
            conditions.add("tier = 'pinned' and " + EVER.formatted("tier = 'pinned'"));
        }
        if (filter.text() != null) {
            conditions.add("""
                    concat_ws(' ', content, detail, case when key_given then key end, array_to_string(tags, ' '))
                    ilike all (:patterns)""");
        }
        if (filter.unchecked()) {
            conditions.add("not decided_by_person");
        }
        if (filter.status() == MemoryStatus.ACTIVE) {
            conditions.add("(expires_at is null or expires_at > now())");
        }
        List<Memory> rows = database.query(sql -> sql.createQuery("select * from current_memories where "
                        + String.join(" and ", conditions) + " order by " + sorting + " offset :skipped limit :limit")
                .bind("space", space.whole().id())
                .bind("status", filter.status())
                .bind("before", newest ? page.before() : Long.MAX_VALUE)
                .bind("skipped", newest ? 0 : page.after())
                .bindArray("patterns", String.class, patterns(filter.text()))
                .bind("scope", filter.scope() == null ? null : filter.scope().name())
                .bind("kind", filter.kind() == null ? null : filter.kind().label())
                .bind("limit", page.limit() + 1)
                .mapTo(Memory.class)
                .list());
        return Page.of(rows, page.limit(), memory -> newest ? memory.id().value() : page.after() + page.limit());
    }

    private static List<String> patterns(@Nullable String text) {
        return Stream.ofNullable(text)
                .flatMap(words -> Stream.of(words.strip().split("(?U)\\s+")))
                .map(word -> "%" + word.replaceAll("[\\\\%_]", "\\\\$0") + "%")
                .toList();
    }
}
