package dev.cairn.domain.conversations;

import dev.cairn.core.archive.Session;
import dev.cairn.core.memory.Memory;
import dev.cairn.store.Database;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Stores a person's choices about how one session is distilled into memories, such as which turns to leave out. */
@Singleton
public class DistillationChoiceRepository {
    private final Database database;

    DistillationChoiceRepository(Database database) {
        this.database = database;
    }

    /** Excludes the turn at this line number from distilling, or includes it again. False if there is no such turn. */
    public boolean setExcluded(Session session, int line, boolean excluded) {
        Optional<Long> turn =
                database.find(Long.class, "select id from turns where session_id = ? and line = ?", session.id(), line);
        String change = excluded
                ? "insert into excluded_turns values (?) on conflict do nothing"
                : "delete from excluded_turns where turn_id = ?";
        turn.ifPresent(id -> database.update(change, id));
        return turn.isPresent();
    }

    public Set<Integer> excludedLines(Session session) {
        String query = "select line from turns t join excluded_turns e on e.turn_id = t.id where t.session_id = ?";
        return Set.copyOf(database.list(Integer.class, query, session.id()));
    }

    /** Marks all the session's turns as pending, to be distilled again. The LLM's tokens are charged to the payer. */
    public void reopen(Session session, long payerId) {
        database.update("""
                insert into distillation_marks (session_id, owed, payer_id)
                values (?, int4multirange(int4range(1, ? + 1)), ?)
                on conflict (session_id) do update
                set done = '{}', part_line = 0, part_end = 0, owed = excluded.owed, payer_id = excluded.payer_id,
                    setbacks = 0, due_at = now()
                """, session.id(), session.turnCount(), payerId);
    }

    public DistilledLineCounts progress(Session session) {
        return database.find(DistilledLineCounts.class, """
                        select (select sum(upper(r) - lower(r)) from unnest(done) r) as done,
                               (select sum(upper(r) - lower(r)) from unnest(owed) r) as owed
                        from distillation_marks where session_id = ?
                        """, session.id()).orElse(new DistilledLineCounts(0, 0));
    }

    /** Lists the active memories that quote the session, newest first. */
    public List<Memory> memoriesFrom(Session session, int limit) {
        return database.list(Memory.class, """
                select * from current_memories where status = 'active' and space_id = ? and id in (
                    select v.memory_id from turns t join evidence e on e.turn_id = t.id
                    join memory_versions v on v.id = e.version_id where t.session_id = ?)
                order by id desc limit ?
                """, session.scopeRef().spaceId(), session.id(), limit);
    }
}
