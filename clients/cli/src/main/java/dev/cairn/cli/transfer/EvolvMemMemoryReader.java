package dev.cairn.cli.transfer;

import dev.cairn.cli.sqlite.SqliteFile;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.memory.Claim;
import dev.cairn.core.memory.Confidence;
import dev.cairn.core.memory.Kind;
import dev.cairn.core.memory.MemoryStatus;
import dev.cairn.core.memory.Tier;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.text.Labelled;
import dev.cairn.formats.export.ItemRefs;
import dev.cairn.formats.export.MemoryItem;
import dev.cairn.formats.export.MemoryItem.State;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Imports the memories of EvolvMem, another memory tool. Rows that share a scope and key become the versions of one
 * memory. Rows are read from the tables {@code memories} and {@code context_items}, leaving out the items that EvolvMem
 * copied from {@code memories}.
 */
final class EvolvMemMemoryReader {
    private static final int MAX_IMPORTANCE = 10;
    private static final Set<String> GLOBAL_PREFIXES = Set.of("user", "global");

    private final SqliteFile database;
    private final ImportWriter out;
    private final Map<List<String>, List<Row>> byKey = new LinkedHashMap<>();

    private record Row(
            String name,
            Scope scope,
            String key,
            String status,
            double confidence,
            Claim claim,
            Instant createdAt,
            Instant updatedAt,
            long uses,
            @Nullable Instant lastUsedAt) {}

    EvolvMemMemoryReader(SqliteFile database, ImportWriter out) {
        this.database = database;
        this.out = out;
    }

    void read() {
        boolean copies = database.has("context_items", "legacy_memory_migrations");
        if (database.has("memories")) {
            String project = copies
                    ? "(select i.project from legacy_memory_migrations l join context_items i on i.id = l.context_item_id where l.legacy_memory_id = m.id)"
                    : "null";
            SourceRecord.eachRow(
                    database, "select m.*, " + project + " as project from memories m order by id", this::keyed);
        }
        if (database.has("context_items", "context_layers")) {
            SourceRecord.eachRow(
                    database,
                    """
                    select i.*, (select content from context_layers where item_id = i.id and content <> '' order by layer desc limit 1) as value
                    from context_items i where content_type <> 'workstream_checkpoint' %s order by id
                    """.formatted(
                                    copies && database.has("memories")
                                            ? "and id not in (select context_item_id from legacy_memory_migrations)"
                                            : ""),
                    this::item);
        }
        byKey.values().forEach(this::memory);
    }

    private void keyed(SourceRecord row) {
        String name = "memories " + row.textOr("id", "?") + " (" + row.textOr("key", "") + ")";
        out.attempt(name, () -> {
            String key = row.text("key");
            String project = row.optional("project");
            String type = key.contains(":progress:log:")
                    ? "session_summary"
                    : Objects.requireNonNullElse(row.optional("attribute", "category"), "fact");
            keep(name, row, project != null ? EvolvMemDatabaseReader.scopeOf(project) : scopeOfKey(key), key, type);
        });
    }

    private void item(SourceRecord row) {
        String name = "context_items " + row.textOr("id", "?") + " (" + row.textOr("identity_key", "") + ")";
        out.attempt(name, () -> {
            if (row.text("content_type").equals("project_summary")) {
                throw CairnException.invalid("derived", "Cairn writes a project's summary itself, from its memories.");
            }
            if (row.optional("experience_payload") == null) {
                Scope scope = row.textOr("scope", "").equals("global")
                        ? Scope.GLOBAL
                        : EvolvMemDatabaseReader.scopeOf(row.optional("project"));
                keep(name, row, scope, row.text("identity_key"), row.text("content_type"));
            }
        });
    }

    /**
     * Derives the scope from a key of the form {@code <project>:…} or {@code project:<project>:…}. A key that starts
     * with {@code user:} or {@code global:}, or has no colon, is global.
     */
    private static Scope scopeOfKey(String key) {
        List<String> steps = List.of(key.toLowerCase(Locale.ROOT).split(":", -1));
        if (steps.size() < 2 || GLOBAL_PREFIXES.contains(steps.get(0))) {
            return Scope.GLOBAL;
        }
        return EvolvMemDatabaseReader.scopeOf(steps.get(steps.get(0).equals("project") && steps.size() > 2 ? 1 : 0));
    }

