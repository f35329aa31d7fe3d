package dev.cairn.formats.export;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.json.Json;
import dev.cairn.core.memory.Claim;
import dev.cairn.core.memory.MemoryStatus;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Formats a space's items as Markdown. Stored text is escaped, so it cannot become markup that loads anything. */
public final class MarkdownExport implements Consumer<ExportItem> {
    public static final String MARK = "<!-- cairn export -->";

    private final Consumer<String> out;
    private String section = "";

    public MarkdownExport(String space, Instant at, Consumer<String> out) {
        this.out = out;
        out.accept(MARK + "\n# Space " + inline(space) + "\n\nExported " + time(at) + ".\n");
    }

    @Override
    public void accept(ExportItem item) {
        if (item instanceof MemoryItem memory) {
            memory(memory);
        } else if (item instanceof SessionItem session) {
            entry(
                    "Conversations",
                    session.sessionId(),
                    session.scope() + ", " + session.source() + ", " + time(session.occurredAt()));
        } else if (item instanceof TurnItem turn) {
            String speaker = turn.role().label() + (turn.name() == null ? "" : " (" + inline(turn.name()) + ")");
            out.accept("\n**" + turn.line() + ". " + speaker + "**, " + time(turn.at()) + "\n");
            quote(turn.content().isEmpty() ? "(no longer kept)" : turn.content());
        } else if (item instanceof CheckpointItem checkpoint) {
            entry(
                    "Tasks",
                    checkpoint.progress().objective(),
                    checkpoint.scope() + ", " + checkpoint.status().label() + ", " + time(checkpoint.at()));
            fields(Json.tree(checkpoint.progress()), "");
        } else if (item instanceof ExperienceItem experience) {
            entry(
                    "Experiences",
                    experience.method().problem(),
                    experience.scope() + ", " + time(experience.createdAt()));
            fields(Json.tree(experience.method()), "");
            experience
                    .reports()
                    .forEach(report -> field(
                            "",
                            "reported " + time(report.at()),
                            report.statement().outcome().label()
                                    + (report.proof() == null
                                            ? ", without proof"
                                            : ": " + report.proof().quote())));
        } else if (item instanceof WorkingMemoryItem work) {
            entry("Working memory", work.scope().name(), time(work.updatedAt()));
            fields(work.state(), "");
        } else if (item instanceof ValueItem value) {
            entry("Stored values", String.join("/", value.namespace()) + "/" + value.key(), time(value.updatedAt()));
            quote(value.value());
        } else if (item instanceof ConfirmationItem confirmation) {
            entry(
                    "Confirmations",
                    confirmation.question().message(),
                    confirmation.scope() + ", " + time(confirmation.queuedAt()));
            field(
                    "",
                    "answer",
                    confirmation.answer() == null
                            ? "none yet"
                            : confirmation.answer().decision().label());
        }
    }

    private void memory(MemoryItem memory) {
        if (memory.status() == MemoryStatus.DELETED) {
            return;
        }
        List<MemoryItem.State> versions = new ArrayList<>(memory.versions());
        versions.sort(Comparator.comparing(version -> Objects.requireNonNullElse(version.validFrom(), Instant.MAX)));
        Collections.reverse(versions);
        Claim latest = versions.get(0).claim();
        List<String> facts = new ArrayList<>(List.of(
                latest.kind().label(), latest.tier().label(), memory.status().label()));
        facts.addAll(latest.tags());
        entry(
                "Memories in " + memory.scope(),
                String.valueOf(memory.key()),
                String.join(", ", facts) + span(versions.get(0)));
        quote(latest.detail() == null ? latest.content() : latest.content() + "\n\n" + latest.detail());
        out.accept("\n");
        versions.get(0).evidence().forEach(cited -> field("", "rests on", String.valueOf(cited.quote())));
        versions.stream()
                .skip(1)
                .forEach(version ->
                        field("", "earlier" + span(version), version.claim().content()));
    }

    private void entry(String wantedSection, String title, String facts) {
        if (!section.equals(wantedSection)) {
            section = wantedSection;
            out.accept("\n## " + section + "\n");
        }
        out.accept("\n### " + inline(title) + "\n\n" + inline(facts) + "\n\n");
    }

    private void fields(JsonNode object, String indent) {
        object.forEachEntry((name, value) -> {
            if (value.isTextual() && !value.asText().isEmpty()) {
                field(indent, name.replace('_', ' '), value.asText());
            } else if (!value.isEmpty()) {
                field(indent, name.replace('_', ' '), "");
                if (value.isObject()) {
                    fields(value, indent + "  ");
                } else {
                    value.forEach(entry -> out.accept(indent + "  - " + inline(words(entry)) + "\n"));
                }
            }
        });
    }

    private static String words(JsonNode entry) {
        return entry.isValueNode()
                ? entry.asText()
                : entry.valueStream()
                        .map(MarkdownExport::words)
                        .filter(text -> !text.isEmpty())
                        .collect(Collectors.joining(", "));
    }

    private void field(String indent, String name, String value) {
        out.accept((indent + "- " + inline(name) + ": " + inline(value)).stripTrailing() + "\n");
    }

    private void quote(String text) {
        escaped(text).lines().forEach(line -> out.accept(("> " + line).stripTrailing() + "\n"));
    }

    private static String span(MemoryItem.State version) {
        return (version.validFrom() == null ? "" : ", from " + time(version.validFrom()))
                + (version.validTo() == null ? "" : " to " + time(version.validTo()));
    }

    private static String time(Instant at) {
        return at.truncatedTo(ChronoUnit.SECONDS).toString();
    }

    private static String inline(String text) {
        return escaped(text).replaceAll("\\R", " ");
    }

    /** Escapes markup with HTML entities, because a backslash in the text could cancel a backslash escape. */
    private static String escaped(String text) {
        return text.replace("<", "&lt;")
                .replace("![", "!&#91;")
                .replace("](", "]&#40;")
                .replace("]:", "]&#58;");
    }
}
