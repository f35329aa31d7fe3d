package dev.cairn.domain.screening;

import dev.cairn.core.json.Json;
import dev.cairn.core.scope.Scope;
import dev.cairn.store.Database;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;

/**
 * Stores every version of the admission rules, which each space and scope can set to limit what may become a memory.
 */
@Singleton
class AdmissionRulesRepository {
    private final Database database;

    AdmissionRulesRepository(Database database) {
        this.database = database;
    }

    /** One version of the rules set for a scope. The rules of {@code global} apply to the whole space. */
    public record Stated(int version, AdmissionRuleOverrides rules, Instant recordedAt) {}

    /** Returns up to {@code limit} versions, newest first. */
    public List<Stated> versions(long spaceId, Scope scope, int limit) {
        return database.list(
                Stated.class,
                "select *, created_at as recorded_at from admission_rules where space_id = ? and scope = ? order by version desc limit ?",
                spaceId,
                scope,
                limit);
    }

    /** Stores a version of the rules. Returns false if a concurrent change has taken this version number. */
    public boolean add(long spaceId, Scope scope, int version, AdmissionRuleOverrides rules, long authorId) {
        return database.update("""
                        insert into admission_rules (space_id, scope, version, rules, author_id)
                        values (?, ?, ?, ?, ?) on conflict do nothing
                        """, spaceId, scope, version, Json.tree(rules), authorId) > 0;
    }
}
