package dev.cairn.evals.data;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.evals.data.LabelledConversation.Session;
import dev.cairn.evals.data.LabelledConversation.Turn;
import java.nio.file.Path;
import java.time.format.DateTimeFormatter;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Reads LoCoMo, a benchmark of long conversations (Maharana et al., ACL 2024), in its published format. */
public final class LocomoParser {
    /** The most characters that a search may return for one question, about 1,000 tokens. */
    private static final int BUDGET_CHARS = 4_000;

    private static final Pattern SESSION = Pattern.compile("session_\\d{1,6}");
    private static final Pattern TURN_ID = Pattern.compile("D(\\d{1,6}):(\\d{1,6})");
    private static final DateTimeFormatter TIME = DataFile.timeFormat("h:mm a 'on' d MMMM, uuuu", false);
    private static final String FALSE_PREMISE = "false-premise";
    private static final Map<Integer, String> CATEGORIES =
            Map.of(1, "multi-hop", 2, "temporal", 3, "open-domain", 4, "single-hop", 5, FALSE_PREMISE);

    private final DataFile file;

    private LocomoParser(Path path) {
        file = new DataFile(path, "LoCoMo");
    }

    public static DataSet read(Path path) {
        return new LocomoParser(path).corpus();
    }

    private DataSet corpus() {
        JsonNode samples = file.read();
        if (!samples.isArray()) {
            throw file.refusal("it is not a list of conversations");
        }
        DataSet corpus = new DataSet(
                "LoCoMo",
                BUDGET_CHARS,
                samples.valueStream().map(this::conversation).toList());
        if (corpus.probesWithEvidence().isEmpty()) {
            throw file.refusal("no question has evidence that names a turn");
        }
        return corpus;
    }

    private LabelledConversation conversation(JsonNode sample) {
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
        List<LabelledQuestion> questions =
                file.required(sample, "qa").valueStream().map(this::question).toList();
        return LabelledConversation.of("locomo-" + sample.path("sample_id").asText(), sessions, questions)
                .withoutUnknownEvidence();
    }

    private Turn turn(JsonNode entry) {
        String caption = entry.path("blip_caption").asText("");
        return new Turn(
                file.required(entry, "dia_id").asText(),
                "user",
                file.required(entry, "speaker").asText(),
                file.required(entry, "text").asText() + (caption.isEmpty() ? "" : " [image: " + caption + "]"));
    }

    private LabelledQuestion question(JsonNode entry) {
        String text = file.required(entry, "question").asText();
        String category = CATEGORIES.get(file.required(entry, "category").asInt());
        if (category == null) {
            throw file.refusal("the category " + entry.path("category") + " is not 1 to 5");
        }
        if (category.equals(FALSE_PREMISE)) {
            return new LabelledQuestion(text, category, List.of(), "The conversation does not say so.");
        }
        // Some entries hold several ids in one string, or pad a number with a zero.
        List<String> evidence = TURN_ID.matcher(entry.path("evidence").toString())
                .results()
                .map(id -> "D" + Integer.parseInt(id.group(1)) + ":" + Integer.parseInt(id.group(2)))
                .toList();
        return new LabelledQuestion(
                text, category, evidence, entry.path("answer").asText(""));
    }
}
