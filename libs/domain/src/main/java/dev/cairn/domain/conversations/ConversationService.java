package dev.cairn.domain.conversations;

import dev.cairn.core.archive.RedactedConversation;
import dev.cairn.core.archive.RedactedConversation.RedactedTurn;
import dev.cairn.core.archive.Role;
import dev.cairn.core.archive.Session;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.Space;
import dev.cairn.core.redact.Redactor;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.text.Labelled;
import dev.cairn.core.text.Metadata;
import dev.cairn.core.text.RecalledBlockRemover;
import dev.cairn.core.text.Times;
import dev.cairn.domain.conversations.ConversationRequest.SentTurn;
import dev.cairn.domain.identity.TimeZoneService;
import dev.cairn.domain.jobs.JobService;
import dev.cairn.domain.requests.FieldChecks;
import dev.cairn.domain.tasks.SessionProjectService;
import dev.cairn.store.RequestLimits;
import dev.cairn.store.archive.ConversationJobInput;
import dev.cairn.store.archive.SessionRepository;
import dev.cairn.store.archive.TurnAppender;
import dev.cairn.store.archive.TurnConflictFinder;
import dev.cairn.store.jobs.Job;
import dev.cairn.store.space.ScopeRepository;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Accepts conversations into the archive. */
@Singleton
public class ConversationService {
    private static final String DEFAULT_SOURCE = "api";

    private final Redactor redactor;
    private final ScopeRepository scopes;
    private final TurnAppender appender;
    private final TurnConflictFinder conflicts;
    private final JobService jobService;
    private final RequestLimits limits;
    private final SessionProjectService attributionService;
    private final TimeZoneService zones;
    private final SessionRepository sessions;

    ConversationService(
            Redactor redactor,
            ScopeRepository scopes,
            TurnAppender appender,
            TurnConflictFinder conflicts,
            JobService jobService,
            RequestLimits limits,
            SessionProjectService attributionService,
            TimeZoneService zones,
            SessionRepository sessions) {
        this.sessions = sessions;
        this.redactor = redactor;
        this.scopes = scopes;
        this.appender = appender;
        this.conflicts = conflicts;
        this.jobService = jobService;
        this.limits = limits;
        this.attributionService = attributionService;
        this.zones = zones;
    }

    /** Stores the turns and queues the job that indexes them in one transaction, so that both survive a crash. */
    @Transactional
    public Job accept(Caller caller, ConversationRequest request) {
        return accept(caller, request, false);
    }

    @Transactional
    public Job accept(Caller caller, ConversationRequest request, boolean forceReview) {
        return prepare(caller, request, forceReview, limits.turns()).get();
    }

    /**
     * Validates and redacts a whole agent log, with no limit on the number of turns. Stores nothing yet: call the
     * returned supplier in a transaction to store the turns and queue their job.
     */
    public Supplier<Job> prepareLog(Caller caller, ConversationRequest log) {
        return prepare(caller, log, false, Integer.MAX_VALUE);
    }

    private Supplier<Job> prepare(Caller caller, ConversationRequest request, boolean forceReview, int maxTurns) {
        Scope scope = SessionProjectService.isAutoScope(request.scope()) ? null : Scope.parse(request.scope());
        Space space = scope == null ? caller.writable(request.space()) : caller.writable(request.space(), scope);
        RedactedConversation redacted = redact(request, maxTurns, zones.of(caller));
        Map<String, Object> metadata = Metadata.redacted(request.metadata(), redactor);
        return () -> {
            TurnAppender.Result appended = scope == null
                    ? attributionService.append(caller, space, redacted)
                    : appender.append(scopes.open(space.id(), scope), caller.userId(), redacted);
            if (!metadata.isEmpty()) {
                sessions.setMetadata(
                        appended.session().id(),
                        Metadata.merged(appended.session().metadata(), metadata));
            }
            ConversationJobInput input = ConversationJobInput.of(appended, conflicts.among(appended, redacted.turns()))
                    .forcingReview(forceReview)
                    .deferringVectors(Boolean.TRUE.equals(request.deferVectors()));
            return jobService.enqueue(caller, space, input.work(appended.priority()));
        };
    }

