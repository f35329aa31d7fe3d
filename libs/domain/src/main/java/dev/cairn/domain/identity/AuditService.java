package dev.cairn.domain.identity;

import dev.cairn.core.identity.Caller;
import dev.cairn.core.text.Page;
import dev.cairn.core.text.PageRequest;
import dev.cairn.store.audit.AuditLog;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads the audit log: who did what. */
@Singleton
public class AuditService {
    private static final int MAX_WORDS = 20;
    private static final Set<String> FILLERS =
            Set.of("who", "what", "when", "which", "did", "was", "were", "is", "the", "a", "an", "my", "our", "of");

    /**
     * Groups of synonyms. If an action's description contains one word of a group, searching for any word of that group
     * finds it.
     */
    private static final List<List<String>> SYNONYMS = List.of(
            List.of("added", "created", "new"),
            List.of("removed", "deleted", "revoked"),
            List.of("edited", "changed", "updated"),
            List.of("added a member", "invited", "invitation", "joined", "邀请"));

    private final AuditLog log;

    AuditService(AuditLog log) {
        this.log = log;
    }

    public Page<AuditLog.Entry> list(Caller caller, @Nullable String space, @Nullable String action, PageRequest page) {
        return log.list(
                caller, space, new AuditLog.Search(action == null ? "" : action.strip(), List.of(), Map.of()), page);
    }

    /**
     * Finds the entries that match the query's words. English endings are dropped, so that "revoking tokens" finds
     * "Revoked a token". {@code descriptions} maps each action's code to the wording that people see.
     */
    public Page<AuditLog.Entry> search(
            Caller caller, @Nullable String space, String query, Map<String, String> descriptions, PageRequest page) {
        List<String> words = Stream.of(query.toLowerCase(Locale.ROOT).split("(?U)[\\s?？]+"))
                .filter(word -> !word.isEmpty() && !FILLERS.contains(word))
                .map(word -> word.replaceFirst("(?<=[a-z]{3})(ing|ed|ies|es|e|s|y)$", ""))
                .limit(MAX_WORDS)
                .toList();
        return log.list(
                caller,
                space,
                new AuditLog.Search(
                        "",
                        words,
                        descriptions.entrySet().stream()
                                .collect(Collectors.toMap(Map.Entry::getKey, entry -> withSynonyms(entry.getValue())))),
                page);
    }

    private static String withSynonyms(String description) {
        String lower = description.toLowerCase(Locale.ROOT);
        return SYNONYMS.stream()
                .filter(group -> group.stream().anyMatch(lower::contains))
                .flatMap(List::stream)
                .collect(Collectors.joining(" ", description + " ", ""));
    }
}
