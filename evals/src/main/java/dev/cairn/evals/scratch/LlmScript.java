package dev.cairn.evals.scratch;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.json.Json;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Produces the replies that {@link StandInLlm} gives when it is not set to misbehave. They propose each user turn that
 * contains {@link #WORTH_KEEPING} as a new memory, word for word, and never change an existing memory.
 */
public final class LlmScript {
    /** A turn with this word is proposed as a memory. */
    public static final String WORTH_KEEPING = "prefers";

    /** A conversation with this word never gets a usable reply. */
    public static final String POISON = "gibberish";

    private static final Pattern KEPT_TURN =
            Pattern.compile("(?m)^\\[turn (\\d+)] user: ([a-zA-Z ]+ " + WORTH_KEEPING + " [a-z ]+\\.)$");

    private LlmScript() {}

    public static String reply(String instructions, String data) {
        if (instructions.contains("has \"memories\"")) {
            return data.contains(POISON) ? "I would rather not." : Json.write(Map.of("memories", memories(data)));
        }
        if (instructions.contains("has \"decisions\"")) {
            return sameAnswerForEach(data, "candidates", "index", "decisions", "action", "ADD");
        }
        if (instructions.contains("has \"verdicts\"")) {
            return sameAnswerForEach(data, "dependents", "id", "verdicts", "verdict", "UNAFFECTED");
        }
        return "{}";
    }

    private record Proposal(String content, String quote, List<Integer> evidenceTurns, String confidence) {}

    private static List<Proposal> memories(String conversation) {
        return KEPT_TURN
                .matcher(conversation)
                .results()
                .map(turn -> {
                    int number = Integer.parseInt(turn.group(1));
                    return new Proposal(turn.group(2), turn.group(2), List.of(number, number), "high");
                })
                .toList();
    }

    private static String sameAnswerForEach(
            String data, String asked, String id, String list, String field, String answer) {
        return Json.write(Map.of(
                list,
                Json.read(data, JsonNode.class)
                        .path(asked)
                        .valueStream()
                        .map(entry -> Map.of(id, entry.path(id), field, answer))
                        .toList()));
    }
}