    private void keep(String name, SourceRecord row, Scope scope, String key, String type) {
        String status = row.textOr("status", "active").toLowerCase(Locale.ROOT);
        if (!status.matches("active|candidate|superseded|archived|deleted")) {
            throw CairnException.invalid(
                    "invalid_status", "status must be active, candidate, superseded, archived or deleted.");
        }
        long importance = Math.round(row.number("importance", Claim.DEFAULT_IMPORTANCE));
        Claim claim = Claim.of(row.text("value"))
                .ofKind(kind(type))
                .inTier(row.label(Tier.class, "tier", Tier.NORMAL))
                .withImportance((int) Math.max(1, Math.min(MAX_IMPORTANCE, importance)))
                .withTags(row.words("tags"))
                .expiring(row.optionalTime("expires_at"));
        Instant created = row.time("created_at");
        Row read = new Row(
                name,
                scope,
                key,
                status,
                row.number("confidence", Confidence.HIGH.value()),
                claim,
                created,
                row.timeOr("updated_at", created),
                (long) row.number("access_count", 0),
                row.optionalTime("last_accessed"));
        // Group the rows by scope and key. A candidate (a row that waits for review) gets a group of its own, so that
        // it does not become a version of the active memory with the same key.
        byKey.computeIfAbsent(
                        List.of(scope.name(), key, status.equals("candidate") ? name : ""), absent -> new ArrayList<>())
                .add(read);
    }

    /** Maps EvolvMem's type to a kind. EvolvMem accepts any type, so an unknown one becomes a fact. */
    private static Kind kind(String type) {
        return switch (type.toLowerCase(Locale.ROOT)) {
            case "decision", "preference", "constraint", "user_profile" -> Kind.parse("attribute", type);
            case "playbook", "workflow_policy", "experience" -> Kind.PROCEDURE;
            case "session_summary" -> Kind.EPISODE;
            default -> Kind.FACT;
        };
    }

    /**
     * Writes the rows of one key as a memory. The newest active row is its current version. If no row is active, the
     * newest row decides its status.
     */
    private void memory(List<Row> rows) {
        rows.sort(Comparator.comparing(Row::createdAt));
        Row last = rows.stream()
                .filter(row -> row.status().equals("active"))
                .reduce((older, newer) -> newer)
                .orElse(rows.get(rows.size() - 1));
        List<State> versions = new ArrayList<>();
        for (int index = 0; index < rows.size(); index++) {
            Row row = rows.get(index);
            if (row.status().equals("deleted") || last.status().equals("deleted")) {
                out.skip(row.name(), "deleted", "It was deleted in EvolvMem.");
            } else if (index > rows.indexOf(last)) {
                out.skip(row.name(), "retired", "It is " + row.status() + ", and an older row of its key is active.");
            } else {
                versions.add(State.of(row.claim(), row.createdAt()));
            }
        }
        if (versions.isEmpty()) {
            return;
        }
        MemoryStatus status = Labelled.find(MemoryStatus.class, last.status()).orElse(MemoryStatus.ARCHIVED);
        Instant created = rows.get(0).createdAt();
        out.add(
                last.name(),
                new MemoryItem(
                        ItemRefs.of(
                                last.scope().name(), last.key(), status == MemoryStatus.CANDIDATE ? last.name() : ""),
                        last.scope(),
                        ImportWriter.memoryKey(last.key()),
                        status,
                        last.confidence(),
                        status == MemoryStatus.CANDIDATE
                                ? null
                                : new MemoryItem.Lifecycle(
                                        false,
                                        false,
                                        created,
                                        last.updatedAt(),
                                        status == MemoryStatus.ARCHIVED ? last.updatedAt() : null,
                                        last.uses(),
                                        last.lastUsedAt(),
                                        List.of()),
                        versions));
    }
}
