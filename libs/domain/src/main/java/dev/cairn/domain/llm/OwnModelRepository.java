package dev.cairn.domain.llm;

import dev.cairn.core.scope.Scope;
import dev.cairn.store.Database;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Stores users' own models: the agent hosts (such as Claude Code) that answer Cairn's LLM prompts on a user's machine.
 * Each host is identified by its token, and its calls are counted by day.
 */
@Singleton
public class OwnModelRepository {
    /**
     * An SQL condition that is true if session {@code s} is to be handled by its author's own model. The author must
     * have such a model and still be able to write to the space, and the session must not be in a {@code user:} scope.
     */
    public static final String SERVES_SESSION = " (" + serving("s.author_id", "s.space_id")
            + " and not exists (select from shelves where id = s.shelf_id and starts_with(scope, '" + Scope.USER
            + "'))) ";

    private final Database database;

    OwnModelRepository(Database database) {
        this.database = database;
    }

    /**
     * An agent host that runs LLM work, with the number of calls that it has made today.
     *
     * @param host the name of the host's token
     * @param refusedAt when the host failed to answer, if it has not answered since
     */
    public record OwnModel(
            long tokenId,
            String host,
            int dailyCalls,
            int callsToday,
            @Nullable Instant refusedAt) {}

    static String serving(String user, String space) {
        return """
                 exists (select from usable_own_models o join memberships member on member.user_id = o.user_id
                         where o.user_id = %s and member.space_id = %s and member.role <> 'reader')
                """.formatted(user, space);
    }

    boolean serves(long userId, long spaceId) {
        return database.one(Boolean.class, "select " + serving("?", "?"), userId, spaceId);
    }

    public List<OwnModel> of(long userId) {
        return database.list(
                OwnModel.class, "select * from usable_own_models where user_id = ? order by token_id", userId);
    }

    /** Takes a lock until the transaction ends, so that a user's machines ask for work one at a time. */
    public void lock(long userId) {
        database.update("select pg_advisory_xact_lock(hashtext('cairn own model ' || ?))", userId);
    }

    public void set(long tokenId, int dailyCalls) {
        database.update("""
                insert into own_models (token_id, daily_calls) values (?, ?)
                on conflict (token_id) do update set daily_calls = excluded.daily_calls
                """, tokenId, dailyCalls);
    }

    public void remove(long tokenId) {
        database.update("delete from own_models where token_id = ?", tokenId);
    }

    public void countCall(long tokenId) {
        database.update("""
                update own_models o set calls = u.calls_today + 1, day = default
                from usable_own_models u where u.token_id = o.token_id and o.token_id = ?
                """, tokenId);
    }

    public void answered(long tokenId) {
        database.update("update own_models set refused_at = null where token_id = ?", tokenId);
    }

    /** Records that the host failed to answer. The call cost nothing, so it is taken off the day's count. */
    public void refused(long tokenId) {
        database.update(
                "update own_models set refused_at = now(), calls = greatest(0, calls - 1) where token_id = ?", tokenId);
    }
}
