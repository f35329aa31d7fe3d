package dev.cairn.domain.context;

import static dev.cairn.domain.spi.ErasureRowSelection.ON_SCOPE;
import static dev.cairn.domain.spi.TableErasureRule.table;

import dev.cairn.domain.spi.ErasureRules;
import dev.cairn.domain.spi.TableErasureRule;
import jakarta.inject.Singleton;
import java.util.List;

/** Declares how an erasure treats the tables of the hooks and of the search index. */
@Singleton
class HookAndIndexErasureRules implements ErasureRules {
    @Override
    public List<TableErasureRule> tables() {
        return List.of(
                table("agent_hosts").labels("host", "problem"),
                table("agent_conversations").hashes("mark").labels("offered", "task_id"),
                table("injections").labels("moment"),
                table("surfaced_memories").hashes("mark"),
                table("index_entries").derived("terms", "speaker").labels("role"),
                table("index_vectors").derived("embedding"),
                table("speaker_statistics").derived("speaker"),
                table("recent_queries", ON_SCOPE)
                        .own("true")
                        .deletesRow("query")
                        .sealed(),
                table("embedding_models").account("name"));
    }
}
