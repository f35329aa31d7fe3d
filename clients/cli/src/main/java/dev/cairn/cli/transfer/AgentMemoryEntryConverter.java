package dev.cairn.cli.transfer;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.memory.Claim;
import dev.cairn.core.memory.Completeness;
import dev.cairn.core.memory.Confidence;
import dev.cairn.core.memory.Kind;
import dev.cairn.core.memory.MemoryStatus;
import dev.cairn.core.memory.Origin;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.text.Labelled;
import dev.cairn.formats.export.Citation;
import dev.cairn.formats.export.ItemRefs;
import dev.cairn.formats.export.MemoryItem;
import dev.cairn.formats.export.MemoryItem.State;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Converts an entry of agent-memory, another memory tool, to a Cairn memory. The entry's id becomes the key, and its
 * history becomes the earlier versions.
 */
record AgentMemoryEntryConverter(AgentMemoryConversationReader archive, ImportWriter out) {

    MemoryItem stored(String name, SourceRecord entry, String content, Scope scope, String fileStem, Instant modified) {
        String id = entry.textOr("id", fileStem);
        Instant created = entry.timeOr("created_at", modified);
        Instant verified = entry.timeOr("last_verified", created);
        MemoryItem.Lifecycle standing = new MemoryItem.Lifecycle(
                false, false, created, verified, null, (long) entry.number("retrieval_count", 0), null, List.of());
        return new MemoryItem(
                ItemRefs.of(scope.name(), id),
                scope,
                ImportWriter.memoryKey(id),
                MemoryStatus.ACTIVE,
                confidence(entry),
                standing,
                versions(name, entry, content, created));
    }

    MemoryItem queued(String name, SourceRecord entry, Instant queuedAt) {
        return new MemoryItem(
                ItemRefs.of(name),
                Scope.orGlobal(entry.optional("scope")),
                ImportWriter.memoryKey(entry.text("id")),
                MemoryStatus.CANDIDATE,
                confidence(entry),
                null,
                versions(name, entry, entry.text("content"), entry.timeOr("created_at", queuedAt)));
    }

    private List<State> versions(String name, SourceRecord entry, String content, Instant created) {
        if (content.isBlank()) {
            throw CairnException.invalid("missing_field", "The entry has no content after its front matter.");
        }
        Instant event = entry.optionalTime("event_date");
        Claim claim = Claim.of(content)
                .withDetail(entry.optional("detail"))
                .ofKind(Kind.parse("memory_type", entry.textOr("memory_type", "semantic")))
                .withTags(event == null ? List.of() : List.of("event:" + LocalDate.ofInstant(event, ZoneOffset.UTC)))
                .withCues(entry.words("cues"))
                .from(entry.label(Origin.class, "source_type", Origin.USER))
                .expiring(entry.optionalTime("valid_to"));
        List<State> versions = new ArrayList<>();
        Instant since = created;
        Instant latestStart = Instant.MIN;
        for (SourceRecord earlier : entry.each("history")) {
            Instant from = earlier.timeOr("valid_from", since);
            versions.add(new State(
                    claim.reworded(earlier.text("content")).expiring(null),
                    null,
                    from,
                    null,
                    earlier.timeOr("recorded_at", from),
                    List.of()));
            since = earlier.timeOr("valid_to", entry.timeOr("last_verified", from));
            latestStart = from.isAfter(latestStart) ? from : latestStart;
        }
        // In agent-memory the last version is current whatever its date. In Cairn the version with the latest start is
        // current, so the last version must not start before an earlier one.
        Instant stated = entry.timeOr("valid_from", since);
        Instant from = stated.isBefore(latestStart) ? latestStart : stated;
        versions.add(new State(
                claim, completeness(entry), from, null, entry.timeOr("last_verified", from), evidence(name, entry)));
        return versions;
    }

    private List<Citation> evidence(String name, SourceRecord entry) {
        List<Citation> citations = new ArrayList<>();
        for (SourceRecord cited : entry.each("evidence")) {
            JsonNode range = cited.json().path("line_range");
            if (range.size() == 2) {
                List<Citation> lines = archive.cite(
                        cited.textOr("source", entry.textOr("source", "")),
                        cited.textOr("session_id", ""),
                        range.path(0).asInt(),
                        range.path(1).asInt());
                if (lines.isEmpty()) {
                    out.skip(
                            name,
                            "evidence_not_found",
                            "It was imported without evidence whose lines raw/ does not hold.");
                }
                citations.addAll(lines);
            }
        }
        return citations;
    }

    private static @Nullable Completeness completeness(SourceRecord entry) {
        String label = entry.optional("verify_flag", "completeness");
        return label == null ? null : Labelled.parse(Completeness.class, "completeness", label);
    }

    private static double confidence(SourceRecord entry) {
        return entry.label(Confidence.class, "confidence", Confidence.MEDIUM).value();
    }
}
