package dev.cairn.domain.workingmemory;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.Space;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.json.Json;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.text.Labelled;
import dev.cairn.core.text.Page;
import dev.cairn.core.text.PageRequest;
import dev.cairn.core.text.Times;
import dev.cairn.core.work.ParkedQuestion;
import dev.cairn.core.work.ParkedQuestion.Answer;
import dev.cairn.core.work.ParkedQuestion.Choice;
import dev.cairn.core.work.ParkedQuestion.Question;
import dev.cairn.core.work.ParkedQuestion.Status;
import dev.cairn.domain.requests.Arg;
import dev.cairn.domain.requests.FieldChecks;
import dev.cairn.store.space.ScopeRepository;
import dev.cairn.store.space.SpaceHashKeyRepository;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Keeps an agent's questions until a person can answer them, and records the answers. It does not act on them. */
@Singleton
public class ConfirmationService {
    public record ParkDecision(
            @Arg("The question, with what depends on the answer.")
            String message,

            @Arg("repo:<name>, agent:<name> or global (the default).") @Nullable
            String scope,

            @Arg("How you understood the request, in fields of your choice.") @Nullable
            Map<String, JsonNode> restatement,

            @Arg("The task that waits for it.") @Nullable String task,

            @Arg("A team space; yours by default.") @Nullable
            String space) {}

    @JsonInclude(JsonInclude.Include.ALWAYS)
    public record ConfirmationView(
            Status status,
            String id,
            Scope scope,
            String space,
            @Nullable String task,
            String message,
            @Nullable JsonNode restatement,
            Instant queuedAt,
            @Nullable Choice decision,
            @Nullable String reply,
            @Nullable Boolean byPerson,
            @Nullable Instant resolvedAt) {}

    @JsonInclude(JsonInclude.Include.ALWAYS)
    public record ConfirmationList(
            String status,
            long pendingCount,
            List<ConfirmationView> items,
            @Nullable String nextCursor) {}

    private final ConfirmationRepository repository;
    private final ScopeRepository scopes;
    private final SpaceHashKeyRepository keys;
    private final WorkingMemorySanitizer notes;

    ConfirmationService(
            ConfirmationRepository repository,
            ScopeRepository scopes,
            SpaceHashKeyRepository keys,
            WorkingMemorySanitizer notes) {
        this.repository = repository;
        this.scopes = scopes;
        this.keys = keys;
        this.notes = notes;
    }

    public ConfirmationView park(Caller caller, @Nullable String spaceName, ParkDecision request) {
        Scope scope = Scope.orGlobal(request.scope());
        Space space = caller.writable(spaceName, scope);
        notes.requireWithinLimit("A confirmation", request);
        Question question = new Question(
                cleaned(request.task()),
                FieldChecks.required("message", cleaned(request.message())),
                request.restatement() == null
                        ? null
                        : notes.clean(Json.tree(request.restatement())).json());
        String id = question.id(keys.hash(space.id()), scope);
        repository.ask(scopes.open(space.id(), scope), caller.userId(), id, question);
        return read(caller, id);
    }

    public ConfirmationList list(
            Visibility visibility, @Nullable String scope, @Nullable String status, PageRequest wanted) {
        Scope filter = Scope.parseFilter(scope);
        Status which =
                status == null || status.isBlank() ? Status.PENDING : Labelled.parse(Status.class, "status", status);
        Page<ParkedQuestion> page = repository.list(visibility, filter, which, wanted);
        return new ConfirmationList(
                "ok",
                repository.pending(visibility, filter),
                page.items().stream().map(item -> view(visibility, item)).toList(),
                page.nextCursor());
    }

    public ConfirmationView read(Caller caller, String id) {
        return view(caller.visibility(), find(caller, id));
    }

    /**
     * Records an answer. The first answer is final, since the agent may have acted on it. Repeating the same answer is
     * not an error.
     */
    public ConfirmationView resolve(Caller caller, String id, @Nullable String decision, @Nullable String reply) {
        Choice choice = Labelled.parse(Choice.class, "decision", FieldChecks.required("decision", decision));
        notes.requireWithinLimit("reply", Objects.requireNonNullElse(reply, ""));
        ParkedQuestion asked = find(caller, id);
        caller.writable(asked.scopeRef().spaceId());
        String words = cleaned(reply);
        repository.answer(asked, new Answer(choice, words, caller.isPerson(), Times.now()));
        ConfirmationView answered = read(caller, id);
        if (answered.decision() != choice || !Objects.equals(answered.reply(), words)) {
            throw CairnException.conflict(
                    "already_resolved", "This confirmation has another answer already. Enqueue it again to ask anew.");
        }
        return answered;
    }

    private ParkedQuestion find(Caller caller, String id) {
        return repository.find(caller.visibility(), id.strip()).orElseThrow(() -> FieldChecks.notFound("confirmation"));
    }

    private @Nullable String cleaned(@Nullable String text) {
        return text == null || text.isBlank() ? null : notes.clean(text);
    }

    private static ConfirmationView view(Visibility visibility, ParkedQuestion item) {
        Optional<Answer> answer = Optional.ofNullable(item.answer());
        return new ConfirmationView(
                item.status(),
                item.id(),
                item.scopeRef().scope(),
                visibility.space(item.scopeRef().spaceId()).name(),
                item.question().task(),
                item.question().message(),
                item.question().restatement(),
                item.queuedAt(),
                answer.map(Answer::decision).orElse(null),
                answer.map(Answer::reply).orElse(null),
                answer.map(Answer::byPerson).orElse(null),
                answer.map(Answer::at).orElse(null));
    }
}
