package dev.cairn.domain.spi;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.text.CleanText;
import dev.cairn.domain.requests.FieldChecks;

/** Validates the fields of imported items. */
public final class ImportChecks {
    private ImportChecks() {}

    public static String name(String field, String given) {
        return FieldChecks.required(field, FieldChecks.name(field, CleanText.of(given)));
    }

    public static void require(boolean holds, String detail) {
        if (!holds) {
            throw CairnException.invalid("invalid_field", detail);
        }
    }
}
