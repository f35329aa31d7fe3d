package dev.cairn.store.memory;

import dev.cairn.core.identity.Visibility;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.core.scope.ScopeRef;
import dev.cairn.core.sharing.Share;
import dev.cairn.store.Database;
import dev.cairn.store.SqlTypes;
import jakarta.inject.Singleton;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Records which of a team's memories are copies, and of which source memory. A {@link Share} makes such copies from a
 * user's personal space. A copy that the share has taken back is called withdrawn, and gets no more updates.
 */
@Singleton
public class SharedCopyRepository {
    private static final String FOLLOWING = """
            from copies c join current_memories m on m.id = c.copy_id where not c.published and not c.withdrawn
            """;

    private final Database database;

    SharedCopyRepository(Database database) {
        this.database = database;
    }

    /** A copy, which the team may have changed since, and the number of the source's version that was copied. */
    public record Copy(Memory memory, MemoryId source, int sourceVersion) {}

    /** Returns the source's copies in the target scope that have not been withdrawn, oldest first. */
    public List<Copy> of(MemoryId source, ScopeRef target) {
        return read("and c.source_id = ? and m.shelf_id = ?", source, target);
    }

    /** Returns the copies that the share's user has made in its target space and scope, except for withdrawn ones. */
    public List<Copy> of(Share share) {
        return read(
                "and c.source_id is not null and c.author_id = ? and c.space_id = ? and m.scope = ?",
                share.userId(),
                share.targetSpaceId(),
                share.source().scope());
    }

    /** An active shared copy. {@code following} is true while the share still updates it from its source. */
    public record InUse(MemoryId id, String space, boolean following) {}

    /**
     * The user who added a copy to its space. {@code published} is true if they published it in their own words, and
     * false if a share copied it.
     */
    public record Provenance(@Nullable String author, boolean published) {}

    public List<InUse> inUse(Visibility visibility, MemoryId source) {
        return database.query(sql -> sql.select("""
                        select c.copy_id, c.space_id, exists (
                            select from shares s join memories o on o.shelf_id = s.shelf_id
                            where o.id = c.source_id and s.space_id = c.space_id) and not c.withdrawn
                        from copies c join memories m on m.id = c.copy_id
                        where c.source_id = ? and not c.published and m.status = 'active' and c.space_id = any(?)
                        order by c.copy_id
                        """, source, visibility)
                .map((row, context) -> new InUse(
                        new MemoryId(row.getLong(1)),
                        visibility.space(row.getLong(2)).name(),
                        row.getBoolean(3)))
                .list());
    }

    /** Returns who shared or published the memory, or empty if it is not a copy. */
    public Optional<Provenance> provenance(Visibility visibility, MemoryId copy) {
        return database.find(Provenance.class, """
                select u.name as author, c.published from copies c left join users u on u.id = c.author_id
                where c.copy_id = ? and c.space_id = any(?)
                """, copy, visibility);
    }

    /**
     * Returns the memories without the shared copies whose source is in one of the visible spaces. Publications are
     * kept, and so are copies that were withdrawn but are still active.
     */
    public List<Memory> withoutCopiesOfVisible(Visibility visibility, Collection<Memory> memories) {
        Set<MemoryId> copied = database.query(sql -> sql.createQuery("""
                        select c.copy_id from copies c join memories s on s.id = c.source_id
                        join memories m on m.id = c.copy_id
                        where c.copy_id = any(:ids) and not c.published and not (c.withdrawn and m.status = 'active')
                          and s.space_id = any(:visibility)
                        """)
                .bind("ids", SqlTypes.ids(memories.stream().map(Memory::id).toList()))
                .bind("visibility", visibility.ignoringScopes())
                .mapTo(MemoryId.class)
                .set());
        return memories.stream().filter(memory -> !copied.contains(memory.id())).toList();
    }

    /** Returns whether the team has erased a copy of the source's current text. */
    public boolean wasErased(Share share, Memory source) {
        return database.one(Boolean.class, """
                        select exists (
                            select from erased_copies e
                            join memory_versions given on given.memory_id = e.source_id and given.number = e.source_version
                            join current_memories m on m.id = e.source_id and m.content = given.content
                            where e.source_id = ? and e.space_id = ?)
                        """, source.id(), share.targetSpaceId());
    }

    public void link(Share share, MemoryId copy, Memory source) {
        database.update(
                """
                insert into copies (copy_id, space_id, source_id, author_id, published, source_version)
                values (?, ?, ?, ?, false, ?)
                on conflict (copy_id) do update set source_version = excluded.source_version
                """,
                copy,
                share.targetSpaceId(),
                source.id(),
                share.userId(),
                source.current().number());
    }

    /**
     * Marks the copy as withdrawn, so that it gets no more updates from its source. The link is kept, so that erasing
     * the source still finds the copy.
     */
    public void withdraw(Copy copy) {
        database.update(
                "update copies set withdrawn = true where copy_id = ?",
                copy.memory().id());
    }

    private List<Copy> read(String condition, Object... values) {
        return database.query(sql -> sql.select(
                        "select m.*, c.source_id, c.source_version " + FOLLOWING + condition + " order by m.id", values)
                .map((row, context) -> new Copy(
                        MemoryRepository.memory(row, context),
                        new MemoryId(row.getLong("source_id")),
                        row.getInt("source_version")))
                .list());
    }
}
