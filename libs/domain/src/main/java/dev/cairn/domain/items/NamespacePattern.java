package dev.cairn.domain.items;

import java.util.List;
import java.util.stream.IntStream;

/**
 * Matches the start or the end of an item's namespace, which is a list of strings called labels. The label {@code *}
 * matches any one label.
 */
record NamespacePattern(List<String> labels, boolean atEnd) {
    boolean matches(List<String> namespace) {
        int start = atEnd ? namespace.size() - labels.size() : 0;
        return namespace.size() >= labels.size()
                && IntStream.range(0, labels.size())
                        .allMatch(at ->
                                labels.get(at).equals("*") || labels.get(at).equals(namespace.get(start + at)));
    }
}
