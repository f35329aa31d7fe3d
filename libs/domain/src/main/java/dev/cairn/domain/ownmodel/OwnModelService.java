package dev.cairn.domain.ownmodel;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.scope.ScopeRef;
import dev.cairn.core.text.CleanText;
import dev.cairn.domain.distillation.DistillationBacklog;
import dev.cairn.domain.evolve.EvolveJobs;
import dev.cairn.domain.evolve.EvolveSettings;
import dev.cairn.domain.evolve.SummaryRepository;
import dev.cairn.domain.identity.TokenService;
import dev.cairn.domain.llm.OwnModelRepository;
import dev.cairn.domain.llm.OwnModelRepository.OwnModel;
import dev.cairn.domain.llm.WaitingPromptRepository;
import dev.cairn.domain.llm.WaitingPromptRepository.OpenQuestion;
import dev.cairn.domain.ownmodel.OwnModelBacklogRepository.SessionFilter;
import dev.cairn.domain.ownmodel.OwnModelBacklogRepository.WaitingSession;
import dev.cairn.domain.requests.FieldChecks;
import dev.cairn.store.audit.AuditLog;
import dev.cairn.store.jobs.JobRepository;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.time.Duration;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Hands a user's LLM prompts to an agent host on that user's machine, which answers them with its own model. Jobs start
 * one at a time, and only when the machine asks, so that few are left unfinished when it goes offline.
 */
@Singleton
public class OwnModelService {
    private static final long BUSY_SECONDS = 1;

    private final OwnModelRepository models;
    private final WaitingPromptRepository questions;
    private final OwnModelBacklogRepository work;
    private final DistillationBacklog backlog;
    private final SummaryRepository summaries;
    private final EvolveSettings evolve;
    private final TokenService tokens;
    private final JobRepository jobs;
    private final AuditLog audit;

    OwnModelService(
            OwnModelRepository models,
            WaitingPromptRepository questions,
            OwnModelBacklogRepository work,
            DistillationBacklog backlog,
            SummaryRepository summaries,
            EvolveSettings evolve,
            TokenService tokens,
            JobRepository jobs,
            AuditLog audit) {
        this.models = models;
        this.questions = questions;
        this.work = work;
        this.backlog = backlog;
        this.summaries = summaries;
        this.evolve = evolve;
        this.tokens = tokens;
        this.jobs = jobs;
        this.audit = audit;
    }

    /** The next prompt for a host, or the seconds until it should ask again. If both are null, it has no work today. */
    public record NextQuestion(
            @Nullable OpenQuestion question, @Nullable Long retrySeconds) {}

    @Transactional
    public void turnOn(Caller caller, long tokenId, int dailyCalls) {
        caller.requireFullRights("let a host's model read your conversations");
        if (ownToken(caller, tokenId).limits().restricts()) {
            throw CairnException.invalid(
                    "token_too_narrow",
                    "A token that is read-only or bound to scopes cannot distil. Use one without limits.");
        }
        if (models.of(caller.userId()).isEmpty()) {
            summaries.reopenUnwritten(caller.userId());
        }
        models.set(tokenId, dailyCalls);
        audit.record(null, caller.userId(), "token.own_model_on", tokenId);
    }

    @Transactional
    public void turnOff(Caller caller, long tokenId) {
        if (tokenId != caller.tokenId()) {
            caller.requireFullRights("change what another token does");
        }
        models.lock(caller.userId());
        models.remove(ownToken(caller, tokenId).tokenId());
        questions.renew(caller.userId(), tokenId);
        audit.record(null, caller.userId(), "token.own_model_off", tokenId);
    }

    /**
     * Hands out a prompt, or starts a job that will produce one. With {@code hurry}, a job may start on a session that
     * has not gone quiet yet.
     */
    @Transactional
    public NextQuestion next(Caller caller, boolean hurry) {
        models.lock(caller.userId());
        OwnModel model = modelOf(caller);
        questions.renew(caller.userId(), caller.tokenId());
        if (model.callsToday() >= model.dailyCalls()) {
            return new NextQuestion(null, null);
        }
        Optional<OpenQuestion> question = questions.take(caller.userId(), caller.tokenId());
        if (question.isPresent()) {
            models.countCall(caller.tokenId());
            return new NextQuestion(question.get(), null);
        }
        // Sessions more than a day old are started only while less than half of the day's calls are used, which leaves
        // the rest for recent sessions.
        SessionFilter choice = new SessionFilter(model.callsToday() * 2 < model.dailyCalls(), hurry);
        return new NextQuestion(
                null, work.isBusy(caller.userId()) ? Long.valueOf(BUSY_SECONDS) : start(caller, choice));
    }

    /** Stores the host's reply for the waiting job. {@code text} is null if the host failed to answer. */
    @Transactional
    public void answer(Caller caller, long questionId, @Nullable String text) {
        caller.requireWriting();
        boolean held = text == null
                ? questions.giveUp(questionId, caller.tokenId())
                : questions.answer(questionId, caller.tokenId(), CleanText.of(text));
        if (!held) {
            throw CairnException.notFound(
                    "question_not_found",
                    "This token holds no such question. It may have been withdrawn; ask for the next.");
        }
        if (text == null) {
            models.refused(caller.tokenId());
        } else {
            models.answered(caller.tokenId());
        }
    }

    /**
     * Starts the next job if one is due. Returns the seconds until there may be a prompt to hand out, or null if no
     * work is pending.
     */
    private @Nullable Long start(Caller caller, SessionFilter choice) {
        Optional<WaitingSession> undistilled = work.toDistil(caller, choice);
        if (undistilled.filter(next -> next.left().isZero()).isPresent()) {
            backlog.startOwn(
                    caller,
                    undistilled.get().sessionId(),
                    undistilled.get().scopeRef().spaceId());
            return BUSY_SECONDS;
        }
        Optional<WaitingSession> unsummarised =
                work.toSummarise(caller, choice, choice.hurry() ? Duration.ZERO : evolve.quiet());
        if (unsummarised.filter(next -> next.left().isZero()).isPresent()) {
            ScopeRef scopeRef = unsummarised.get().scopeRef();
            jobs.enqueue(
                    scopeRef.spaceId(),
                    caller.userId(),
                    caller.tokenId(),
                    EvolveJobs.summaries(scopeRef.scope(), !choice.hurry()));
            return BUSY_SECONDS;
        }
        return Stream.concat(undistilled.stream(), unsummarised.stream())
                .map(next -> next.left().toSeconds())
                .min(Long::compare)
                .orElse(null);
    }

    private OwnModel modelOf(Caller caller) {
        return models.of(caller.userId()).stream()
                .filter(model -> model.tokenId() == caller.tokenId())
                .findFirst()
                .orElseThrow(() -> CairnException.conflict(
                        "own_model_off", "This token does not distil. Run `cairn connect HOST --distill` first."));
    }

    private Caller ownToken(Caller caller, long tokenId) {
        return tokens.ofToken(tokenId)
                .filter(holder -> holder.userId() == caller.userId())
                .orElseThrow(() -> FieldChecks.notFound("token"));
    }
}
