package dev.cairn.domain.llm;

import dev.cairn.store.Database;
import jakarta.inject.Singleton;

/** Stores whether each space allows its text to be sent to the LLM. */
@Singleton
public class LlmSwitchRepository {
    private final Database database;

    LlmSwitchRepository(Database database) {
        this.database = database;
    }

    public boolean isAllowed(long spaceId) {
        return database.find(Boolean.class, "select llm_allowed from spaces where id = ?", spaceId)
                .orElse(false);
    }

    public void set(long spaceId, boolean allowed) {
        database.update("update spaces set llm_allowed = ? where id = ?", allowed, spaceId);
    }
}