    /** Validates the request, and returns its turns redacted. */
    public RedactedConversation redact(ConversationRequest request) {
        return redact(request, limits.turns(), ZoneOffset.UTC);
    }

    private RedactedConversation redact(ConversationRequest request, int maxTurns, ZoneId zone) {
        List<@Nullable SentTurn> sent = request.turns();
        if (sent == null || sent.isEmpty()) {
            throw CairnException.invalid("missing_field", "turns must hold at least one {role, content}.");
        }
        if (sent.size() > maxTurns) {
            throw CairnException.tooLarge(
                    "too_many_turns",
                    "A request may hold " + limits.turns()
                            + " turns (CAIRN_LIMITS_TURNS); give them ids and send them in parts.");
        }
        Instant occurredAt = Times.parseDay("occurred_at", request.occurredAt(), zone, ZoneOffset.UTC);
        Instant fallback = Objects.requireNonNullElseGet(occurredAt, Instant::now);
        List<RedactedTurn> turns = new ArrayList<>();
        for (int index = 0; index < sent.size(); index++) {
            SentTurn message = sent.get(index);
            for (SentTurn turn : message == null ? Collections.singletonList(message) : message.inOrder()) {
                redactTurn("turns[" + index + "]", turn, fallback, zone).ifPresent(turns::add);
            }
        }
        return new RedactedConversation(
                Objects.requireNonNullElse(FieldChecks.name("source", request.source()), DEFAULT_SOURCE),
                FieldChecks.name("session_id", request.sessionId()),
                occurredAt != null || turns.isEmpty() ? fallback : turns.get(0).at(),
                turns);
    }

    /**
     * Validates and redacts a turn. Returns empty for a system turn, and for a turn that is blank once the text that
     * Cairn's hooks gave the agent is removed.
     */
    private Optional<RedactedTurn> redactTurn(String field, @Nullable SentTurn turn, Instant fallback, ZoneId zone) {
        if (turn == null || turn.role() == null || turn.content() == null) {
            throw CairnException.invalid("missing_field", field + " needs a role and a content.");
        }
        if (turn.role().strip().equalsIgnoreCase("system")) {
            return Optional.empty();
        }
        Role role = Labelled.find(Role.class, turn.role())
                .orElseThrow(() -> CairnException.invalid(
                        "invalid_role", field + ".role must be user, assistant, tool or system."));
        Instant at =
                Objects.requireNonNullElse(Times.parseDay(field + ".at", turn.at(), zone, ZoneOffset.UTC), fallback);
        RedactedTurn said = redactTurn(field, turn.id(), role, turn.name(), at, turn.content());
        return said.text().text().isBlank() ? Optional.empty() : Optional.of(said);
    }

    /** Checks one turn against the size limits, and redacts it. */
    public RedactedTurn redactTurn(
            String field, @Nullable String id, Role role, @Nullable String speaker, Instant at, String content) {
        if (content.getBytes(StandardCharsets.UTF_8).length > limits.turnBytes()) {
            throw CairnException.tooLarge(
                    "turn_too_large",
                    field + " is over the " + limits.turnBytes()
                            + " bytes that one turn may have (CAIRN_LIMITS_TURN_BYTES); split it.");
        }
        String name = FieldChecks.name(field + ".name", speaker);
        return new RedactedTurn(
                FieldChecks.name(field + ".id", id),
                role,
                name == null ? null : redactor.redact(FieldChecks.requireNoInstruction(field + ".name", name)),
                at,
                redactor.redact(RecalledBlockRemover.strip(content)));
    }

    /** Finds the session to which a conversation's job added turns. */
    public Session sessionOf(Caller caller, Job job) {
        return sessions.find(
                        caller.visibility(),
                        job.input(ConversationJobInput.class).session())
                .orElseThrow(() -> CairnException.notFound("session_not_found", "The session has been erased."));
    }
}
