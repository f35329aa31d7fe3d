package dev.cairn.domain.transfer;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.text.CleanText;
import dev.cairn.domain.requests.Fields;

/** The checks that every kind of imported item uses. */
final class ItemFields {
    private ItemFields() {}

    static String name(String field, String given) {
        return Fields.required(field, Fields.name(field, CleanText.of(given)));
    }

    static void require(boolean holds, String detail) {
        if (!holds) {
            throw CairnException.invalid("invalid_field", detail);
        }
    }
}
