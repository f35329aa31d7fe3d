package dev.cairn.evals.data;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.json.Json;
import dev.cairn.core.text.BundledFiles;
import dev.cairn.evals.data.LabelledConversation.Session;
import dev.cairn.evals.data.LabelledConversation.Turn;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/**
 * Loads the benchmark conversations and questions that ship with Cairn, in one of their languages. A model, and not a
 * person, labelled which turns answer each question.
 */
public enum BuiltInDataSets {
    ENGLISH("en"),
    CHINESE("zh"),
    GERMAN("de"),
    SPANISH("es"),
    FRENCH("fr"),
    RUSSIAN("ru"),
    JAPANESE("ja"),
    KOREAN("ko"),
    ARABIC("ar");

    /**
     * The share of the coding set's text that a search may return. That is about a dozen of its 112 turns, so ranking
     * decides what is shown.
     */
    private static final double BUDGET_SHARE = 0.1;

    /**
     * The share of the multilingual set's text that a search may return. That is about five of its 24 turns, which is
     * enough for one session.
     */
    private static final double LANGUAGES_BUDGET_SHARE = 0.2;

    private final String language;

    BuiltInDataSets(String language) {
        this.language = language;
    }

    /** Returns the coding data set, which exists only in English and Chinese. */
    public DataSet coding() {
        return dataSet("coding", this, BUDGET_SHARE);
    }

    /**
     * Returns the multilingual data set, with the conversation in this language and the questions in {@code askedIn}.
     * The set exists in every language except Chinese.
     */
    public DataSet languages(BuiltInDataSets askedIn) {
        return dataSet("languages", askedIn, LANGUAGES_BUDGET_SHARE);
    }

    /**
     * Builds a data set in which a search may return {@code budgetShare} of the conversation's text. A fixed number of
     * characters would favour languages that say more per character.
     */
    private DataSet dataSet(String file, BuiltInDataSets askedIn, double budgetShare) {
        JsonNode set = read(file + ".json");
        String name = file + "-" + language;
        List<Session> sessions = new ArrayList<>();
        for (JsonNode session : set.path("sessions")) {
            Instant at = Instant.parse(session.path("at").asText());
            sessions.add(new Session(
                    "session_" + (sessions.size() + 1),
                    at,
                    session.path("turns").valueStream().map(this::turn).toList()));
        }
        List<LabelledQuestion> questions =
                set.path("questions").valueStream().map(askedIn::question).toList();
        LabelledConversation conversation = LabelledConversation.of(name, sessions, questions);
        int chars = conversation.turns().stream()
                .mapToInt(turn -> turn.content().length())
                .sum();
        return new DataSet(name, (int) (chars * budgetShare), List.of(conversation));
    }

    /** Returns questions on subjects that no data set discusses. */
    public List<String> offTopic() {
        return read("off-topic.json")
                .path("questions")
                .valueStream()
                .map(this::text)
                .toList();
    }

    /** Returns a few off-topic questions for the {@link #languages} data set. */
    public List<String> offTopicOfLanguages() {
        return read("languages.json")
                .path("off_topic")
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
        return Json.read(BundledFiles.text(BuiltInDataSets.class, "/sets/" + file), JsonNode.class);
    }
}
