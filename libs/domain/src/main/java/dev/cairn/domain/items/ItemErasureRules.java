package dev.cairn.domain.items;

import static dev.cairn.domain.spi.ErasureRowSelection.ON_SCOPE;
import static dev.cairn.domain.spi.TableErasureRule.table;

import dev.cairn.domain.spi.ErasureRules;
import dev.cairn.domain.spi.TableErasureRule;
import jakarta.inject.Singleton;
import java.util.List;

/** Tells erasure what each column of the items table holds. */
@Singleton
class ItemErasureRules implements ErasureRules {
    @Override
    public List<TableErasureRule> tables() {
        return List.of(table("items", ON_SCOPE)
                .work("updated_at")
                .deletesRow("namespace", "key", "value", "texts")
                .derived("vectors")
                .account("embedded_by"));
    }
}
