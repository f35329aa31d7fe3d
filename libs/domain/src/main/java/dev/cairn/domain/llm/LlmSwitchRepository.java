package dev.cairn.domain.llm;

import dev.cairn.store.Database;
import jakarta.inject.Singleton;

/** Which spaces may have their text sent to the LLM. */
@Singleton
public class LlmSwitchRepository {
    private final Database database;

    LlmSwitchRepository(Database database) {
        this.database = database;
    }

    public boolean isAllowed(long spaceId) {
        return database.query(sql -> sql.select("select llm_allowed from spaces where id = ?", spaceId)
                .mapTo(Boolean.class)
                .findOne()
                .orElse(false));
    }

    public void set(long spaceId, boolean allowed) {
        database.execute(sql -> sql.execute("update spaces set llm_allowed = ? where id = ?", allowed, spaceId));
    }
}
