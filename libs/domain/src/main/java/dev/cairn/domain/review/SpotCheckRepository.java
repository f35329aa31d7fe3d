package dev.cairn.domain.review;

import dev.cairn.core.identity.Visibility;
import dev.cairn.core.memory.Memory;
import dev.cairn.store.Database;
import jakarta.inject.Singleton;
import java.util.Map;
import java.util.stream.Collectors;

/** Stores people's verdicts on memories that were stored without review. */
@Singleton
class SpotCheckRepository {
    private final Database database;

    SpotCheckRepository(Database database) {
        this.database = database;
    }

    public void add(Memory memory, boolean correct) {
        database.update("""
                insert into memory_verdicts (version_id, space_id, correct) values (?, ?, ?)
                on conflict (version_id) do update set correct = excluded.correct, judged_at = now()
                """, memory.current().id(), memory.spaceId(), correct);
    }

    /** Returns the verdicts on the memory's versions, by version number. */
    public Map<Integer, Boolean> on(Memory memory) {
        return database.query(sql -> sql.select("""
                        select v.number, j.correct from memory_versions v join memory_verdicts j on j.version_id = v.id
                        where v.memory_id = ?
                        """, memory.id())
                .map((row, context) -> Map.entry(row.getInt(1), row.getBoolean(2)))
                .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue)));
    }

    public SpotCheckTally tally(Visibility visibility) {
        return database.one(SpotCheckTally.class, """
                select count(*) filter (where correct) as "right", count(*) filter (where not correct) as wrong
                from memory_verdicts where space_id = any(?)
                """, visibility);
    }
}
