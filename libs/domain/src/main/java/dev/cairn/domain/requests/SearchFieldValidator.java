package dev.cairn.domain.requests;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.scope.Scope;
import dev.cairn.search.ResultBudget;
import dev.cairn.store.RequestLimits;
import jakarta.inject.Singleton;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Validates the fields that search and context requests have in common: the query, the scope and the size limits. */
@Singleton
public class SearchFieldValidator {
    /** The default size of a result in characters, which is about a thousand tokens. */
    public static final int DEFAULT_CHARS = 4000;

    private final RequestLimits limits;

    SearchFieldValidator(RequestLimits limits) {
        this.limits = limits;
    }

    public String query(@Nullable String query) {
        String text = FieldChecks.required("query", query);
        if (text.codePointCount(0, text.length()) > limits.queryChars()) {
            throw CairnException.tooLarge(
                    "query_too_long",
                    "query may have at most " + limits.queryChars() + " characters (CAIRN_LIMITS_QUERY_CHARS).");
        }
        return text;
    }

    /** Validates a query that may be left out. Returns null if it is absent or blank. */
    public @Nullable String optionalQuery(@Nullable String query) {
        return query == null || query.isBlank() ? null : query(query);
    }

    /** Parses a required scope. Returns null for {@code *}, which means every scope. */
    public static @Nullable Scope scope(@Nullable String scope) {
        return Scope.parseFilter(FieldChecks.required("scope", scope));
    }

    public static @Nullable Scope scope(@Nullable String scope, @Nullable Scope otherwise) {
        return scope == null || scope.isBlank() ? otherwise : scope(scope);
    }

    public static int hits(String field, @Nullable Integer given, int otherwise) {
        return ResultBudget.hits(field, Objects.requireNonNullElse(given, otherwise));
    }

    public static int chars(@Nullable Integer given, int otherwise) {
        return ResultBudget.chars(Objects.requireNonNullElse(given, otherwise));
    }
}
