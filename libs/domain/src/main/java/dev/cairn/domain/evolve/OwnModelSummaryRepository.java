package dev.cairn.domain.evolve;

import dev.cairn.domain.conversations.DistillationProgressRepository;
import dev.cairn.domain.llm.OwnModelRepository;
import dev.cairn.store.Database;
import jakarta.inject.Singleton;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Decides which sessions are summarised by the server's LLM, and which by a user's own model. */
@Singleton
public class OwnModelSummaryRepository {
    private static final String DISTILLED = " not " + DistillationProgressRepository.UNDISTILLED;

    /** The condition that the session {@code s} is distilled, has been silent for {@code :quiet} seconds, and lacks a summary. */
    public static final String READY = SummaryRepository.UNSUMMARISED + " and " + DISTILLED;

    private final Database database;

    OwnModelSummaryRepository(Database database) {
        this.database = database;
    }

    /** Makes the user's sessions due for a summary again if they were skipped because there was no model. */
    public void reopenUnwritten(long userId) {
        database.execute(sql -> sql.execute("""
                delete from summarised_sessions d using sessions s
                where s.id = d.session_id and s.author_id = ? and not exists (select from proposals where session_id = s.id)
                """, userId));
    }

    /**
     * Those of the sessions that a run is to summarise.
     *
     * @param ownUser the user whose own model the run is for, or null for a run of the server's
     */
    List<Long> forRun(List<Long> sessionIds, @Nullable Long ownUser) {
        String whose =
                ownUser == null ? "not " + OwnModelRepository.SERVES_SESSION : "s.author_id = :user and " + DISTILLED;
        return database.query(sql -> sql.createQuery("select id from sessions s where id = any(:ids) and " + whose)
                .bindArray("ids", Long.class, sessionIds)
                .bind("user", ownUser)
                .mapTo(Long.class)
                .list());
    }

    boolean isPersonal(long spaceId) {
        return database.query(
                sql -> sql.select("select exists (select from spaces where id = ? and kind = 'personal')", spaceId)
                        .mapTo(Boolean.class)
                        .one());
    }
}
