package dev.cairn.evals.data;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.evals.data.Conversation.Session;
import dev.cairn.evals.data.Conversation.Turn;
import java.nio.file.Path;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Reads LoCoMo (Maharana et al., ACL 2024) in its published format. */
public final class Locomo {
    /** About 1,000 tokens. */
    private static final int BUDGET_CHARS = 4_000;

    private static final Pattern SESSION = Pattern.compile("session_\\d{1,6}");
    private static final Pattern TURN_ID = Pattern.compile("D(\\d{1,6}):(\\d{1,6})");
    private static final DateTimeFormatter TIME = DataFile.timeFormat("h:mm a 'on' d MMMM, uuuu", false);
    private static final String FALSE_PREMISE = "false-premise";
    private static final Map<Integer, String> CATEGORIES =
            Map.of(1, "multi-hop", 2, "temporal", 3, "open-domain", 4, "single-hop", 5, FALSE_PREMISE);

    private final DataFile file;

    private Locomo(Path path) {
        file = new DataFile(path, "LoCoMo");
    }

    public static Corpus read(Path path) {
        return new Locomo(path).corpus();
    }

    private Corpus corpus() {
        JsonNode samples = file.read();
        if (!samples.isArray()) {
            throw file.refusal("it is not a list of conversations");
        }
        Corpus corpus = new Corpus(
                "LoCoMo",
                BUDGET_CHARS,
                samples.valueStream().map(this::conversation).toList());
        if (corpus.probesWithEvidence().isEmpty()) {
            throw file.refusal("no question has evidence that names a turn");
        }
        return corpus;
    }

    private Conversation conversation(JsonNode sample) {
        JsonNode dialogue = file.required(sample, "conversation");
        List<Session> sessions = dialogue.propertyStream()
                .map(Map.Entry::getKey)
                .filter(key ->
                        SESSION.matcher(key).matches() && !dialogue.path(key).isEmpty())
                .sorted(Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder()))
                .map(key -> new Session(
                        key,
                        file.time(file.required(dialogue, key + "_date_time").asText(), TIME),
                        dialogue.path(key).valueStream().map(this::turn).toList()))
                .toList();
        Set<String> turnIds = sessions.stream()
                .flatMap(session -> session.turns().stream())
                .map(Turn::id)
                .collect(Collectors.toSet());
        List<Question> questions = new ArrayList<>();
        for (JsonNode entry : file.required(sample, "qa")) {
            questions.add(question(entry, turnIds));
        }
        return Conversation.of("locomo-" + sample.path("sample_id").asText(), sessions, questions);
    }

    private Turn turn(JsonNode entry) {
        String caption = entry.path("blip_caption").asText("");
        return new Turn(
                file.required(entry, "dia_id").asText(),
                "user",
                file.required(entry, "speaker").asText(),
                file.required(entry, "text").asText() + (caption.isEmpty() ? "" : " [image: " + caption + "]"));
    }

    private Question question(JsonNode entry, Set<String> turnIds) {
        String text = file.required(entry, "question").asText();
        String category = CATEGORIES.get(file.required(entry, "category").asInt());
        if (category == null) {
            throw file.refusal("the category " + entry.path("category") + " is not 1 to 5");
        }
        if (category.equals(FALSE_PREMISE)) {
            return new Question(text, category, List.of(), "The conversation does not say so.");
        }
        // Some entries hold several ids in one string, or pad a number with a zero.
        List<String> evidence = TURN_ID.matcher(entry.path("evidence").toString())
                .results()
                .map(id -> "D" + Integer.parseInt(id.group(1)) + ":" + Integer.parseInt(id.group(2)))
                .filter(turnIds::contains)
                .distinct()
                .toList();
        return new Question(text, category, evidence, entry.path("answer").asText(""));
    }
}
