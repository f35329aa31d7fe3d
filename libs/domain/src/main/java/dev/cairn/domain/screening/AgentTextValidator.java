package dev.cairn.domain.screening;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.redact.Redactor;
import dev.cairn.models.injection.InjectionDetector;
import dev.cairn.models.injection.InjectionFinding;
import jakarta.inject.Singleton;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Validates text that one agent writes for another to act on. It limits the length, redacts secrets, and refuses
 * planted instructions.
 */
@Singleton
public class AgentTextValidator {

    private final Redactor redactor;

    AgentTextValidator(Redactor redactor) {
        this.redactor = redactor;
    }

    /** Validates and redacts one field. A null value gives the empty string. */
    public String read(String field, @Nullable String value, int maxChars) {
        if (value == null) {
            return "";
        }
        if (value.codePointCount(0, value.length()) > maxChars) {
            throw rejected(field + " may have at most " + maxChars + " characters.");
        }
        String text = redactor.redact(value).text().strip();
        InjectionDetector.find(InjectionFinding.withoutReasons(text)).ifPresent(finding -> {
            throw rejected(field + " was refused, and nothing was saved. " + finding.reason() + " Reword it.");
        });
        return text;
    }

    /** Validates and redacts a list field, and drops its blank entries. */
    public List<String> readAll(String field, @Nullable List<@Nullable String> values, int maxEntries, int maxChars) {
        if (values == null) {
            return List.of();
        }
        if (values.size() > maxEntries) {
            throw rejected(field + " may have at most " + maxEntries + " entries.");
        }
        return values.stream()
                .map(value -> read(field, value, maxChars))
                .filter(text -> !text.isEmpty())
                .toList();
    }

    private static CairnException rejected(String detail) {
        return CairnException.invalid("content_rejected", detail);
    }
}
