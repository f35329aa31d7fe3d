package dev.cairn.domain.context;

import java.util.List;

/** The items that a user has marked as unhelpful in one scope. Hooks leave them out, but a search still finds them. */
record ExcludedItems(List<InjectedItem> marked) {
    boolean allow(InjectedItem item) {
        return marked.stream().noneMatch(item::overlaps);
    }
}
