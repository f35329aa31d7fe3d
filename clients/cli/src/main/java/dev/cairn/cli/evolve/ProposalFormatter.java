package dev.cairn.cli.evolve;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.text.Sentences;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Formats the output of {@code cairn evolve} for the terminal: the results of its runs, and the changes to memories
 * that they propose.
 */
final class ProposalFormatter {
    private static final int IDS_SHOWN = 8;
    private static final int PREVIEW_CHARS = 70;

    private ProposalFormatter() {}

    static String ofRun(JsonNode result) {
        List<String> lines = new ArrayList<>();
        lines.add("Compared " + result.path("examined") + " new or changed memories with their neighbours."
                + (result.path("dry_run").asBoolean() ? " This was a dry run, so nothing has changed." : ""));
        Map<String, List<String>> groups = result.path("proposals")
                .valueStream()
                .collect(Collectors.groupingBy(
                        proposal -> label(proposal, "kind") + ", " + label(proposal, "status"),
                        LinkedHashMap::new,
                        Collectors.mapping(proposal -> "#" + proposal.path("id"), Collectors.toList())));
        groups.forEach((group, ids) -> lines.add("  %s: %d (%s%s)"
                .formatted(
                        group,
                        ids.size(),
                        String.join(" ", ids.subList(0, Math.min(IDS_SHOWN, ids.size()))),
                        ids.size() > IDS_SHOWN ? " ..." : "")));
        result.path("skipped")
                .valueStream()
                .collect(Collectors.groupingBy(
                        skipped -> skipped.path("detail").asText(),
                        LinkedHashMap::new,
                        Collectors.mapping(skipped -> label(skipped, "what"), Collectors.joining(", "))))
                .forEach((reason, tasks) -> lines.add("Skipped (" + tasks + "): " + reason));
        lines.add(
                groups.isEmpty() ? "Nothing to propose." : "Go on with: cairn evolve show|promote|reject|rollback ID");
        return String.join("\n", lines);
    }

    static String ofPage(JsonNode page) {
        if (page.path("items").isEmpty()) {
            return "There are no such proposals.";
        }
        return page.path("items")
                        .valueStream()
                        .map(proposal -> heading(proposal) + "  " + preview(proposal))
                        .collect(Collectors.joining("\n"))
                + (page.hasNonNull("next_cursor")
                        ? "\nThere are older ones; narrow the list with --scope or --status."
                        : "");
    }

    static String of(JsonNode proposal) {
        List<String> lines = new ArrayList<>(List.of(
                heading(proposal),
                "Cause:  " + proposal.path("cause").asText(),
                "Effect: " + proposal.path("effect").asText()));
        proposal.path("changes")
                .forEach(change ->
                        lines.add("  " + (change.has("memory_id") ? "memory " + change.path("memory_id") : "new") + " ("
                                + difference(change) + "): " + content(change).replace("\n", "\n    ")));
        proposal.path("evidence")
                .valueStream()
                .filter(evidence -> proposal.path("changes")
                        .valueStream()
                        .noneMatch(change -> evidence.path("type").asText().equals("memory")
                                && change.path("memory_id").equals(evidence.path("id"))))
                .forEach(evidence -> lines.add("  from " + evidence.path("type").asText() + " " + evidence.path("id")
                        + (evidence.has("content") ? ": " + oneLine(content(evidence)) : "")));
        proposal.path("checks").forEach(check -> lines.add(verdict(check)));
        return String.join("\n", lines);
    }

    static String ofOutcome(JsonNode outcome) {
        return "Proposal " + outcome.path("id") + " (" + label(outcome, "kind") + ") is " + label(outcome, "status")
                + "."
                + outcome.path("checks")
                        .valueStream()
                        .filter(check -> !check.path("passed").asBoolean())
                        .map(check -> "\n" + verdict(check))
                        .collect(Collectors.joining());
    }

    private static String heading(JsonNode proposal) {
        return "#%s  %s, %s  %s/%s"
                .formatted(
                        proposal.path("id"),
                        label(proposal, "kind"),
                        label(proposal, "status"),
                        proposal.path("space").asText(),
                        proposal.path("scope").asText());
    }

    private static String preview(JsonNode proposal) {
        JsonNode changes = proposal.path("changes");
        return oneLine(content(changes.path(changes.size() - 1)));
    }

    private static String difference(JsonNode change) {
        JsonNode before = change.path("before");
        JsonNode after = change.path("after");
        if (before.isMissingNode()) {
            return label(after, "status");
        }
        if (!before.path("status").equals(after.path("status"))) {
            return label(before, "status") + " -> " + label(after, "status");
        }
        return before.equals(after)
                ? "stays"
                : "confidence " + before.path("confidence") + " -> " + after.path("confidence");
    }

    private static String verdict(JsonNode check) {
        return label(check, "check")
                + (check.path("passed").asBoolean() ? " passed: " : " vetoed: ")
                + check.path("detail").asText();
    }

    private static String content(JsonNode holder) {
        return holder.path("content").asText("(no longer kept)");
    }

    private static String oneLine(String text) {
        return Sentences.shorten(text.replace('\n', ' '), PREVIEW_CHARS);
    }

    private static String label(JsonNode holder, String field) {
        return holder.path(field).asText().replace('_', ' ');
    }
}
