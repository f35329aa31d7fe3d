package dev.cairn.domain.items;

import static dev.cairn.domain.spi.RowSelection.ON_SCOPE;
import static dev.cairn.domain.spi.TableRule.table;

import dev.cairn.domain.spi.ErasureRules;
import dev.cairn.domain.spi.TableRule;
import jakarta.inject.Singleton;
import java.util.List;

/** Tells erasure what each column of the items table holds. */
@Singleton
class ItemErasureRules implements ErasureRules {
    @Override
    public List<TableRule> tables() {
        return List.of(table("items", ON_SCOPE)
                .work("updated_at")
                .deletesRow("namespace", "key", "value", "texts")
                .derived("vectors")
                .account("embedded_by"));
    }
}
