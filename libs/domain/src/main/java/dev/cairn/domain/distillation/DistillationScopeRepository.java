package dev.cairn.domain.distillation;

import dev.cairn.core.scope.ScopeRef;
import dev.cairn.store.Database;
import jakarta.inject.Singleton;
import java.util.List;

/**
 * Reads what distillation needs to know about a conversation's scope: its memories' keys, and whether memories made
 * from it may be stored in the {@code global} scope.
 */
@Singleton
class DistillationScopeRepository {
    private static final int MAX_KEYS = 100;

    private final Database database;

    DistillationScopeRepository(Database database) {
        this.database = database;
    }

    /**
     * Lists the keys of active memories, most recently confirmed first. Generated keys mean nothing, and are left out.
     */
    List<String> keys(ScopeRef scopeRef) {
        return database.list(String.class, """
                        select key from memories
                        where shelf_id = ? and status = 'active' and not derived and key !~ '^m-[0-9a-f]{12}$'
                        order by verified_at desc, id desc limit ?
                        """, scopeRef, MAX_KEYS);
    }

    /**
     * Returns whether memories from this scope may be stored in {@code global}. The scope must be a project in a
     * personal space. The answer is no if a token can write to the project but not to {@code global}, since that token
     * could otherwise get round its limit.
     */
    boolean reachesGlobal(ScopeRef scopeRef) {
        return scopeRef.scope().name().startsWith("repo:")
                && database.one(
                        Boolean.class, """
                        select exists (
                            select from spaces s where s.id = ? and s.kind = 'personal' and not exists (
                                select from tokens t
                                where t.user_id = s.owner_id and not t.read_only
                                  and cast(? as text) = any(t.scopes) and 'global' <> all(t.scopes)))
                        """, scopeRef.spaceId(), scopeRef.scope().name());
    }
}
