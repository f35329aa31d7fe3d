package dev.cairn.store.space;

import dev.cairn.core.identity.Byline;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.memory.Memory;
import dev.cairn.store.Database;
import jakarta.inject.Singleton;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Names who wrote what a caller has already been allowed to read. */
@Singleton
public class AuthorRepository {
    private final Database database;

    AuthorRepository(Database database) {
        this.database = database;
    }

    /** The byline of each of these memories, which is that of its current version. */
    public Function<Memory, Byline> ofMemories(Visibility visibility, Collection<Memory> memories) {
        Map<Long, String> names = names(
                "select v.id, u.name from memory_versions v join users u on u.id = v.author_id where v.id = any(:ids)",
                memories.stream().map(memory -> memory.current().id()).toList());
        return memory -> new Byline(
                visibility.space(memory.scopeRef().spaceId()).name(),
                names.get(memory.current().id()));
    }

    /** Who sent each turn, by its id. In a team space that need not be who began the conversation. */
    public Map<Long, String> ofTurns(List<Long> turnIds) {
        return names("""
                select t.id, (select name from users where id = coalesce(
                                  t.author_id, (select author_id from sessions where id = t.session_id))) as name
                from turns t where t.id = any(:ids)
                """, turnIds);
    }

    private Map<Long, String> names(String query, List<Long> ids) {
        if (ids.isEmpty()) {
            return Map.of();
        }
        return database.query(sql -> sql.createQuery("select * from (" + query + ") named where name is not null")
                .bindArray("ids", Long.class, ids)
                .map((row, context) -> Map.entry(row.getLong(1), row.getString(2)))
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue)));
    }
}
