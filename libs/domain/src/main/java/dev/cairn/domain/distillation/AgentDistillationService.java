package dev.cairn.domain.distillation;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.archive.Session;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.Space;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.scope.ScopeRef;
import dev.cairn.domain.distillation.ClaimFilter.FilterResult;
import dev.cairn.domain.jobs.JobService;
import dev.cairn.domain.requests.FieldChecks;
import dev.cairn.domain.screening.ScreeningService;
import dev.cairn.models.llm.ReplyJsonExtractor;
import dev.cairn.store.archive.SessionRepository;
import dev.cairn.store.jobs.Job;
import dev.cairn.store.memory.DraftRepository;
import dev.cairn.store.space.ScopeRepository;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.jspecify.annotations.Nullable;

/** Lets an agent distil a conversation with its own model, by giving it the prompt and accepting the result. */
@Singleton
public class AgentDistillationService {
    /**
     * The most memories in one request. It is low because they are checked while the caller waits and the scope is
     * locked.
     */
    private static final int MAX_MEMORIES = 100;

    private static final int MAX_KEY_CHARS = 2000;

    private static final String CONVERSATION_FORMAT = "One \"[turn N] role: content\" for each turn of the user or the "
            + "assistant, numbered from 1 at the start of the archived session. Tool turns are left out and not counted.";
    private static final String USAGE = "Archive the conversation first, with memory_add(conversation_json, source, "
            + "session_id). Follow system_prompt over its turns. Then call memory_add(distilled_json, scope, source, "
            + "session_id). What cannot be checked against the archive goes to review; forget_requests are not carried out.";

    private final ScreeningService screeningService;
    private final ScopeRepository scopes;
    private final SessionRepository sessions;
    private final AgentClaimChecker distillation;
    private final JobService jobService;
    private final DraftRepository drafts;
    private final DistillationScopeRepository projects;

    AgentDistillationService(
            ScreeningService screeningService,
            ScopeRepository scopes,
            SessionRepository sessions,
            AgentClaimChecker distillation,
            JobService jobService,
            DraftRepository drafts,
            DistillationScopeRepository projects) {
        this.projects = projects;
        this.screeningService = screeningService;
        this.scopes = scopes;
        this.sessions = sessions;
        this.distillation = distillation;
        this.jobService = jobService;
        this.drafts = drafts;
    }

    /** The prompt, formats and usage notes that an agent needs to distil a conversation itself. */
    public record Instructions(
            String systemPrompt, String schemaDescription, String conversationFormat, String usage) {}

    /**
     * The memories that an agent distilled. {@code distilledJson} is a JSON object, or the model's reply as a string.
     */
    public record Distilled(
            @Nullable String scope,
            @Nullable String source,
            @Nullable String sessionId,
            @Schema(implementation = Object.class) @Nullable JsonNode distilledJson,
            @Nullable Boolean forceReview,
            @Nullable String space) {}

    public static DistilledMemories read(@Nullable JsonNode json) {
        DistilledMemories proposals = Optional.ofNullable(json)
                .flatMap(given -> given.isTextual() ? ReplyJsonExtractor.find(given.asText()) : Optional.of(given))
                .flatMap(DistilledMemories::read)
                .orElseThrow(
                        () -> CairnException.invalid(
                                "invalid_distilled_json",
                                "distilled_json must be whole JSON like {\"memories\": [{\"content\": …, \"evidence_turns\": [1, 2]}]}."));
        if (proposals.size() > MAX_MEMORIES) {
            throw CairnException.tooLarge(
                    "too_many_memories", "distilled_json may hold " + MAX_MEMORIES + " memories; send it in parts.");
        }
        return proposals;
    }

    public Instructions instructions(Caller caller, @Nullable String space, @Nullable String scope) {

        Scope target = scope == null || scope.isBlank() ? Scope.GLOBAL : Scope.parse(scope);
        long spaceId = caller.readable(space, target).id();
        String guidance = screeningService.rules(spaceId, target).extractionGuidance();
        List<String> keys = scopes.find(spaceId, target).map(projects::keys).orElse(List.of());
        String prompt =
                DistilPrompt.instructions(guidance) + "\n\n" + DistilPrompt.project(target, keys, MAX_KEY_CHARS);
        return new Instructions(prompt.strip(), DistilPrompt.FORMAT, CONVERSATION_FORMAT, USAGE);
    }

    /**
     * Checks the agent's memories, and queues a job to compare those that pass with the stored memories. The job and
     * its memories are saved in one transaction, so that both survive a crash.
     */
    @Transactional
    public Job accept(Caller caller, @Nullable String spaceName, Distilled request) {
        Scope scope = Scope.parse(request.scope());
        Space space = caller.writable(spaceName, scope);
        DistilledMemories proposals = read(request.distilledJson());
        ScopeRef scopeRef = scopes.open(space.id(), scope);
        FilterResult screened = distillation.screen(
                scopeRef,
                session(space, scopeRef, request),
                proposals,
                caller.userId(),
                Boolean.TRUE.equals(request.forceReview()));
        Job job = jobService.enqueue(caller, space, new AgentClaimChecker.Input(screened.report()).work());
        screened.admitted().forEach(next -> drafts.add(job, next.scopeRef(), next.draft()));
        return job;
    }

    /** Finds the request's session. If several have that id, prefers the one in the same scope, and then the newest. */
    private Optional<Session> session(Space space, ScopeRef scopeRef, Distilled request) {
        String source = FieldChecks.name("source", request.source());
        return Optional.ofNullable(FieldChecks.name("session_id", request.sessionId()))
                .flatMap(id -> sessions.named(Visibility.of(space), id, source).stream()
                        .min(Comparator.comparing(session -> !session.scopeRef().equals(scopeRef))));
    }
}
