package dev.cairn.domain.workingmemory;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.json.Json;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.scope.ScopeRef;
import dev.cairn.core.text.Labelled;
import dev.cairn.core.work.ParkedQuestion;
import dev.cairn.core.work.ParkedQuestion.Answer;
import dev.cairn.core.work.ParkedQuestion.Question;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import jakarta.persistence.Table;
import java.time.Instant;
import org.hibernate.annotations.Formula;
import org.jspecify.annotations.Nullable;

/** A question that an agent left for a person, with the answer once there is one. */
@Entity
@Table(name = "confirmations")
@SuppressWarnings("NullAway.Init") // Rows are only ever loaded, since an upsert creates them.
class ConfirmationEntity {
    @Id
    Long id;

    long spaceId;
    long shelfId;

    @Formula("(select h.scope from shelves h where h.id = shelf_id)")
    String scope;

    /** The confirmation's id in the API. */
    String name;

    @Nullable
    String task;

    String message;

    /** How the agent understood the request, as JSON text. */
    @Nullable
    String restatement;

    Instant queuedAt;

    @Nullable
    String decision;

    @Nullable
    String reply;

    @Nullable
    Boolean byPerson;

    @Nullable
    Instant resolvedAt;

    ParkedQuestion confirmation() {
        Question question =
                new Question(task, message, restatement == null ? null : Json.read(restatement, JsonNode.class));
        Answer answer = decision == null || resolvedAt == null
                ? null
                : new Answer(
                        Labelled.find(ParkedQuestion.Choice.class, decision).orElseThrow(),
                        reply,
                        Boolean.TRUE.equals(byPerson),
                        resolvedAt);
        return new ParkedQuestion(
                id, new ScopeRef(shelfId, spaceId, new Scope(scope)), name, question, queuedAt, answer);
    }
}
