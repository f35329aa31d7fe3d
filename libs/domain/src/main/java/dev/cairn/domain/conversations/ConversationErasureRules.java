package dev.cairn.domain.conversations;

import static dev.cairn.domain.spi.ErasureRowSelection.BY_USER;
import static dev.cairn.domain.spi.ErasureRowSelection.ON_SCOPE;
import static dev.cairn.domain.spi.ErasureRowSelection.under;
import static dev.cairn.domain.spi.TableErasureRule.table;

import dev.cairn.domain.spi.ErasureRules;
import dev.cairn.domain.spi.TableErasureRule;
import jakarta.inject.Singleton;
import java.util.List;

@Singleton
class ConversationErasureRules implements ErasureRules {
    @Override
    public List<TableErasureRule> tables() {
        return List.of(
                table("sessions", ON_SCOPE)
                        .own(BY_USER)
                        .masked("metadata")
                        .names("external_id", "source", "first_scope"),
                table("turns", under("sessions", "session_id"))
                        .archived("content", "speaker")
                        .names("external_id")
                        .hashes("hash", "chain_hash")
                        .labels("role"),
                table("archive_seal").hashes("key_check"));
    }
}
