package dev.cairn.evals.data;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.evals.data.Conversation.Session;
import dev.cairn.evals.data.Conversation.Turn;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/** The model-labelled coding conversations: the same turns and questions in each language. */
public final class CodingSet {
    /** About a dozen turns of the 112, so that ranking decides what is shown. */
    private static final double BUDGET_SHARE = 0.1;

    private CodingSet() {}

    /** The budget is a share of the text, because equal character counts would favour the denser script. */
    public static Corpus in(Language language) {
        JsonNode set = BuiltIn.read("coding.json");
        List<Session> sessions = new ArrayList<>();
        for (JsonNode session : set.path("sessions")) {
            sessions.add(new Session(
                    "session_" + (sessions.size() + 1),
                    Instant.parse(session.path("at").asText()),
                    session.path("turns")
                            .valueStream()
                            .map(turn -> turn(turn, language))
                            .toList()));
        }
        List<Question> questions = set.path("questions")
                .valueStream()
                .map(question -> question(question, language))
                .toList();
        Conversation conversation = Conversation.of("coding-" + language.code(), sessions, questions);
        int chars = conversation.turns().stream()
                .mapToInt(turn -> turn.content().length())
                .sum();
        return new Corpus("coding-" + language.code(), (int) (chars * BUDGET_SHARE), List.of(conversation));
    }

    private static Turn turn(JsonNode turn, Language language) {
        return new Turn(turn.path("id").asText(), turn.path("role").asText(), null, language.of(turn.path("text")));
    }

    private static Question question(JsonNode question, Language language) {
        return new Question(
                language.of(question.path("text")),
                question.path("category").asText(),
                question.path("evidence").valueStream().map(JsonNode::asText).toList(),
                "");
    }
}
