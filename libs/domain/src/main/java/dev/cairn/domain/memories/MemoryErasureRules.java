package dev.cairn.domain.memories;

import static dev.cairn.domain.spi.ErasureRowSelection.BY_USER;
import static dev.cairn.domain.spi.ErasureRowSelection.IN_SCOPE;
import static dev.cairn.domain.spi.ErasureRowSelection.ON_SCOPE;
import static dev.cairn.domain.spi.ErasureRowSelection.under;
import static dev.cairn.domain.spi.TableErasureRule.table;

import dev.cairn.domain.spi.ErasureRules;
import dev.cairn.domain.spi.TableErasureRule;
import jakarta.inject.Singleton;
import java.util.List;

@Singleton
class MemoryErasureRules implements ErasureRules {
    /**
     * Selects the memories that the erasing user published in the public space (id 0). A publication has its own
     * wording, so it may contain the text to be erased even if its source memory does not.
     */
    private static final String PUBLICATIONS = """
            (select c.copy_id from copies c join memories m on m.id = c.copy_id join shelves h on h.id = m.shelf_id
             where :published and c.space_id = 0 and c.author_id = :user
               and (cardinality(:scopes) = 0 or h.scope = any(:scopes)))
            """;

    @Override
    public List<TableErasureRule> tables() {
        return List.of(
                table("memories", ON_SCOPE.or("t.id in " + PUBLICATIONS))
                        .own("true")
                        .deletesMemory("id", List.of("key"))
                        .labels("status"),
                table("memory_versions", under("memories", "memory_id").or("t.memory_id in " + PUBLICATIONS))
                        .own("true")
                        .deletesMemory("memory_id", List.of("content", "detail", "tags", "cues", "metadata"))
                        .hashes("content_hash")
                        .labels("kind", "tier", "origin", "completeness"),
                table("drafts", ON_SCOPE).deletesRow("body"),
                table("reviews", ON_SCOPE).masked("reason").labels("code", "status", "ends"),
                table("review_guidance", IN_SCOPE.and("t.author_id = :user or t.space_id = any(:administered)"))
                        .own(BY_USER)
                        .deletesRow("phrase", "exceptions")
                        .names("scope")
                        .labels("code", "action"));
    }
}
