package dev.cairn.cli.erasure;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.cli.http.JobReply;
import dev.cairn.core.text.Sentences;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Formats erasure receipts (the server's reports of what was erased) for the terminal, and requests to forget that
 * still wait for a person's confirmation.
 */
final class ErasureReceiptFormatter {
    private static final int SHOWN_CHARS = 200;

    private ErasureReceiptFormatter() {}

    static String of(JsonNode receipt) {
        List<String> lines = new ArrayList<>();
        String counts = counts(receipt.path("counts"));
        if (receipt.path("dry_run").asBoolean()) {
            lines.add(counts.isEmpty() ? "Nothing would be erased." : "Would erase: " + counts + ".");
            receipt.path("matches").forEach(item -> lines.add(item(item)));
        } else {
            lines.add(counts.isEmpty() ? "Nothing was erased." : "Erased: " + counts + ".");
        }
        if (!receipt.path("candidates").isEmpty()) {
            lines.add("These may be meant too, and are kept:");
            receipt.path("candidates").forEach(item -> lines.add(item(item)));
            lines.add("Erase those that should go with: cairn forget --candidate ID,ID");
        }
        if (receipt.hasNonNull("note")) {
            lines.add(receipt.path("note").asText());
        }
        if (!receipt.path("names_kept").isEmpty()) {
            lines.add("These names hold the phrase, and are kept: " + counts(receipt.path("names_kept")) + ".");
        }
        receipt.path("elsewhere")
                .forEachEntry((space, left) -> lines.add("Matches remain in space " + space + bracketed(left)
                        + ". To erase them too, add: --space " + space));
        if (!receipt.path("dry_run").asBoolean()) {
            lines.add(verdict(receipt));
            lines.add("Out of reach:");
            receipt.path("not_reached").forEach(place -> lines.add("  " + place.asText()));
        }
        return String.join("\n", lines);
    }

    static String pending(JsonNode requests) {
        if (requests.isEmpty()) {
            return "No request to forget waits.";
        }
        List<String> lines = new ArrayList<>();
        for (JsonNode request : requests) {
            lines.add("Request " + request.path("id") + " in "
                    + request.path("space").asText() + ": "
                    + (request.has("agent")
                            ? "an agent asks to erase"
                                    + request.at("/agent/phrases")
                                            .valueStream()
                                            .map(phrase -> " \"" + shown(phrase) + "\"")
                                            .collect(Collectors.joining())
                                    + bracketed(request.at("/agent/counts")) + ". Nothing is hidden."
                            : shown(request.at("/asked/0/text")) + " (These are hidden.)"));
            request.path("matches").forEach(item -> lines.add(item(item)));
        }
        lines.add("Answer with: cairn forget --confirm ID, or cairn forget --decline ID");
        return String.join("\n", lines);
    }

    static String compaction(JobReply job) {
        if (!job.succeeded()) {
            return job.progress();
        }
        return job.result()
                .path("left")
                .valueStream()
                .map(left -> "\n" + left.asText())
                .collect(Collectors.joining(
                        "",
                        "Wrote " + job.result().path("tables") + " tables again."
                                + (job.result().path("complete").asBoolean()
                                        ? " PostgreSQL's files hold nothing that was erased before."
                                        : ""),
                        ""));
    }

    /** Explains why an erasure is not complete. */
    static String shortfall(JsonNode receipt) {
        List<String> reasons = new ArrayList<>();
        if (!receipt.path("remaining").isEmpty()) {
            reasons.add("more has been written since" + bracketed(receipt.path("remaining")) + ", so erase again");
        }
        if (!receipt.path("candidates").isEmpty()) {
            reasons.add("the candidates above are kept, and may be what you meant");
        }
        if (!receipt.path("uncovered_columns").isEmpty()) {
            reasons.add("the database has columns that Cairn cannot search: " + receipt.path("uncovered_columns"));
        }
        receipt.path("elsewhere")
                .fieldNames()
                .forEachRemaining(space -> reasons.add("space " + space + " still holds matches"));
        return reasons.isEmpty() ? "nothing was erased" : String.join("; ", reasons);
    }

    private static String verdict(JsonNode receipt) {
        if (!receipt.path("verified").asBoolean()) {
            return "NOT verified: " + shortfall(receipt) + ".";
        }
        return receipt.path("elsewhere").isEmpty()
                ? "Verified: a second scan found nothing left."
                : "Verified in part: nothing is left of what this erasure covers, but " + shortfall(receipt) + ".";
    }

    private static String item(JsonNode item) {
        String place = item.has("memory_id")
                ? "memory in " + item.path("scope").asText()
                : "session " + item.path("session_id").asText() + ", line " + item.path("line");
        return "  " + item.path("id").asText() + " (" + item.path("space").asText() + ", " + place + "): "
                + shown(item.has("context") ? item.path("context") : item.path("text"));
    }

    private static String shown(JsonNode text) {
        String line = text.asText().replaceAll("\\s+", " ");
        return line.length() > SHOWN_CHARS ? Sentences.head(line, SHOWN_CHARS) + "…" : line;
    }

    private static String bracketed(JsonNode counts) {
        String text = counts(counts);
        return text.isEmpty() ? "" : " (" + text + ")";
    }

    private static String counts(JsonNode counts) {
        return counts.propertyStream()
                .filter(count -> count.getValue().asInt() > 0)
                .sorted(Map.Entry.comparingByKey())
                .map(count -> count.getKey().replace('_', ' ') + " " + count.getValue())
                .collect(Collectors.joining(", "));
    }
}
