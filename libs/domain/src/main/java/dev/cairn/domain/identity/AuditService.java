package dev.cairn.domain.identity;

import dev.cairn.core.identity.Caller;
import dev.cairn.core.text.Page;
import dev.cairn.core.text.PageRequest;
import dev.cairn.store.audit.AuditLog;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the audit log: who did what. */
@Singleton
public class AuditService {
    private static final int MAX_WORDS = 20;

    private final AuditLog log;

    AuditService(AuditLog log) {
        this.log = log;
    }

    public Page<AuditLog.Entry> list(Caller caller, @Nullable String space, @Nullable String action, PageRequest page) {
        return log.list(
                caller, space, new AuditLog.Search(action == null ? "" : action.strip(), List.of(), Map.of()), page);
    }

    /** Finds entries by ordinary words. English endings are dropped, so that "revoking tokens" finds "Revoked a token". */
    public Page<AuditLog.Entry> search(
            Caller caller, @Nullable String space, String query, Map<String, String> descriptions, PageRequest page) {
        List<String> words = Stream.of(query.toLowerCase(Locale.ROOT).strip().split("(?U)\\s+"))
                .filter(word -> !word.isEmpty())
                .map(word -> word.replaceFirst("(?<=[a-z]{3})(ing|ed|ies|es|e|s|y)$", ""))
                .limit(MAX_WORDS)
                .toList();
        return log.list(caller, space, new AuditLog.Search("", words, descriptions), page);
    }
}
