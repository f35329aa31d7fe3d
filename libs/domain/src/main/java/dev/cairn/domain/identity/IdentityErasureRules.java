package dev.cairn.domain.identity;

import static dev.cairn.domain.spi.ErasureRowSelection.IN_SCOPE;
import static dev.cairn.domain.spi.TableErasureRule.table;

import dev.cairn.domain.spi.ErasureRules;
import dev.cairn.domain.spi.TableErasureRule;
import jakarta.inject.Singleton;
import java.util.List;

/** Tells erasure what each column of the account, space and audit tables holds. */
@Singleton
class IdentityErasureRules implements ErasureRules {
    @Override
    public List<TableErasureRule> tables() {
        return List.of(
                table("browser_sessions").hashes("hash", "token_hash"),
                table("sign_in_links").hashes("hash", "token_hash"),
                table("shelves", IN_SCOPE).names("scope", "spelling"),
                table("users").account("name", "timezone"),
                table("spaces").account("name").hashes("hash_key").labels("kind", "review_gate", "evolve_policy"),
                table("memberships").labels("role"),
                table("membership_offers").labels("role"),
                table("tokens").account("name", "scopes").hashes("hash").labels("kind"),
                table("invitations").account("name").hashes("hash").labels("role"),
                table("identities").hashes("hash"),
                table("audit_entries").labels("action", "subject", "detail"),
                table("flyway_schema_history").account("version", "description", "type", "script", "installed_by"));
    }
}
