package dev.cairn.evals.data;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.json.Json;
import dev.cairn.core.text.BundledFiles;
import dev.cairn.evals.data.LabelledConversation.Session;
import dev.cairn.evals.data.LabelledConversation.Turn;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** The model-labelled conversations and questions that ship with Cairn: the same ones in each language. */
public enum BuiltInSet {
    ENGLISH("en"),
    CHINESE("zh");

    /** About a dozen turns of the 112, so that ranking decides what is shown. */
    private static final double BUDGET_SHARE = 0.1;

    private final String language;

    BuiltInSet(String language) {
        this.language = language;
    }

    /** The budget is a share of the text, because equal character counts would favour the denser script. */
    public DataSet coding() {
        JsonNode set = read("coding.json");
        List<Session> sessions = new ArrayList<>();
        for (JsonNode session : set.path("sessions")) {
            Instant at = Instant.parse(session.path("at").asText());
            sessions.add(new Session(
                    "session_" + (sessions.size() + 1),
                    at,
                    session.path("turns").valueStream().map(this::turn).toList()));
        }
        List<LabelledQuestion> questions =
                set.path("questions").valueStream().map(this::question).toList();
        LabelledConversation conversation = LabelledConversation.of("coding-" + language, sessions, questions);
        int chars = conversation.turns().stream()
                .mapToInt(turn -> turn.content().length())
                .sum();
        return new DataSet("coding-" + language, (int) (chars * BUDGET_SHARE), List.of(conversation));
    }

    /** Questions on subjects that no data set discusses. */
    public List<String> offTopic() {
        return read("off-topic.json")
                .path("questions")
                .valueStream()
                .map(this::text)
                .toList();
    }

    private Turn turn(JsonNode turn) {
        return new Turn(turn.path("id").asText(), turn.path("role").asText(), null, text(turn.path("text")));
    }

    private LabelledQuestion question(JsonNode question) {
        List<String> evidence =
                question.path("evidence").valueStream().map(JsonNode::asText).toList();
        return new LabelledQuestion(
                text(question.path("text")), question.path("category").asText(), evidence, "");
    }

    private String text(JsonNode translations) {
        return translations.required(language).asText();
    }

    private static JsonNode read(String file) {
        return Json.read(BundledFiles.text(BuiltInSet.class, "/sets/" + file), JsonNode.class);
    }
}
