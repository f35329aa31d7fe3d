package dev.cairn.domain.context;

import java.util.List;

/** What a user has marked as no help in one scope. Hooks leave it out, and a search still finds it. */
record UnhelpfulItems(List<InjectedItem> marked) {
    boolean allow(InjectedItem item) {
        return marked.stream().noneMatch(item::overlaps);
    }
}
