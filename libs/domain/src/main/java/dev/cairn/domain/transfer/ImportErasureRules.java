package dev.cairn.domain.transfer;

import static dev.cairn.domain.spi.ErasureRowSelection.IN_SPACE;
import static dev.cairn.domain.spi.TableErasureRule.table;

import dev.cairn.domain.spi.ErasureRules;
import dev.cairn.domain.spi.TableErasureRule;
import jakarta.inject.Singleton;
import java.util.List;

@Singleton
class ImportErasureRules implements ErasureRules {
    @Override
    public List<TableErasureRule> tables() {
        return List.of(
                // A match deletes the whole chunk of the uploaded file. The pending import then fails, and says why.
                table("import_chunks", IN_SPACE).deletesRow("body").sealed(),
                table("imports").labels("unindexed"),
                table("import_skips").labels("type", "code", "reason"),
                table("imported_items").hashes("mark").labels("row_id"),
                table("notes_files").hashes("path", "name"),
                table("notes_entries").hashes("words"));
    }
}
