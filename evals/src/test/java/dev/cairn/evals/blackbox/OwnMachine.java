package dev.cairn.evals.blackbox;

import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.evals.harness.Body;
import dev.cairn.evals.harness.Reply;
import dev.cairn.evals.harness.Rest;
import dev.cairn.evals.harness.Stack;
import dev.cairn.evals.harness.User;
import java.util.ArrayList;
import java.util.List;

/** A user's machine that takes questions for its own model, which the test answers. */
record OwnMachine(User person, Rest agent, String route) {
    static OwnMachine of(User person, int dailyCalls) {
        Reply token = person.post("/tokens", Body.of("name", "claude-code"));
        OwnMachine machine = new OwnMachine(
                person,
                person.header("Authorization", "Bearer " + token.text("token")),
                "/own-models/" + token.text("id"));
        machine.allow(dailyCalls);
        return machine;
    }

    static String answerRoute(JsonNode question) {
        return "/own-models/questions/" + question.path("id") + "/answer";
    }

    void allow(int dailyCalls) {
        person.put(route, Body.of("daily_calls", dailyCalls)).expect(204);
    }

    JsonNode question() {
        return next().required("question");
    }

    void answer(JsonNode question, Object reply) {
        agent.post(answerRoute(question), Body.of("text", reply.toString())).expect(204);
    }

    void refuse(JsonNode question) {
        agent.post(answerRoute(question), Body.of()).expect(204);
    }

    /** Gives this reply until no question is left, and returns the data of each. */
    List<String> answerAll(Object reply) {
        List<String> asked = new ArrayList<>();
        for (JsonNode next = next(); next.hasNonNull("question"); next = next()) {
            asked.add(next.at("/question/data").asText());
            answer(next.get("question"), reply);
        }
        return asked;
    }

    /** Waits for the jobs that are under way. */
    private JsonNode next() {
        return await().atMost(Stack.PATIENCE)
                .until(
                        () -> agent.post("/own-models/questions", Body.of("hurry", true))
                                .expect(200)
                                .json(),
                        next -> next.path("retry_seconds").asInt() != 1);
    }
}
