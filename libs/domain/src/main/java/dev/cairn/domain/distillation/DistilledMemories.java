package dev.cairn.domain.distillation;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.text.CleanText;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The memories and requests to forget in a model's reply. The JSON is read leniently: a field of the wrong type counts
 * as missing, and {@link ClaimChecker} deals with that.
 */
public record DistilledMemories(List<ProposedMemory> memories, List<ProposedForgetRequest> forgetRequests) {
    /** Matches at most nine digits, which always fit an int. */
    private static final Pattern TURN_NUMBER = Pattern.compile("(?<![\\d.])\\d{1,9}(?![\\d.])");

    /**
     * Parses a reply. Returns empty if it has no list of memories, which must not be mistaken for "nothing to keep".
     */
    public static Optional<DistilledMemories> read(JsonNode json) {
        JsonNode list = json.isArray() ? json : json.path("memories");
        if (!list.isArray() && !json.has("content")) {
            return Optional.empty();
        }
        List<ProposedMemory> memories = IntStream.range(0, list.isArray() ? list.size() : 1)
                .mapToObj(index -> proposal(index + 1, list.isArray() ? list.get(index) : json))
                .toList();
        if (!memories.isEmpty()
                && memories.stream().allMatch(memory -> memory.content().isEmpty())) {
            return Optional.empty();
        }
        List<ProposedForgetRequest> forgetRequests = json.path("forget_requests")
                .valueStream()
                .flatMap(request -> turns(request.path("turn")).stream()
                        .distinct()
                        .map(turn -> new ProposedForgetRequest(
                                text(request.path("description")), turn, text(request.path("source_type")))))
                .toList();
        return Optional.of(new DistilledMemories(memories, forgetRequests));
    }

    public int size() {
        return memories.size();
    }

    /** Returns the key for the memory at this position in the reply, counted from 1. */
    public Optional<String> keyAt(int position) {
        return ProposedMemory.key(memories.get(position - 1).id());
    }

    /** Maps each proposed id that was not a valid key to the key that it became. */
    public Map<String, String> normalizedIds() {
        Map<String, String> changed = new LinkedHashMap<>();
        memories.forEach(memory -> ProposedMemory.key(memory.id())
                .filter(key -> !key.equals(memory.id()))
                .ifPresent(key -> changed.put(memory.id(), key)));
        return changed;
    }

    /** Returns the turns in which the user asks to forget something. */
    Set<Integer> forgetTurns() {
        return forgetRequests.stream().map(ProposedForgetRequest::turn).collect(Collectors.toSet());
    }

    private static ProposedMemory proposal(int position, JsonNode memory) {
        String kind = text(memory.path("kind"));
        return new ProposedMemory(
                position,
                text(memory.path("id")),
                text(memory.path("content")),
                text(memory.path("detail")),
                kind.isEmpty() ? text(memory.path("memory_type")) : kind,
                text(memory.path("confidence")),
                text(memory.path("source_type")),
                text(memory.path("completeness")),
                texts(memory.path("quote")).collect(Collectors.joining(" … ")),
                text(memory.path("assent")),
                text(memory.path("scope")),
                turns(memory.path("evidence_turns")),
                text(memory.path("valid_from")),
                text(memory.path("valid_to")),
                text(memory.path("event_date")),
                texts(memory.path("cues"))
                        .flatMap(cues -> Stream.of(cues.split("[,，、]")))
                        .map(String::strip)
                        .toList());
    }

    /** Reads turn numbers written as {@code [2, 3]}, {@code 2}, {@code "2-3"} or {@code ["turn 2"]}. */
    private static List<Integer> turns(JsonNode turns) {
        return texts(turns)
                .flatMap(text -> text.startsWith("-")
                        ? Stream.of(0)
                        : TURN_NUMBER.matcher(text).results().map(number -> Integer.valueOf(number.group())))
                .toList();
    }

    private static Stream<String> texts(JsonNode node) {
        return (node.isArray() ? node.valueStream() : Stream.of(node))
                .map(DistilledMemories::text)
                .filter(text -> !text.isEmpty());
    }

    private static String text(JsonNode node) {
        return node.isTextual() || node.isNumber() ? CleanText.of(node.asText()).strip() : "";
    }
}
