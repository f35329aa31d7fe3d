package dev.cairn.domain.context;

import java.util.List;

/**
 * The items that hooks must leave out, because the user dismissed them or marked them as unhelpful. A search still
 * finds them.
 */
record ExcludedItems(List<ShownItem> marked) {
    boolean allow(ShownItem item) {
        return marked.stream().noneMatch(item::overlaps);
    }
}
