package dev.cairn.store.space;

import dev.cairn.core.identity.SpaceAndAuthor;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.memory.Memory;
import dev.cairn.store.Database;
import dev.cairn.store.index.ForcedIndexPlan;
import jakarta.inject.Singleton;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Looks up the authors of memories. It checks no rights, so pass only memories that the caller may read. */
@Singleton
public class AuthorRepository {
    private final Database database;

    AuthorRepository(Database database) {
        this.database = database;
    }

    /** Returns a function that gives each of these memories its space's name and the author of its current version. */
    public Function<Memory, SpaceAndAuthor> ofMemories(Visibility visibility, Collection<Memory> memories) {
        Map<Long, String> names =
                names(memories.stream().map(memory -> memory.current().id()).toList());
        return memory -> new SpaceAndAuthor(
                visibility.space(memory.scopeRef().spaceId()).name(),
                names.get(memory.current().id()));
    }

    private Map<Long, String> names(List<Long> versionIds) {
        if (versionIds.isEmpty()) {
            return Map.of();
        }
        return ForcedIndexPlan.list(
                        database,
                        "select v.id, u.name from memory_versions v join users u on u.id = v.author_id where v.id = any(:ids)",
                        query -> query.bindArray("ids", Long.class, versionIds),
                        row -> Map.entry(row.getLong(1), row.getString(2)))
                .stream()
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue));
    }
}
