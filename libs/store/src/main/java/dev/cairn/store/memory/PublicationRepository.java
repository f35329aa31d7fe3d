package dev.cairn.store.memory;

import dev.cairn.core.identity.Visibility;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.core.text.Page;
import dev.cairn.core.text.PageRequest;
import dev.cairn.store.Database;
import dev.cairn.store.SqlTypes;
import dev.cairn.store.VisibilitySql;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jdbi.v3.core.statement.Query;
import org.jspecify.annotations.Nullable;

/** Stores publications: the memories that someone published in their own words, each with its source. */
@Singleton
public class PublicationRepository {
    private static final String SELECT = """
            select m.*, c.author_id, c.source_id, c.experience_id,
                   (select space_id from experiences where id = c.experience_id) as experience_space_id
            from copies c join current_memories m on m.id = c.copy_id where c.published and %s and
            """.formatted(VisibilitySql.scopeRefs("m"));

    private final Database database;

    PublicationRepository(Database database) {
        this.database = database;
    }

    /**
     * What a publication was made from: a memory, or an experience (a recorded method). Their ids never clash, because
     * they come from the same sequence.
     */
    public record Source(long id, boolean experience) {}

    /**
     * A published memory, with its author and its source.
     *
     * @param source null once the source's space has been deleted
     * @param experienceSpaceId the source's space, if the source is an experience
     */
    public record Publication(
            Memory memory,
            @Nullable Long authorId,
            @Nullable Source source,
            @Nullable Long experienceSpaceId) {}

    public void link(Memory published, Source source, long authorId) {
        Long memoryId = source.experience() ? null : source.id();
        Long experienceId = source.experience() ? source.id() : null;
        database.update("""
                insert into copies (copy_id, space_id, source_id, experience_id, author_id, published)
                values (?, ?, ?, ?, ?, true)
                """, published.id(), published.spaceId(), memoryId, experienceId, authorId);
    }

    /** Locks the source against erasure until the transaction ends. Returns false if it no longer exists. */
    public boolean hold(Source source) {
        String table = source.experience() ? "experiences" : "memories";
        return database.find(Long.class, "select id from " + table + " where id = ? for key share", source.id())
                .isPresent();
    }

    public boolean isPublication(MemoryId id) {
        return database.one(Boolean.class, "select exists (select from copies where copy_id = ? and published)", id);
    }

    /**
     * Returns whether the memory is a publication that the user may not change. Only its author or an admin of its
     * space may; for the public space that is an admin of the server.
     */
    public boolean isClosedTo(MemoryId id, long userId) {
        return database.one(Boolean.class, """
                select exists (
                    select from copies c
                    where copy_id = ? and published and author_id is distinct from ?
                      and not exists (select from memberships
                                      where space_id = c.space_id and user_id = ? and role = 'admin')
                      and not exists (select from users where c.space_id = 0 and id = ? and admin))
                """, id, userId, userId, userId);
    }

    public Optional<Publication> find(Visibility visibility, MemoryId id) {
        return read(visibility, "m.id = :id", query -> query.bind("id", id)).stream()
                .findFirst();
    }

    public Optional<Publication> activeOf(Visibility visibility, Source source) {
        return read(
                        visibility,
                        "m.status = 'active' and (c.source_id = :source or c.experience_id = :source)",
                        query -> query.bind("source", source.id()))
                .stream()
                .findFirst();
    }

    /** Returns the active publications of these memories. */
    public List<Publication> ofSources(Visibility visibility, List<MemoryId> sources) {
        return read(
                visibility,
                "m.status = 'active' and c.source_id = any(:sources) order by c.copy_id desc",
                query -> query.bind("sources", SqlTypes.ids(sources)));
    }

    /**
     * Returns the publication's source memory if the publication may be out of date: the source is no longer active, or
     * its text has changed since the publication was last edited. Returns empty otherwise, or if the reader cannot see
     * the source.
     */
    public Optional<Memory> changedSource(Visibility visibility, Publication publication) {
        return database.find(
                Memory.class,
                """
                        select m.* from copies c join current_memories m on m.id = c.source_id
                        where c.copy_id = ? and m.space_id = any(?) and (m.status <> 'active' or m.content <> (
                            select content from memory_versions
                            where memory_id = m.id and recorded_at <= (select recorded_at from memory_versions where id = ?)
                            order by number desc limit 1))
                        """,
                publication.memory().id(),
                visibility,
                publication.memory().current().id());
    }

    /** Lists the active publications, newest first. */
    public Page<Publication> list(Visibility visibility, PageRequest page) {
        return Page.of(
                read(
                        visibility,
                        "m.status = 'active' and c.copy_id < :before order by c.copy_id desc limit :limit",
                        query -> query.bind("before", page.before()).bind("limit", page.limit() + 1)),
                page.limit(),
                publication -> publication.memory().id().value());
    }

    public boolean anyExperience(Visibility visibility) {
        return !read(visibility, "c.experience_id is not null limit 1", query -> query)
                .isEmpty();
    }

    private List<Publication> read(Visibility visibility, String condition, UnaryOperator<Query> bindings) {
        return database.query(sql -> bindings.apply(sql.createQuery(SELECT + condition))
                .bind("visibility", visibility)
                .map((row, context) -> {
                    Long experience = row.getObject("experience_id", Long.class);
                    Long source = experience == null ? row.getObject("source_id", Long.class) : experience;
                    return new Publication(
                            MemoryRepository.memory(row, context),
                            row.getObject("author_id", Long.class),
                            source == null ? null : new Source(source, experience != null),
                            row.getObject("experience_space_id", Long.class));
                })
                .list());
    }
}
