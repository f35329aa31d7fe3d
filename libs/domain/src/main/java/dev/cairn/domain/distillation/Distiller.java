package dev.cairn.domain.distillation;

import dev.cairn.core.archive.Role;
import dev.cairn.core.archive.Session;
import dev.cairn.core.archive.Turn;
import dev.cairn.core.identity.Actor;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.json.Json;
import dev.cairn.core.scope.ScopeRef;
import dev.cairn.domain.conversations.DistillationProgressRepository;
import dev.cairn.domain.conversations.DistillationProgressRepository.Run;
import dev.cairn.domain.distillation.ClaimFilter.FilterResult;
import dev.cairn.domain.identity.TimeZoneService;
import dev.cairn.domain.llm.LlmCallAccount;
import dev.cairn.domain.llm.MeteredLlm;
import dev.cairn.domain.screening.ScreeningService;
import dev.cairn.domain.workingmemory.WorkingMemoryRepository;
import dev.cairn.models.llm.LlmFailure;
import dev.cairn.models.llm.LlmFailure.Reason;
import dev.cairn.models.llm.LlmSettings;
import dev.cairn.models.llm.Prompt;
import dev.cairn.models.llm.TokenEstimate;
import dev.cairn.search.block.WorkingMemoryBlock;
import dev.cairn.store.archive.ConversationJobInput;
import dev.cairn.store.archive.ForgetRequestRepository;
import dev.cairn.store.archive.TurnRepository;
import dev.cairn.store.jobs.Job;
import dev.cairn.store.memory.DraftRepository;
import jakarta.inject.Singleton;
import java.time.ZoneId;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Has the LLM propose memories from one window of a conversation: the turns that fit in one prompt. */
@Singleton
class Distiller {
    /** A model starts to skip turns when one call has more than this many. */
    private static final int MAX_TURNS = 100;

    /** The smallest window is a few sentences. A model that fails on so little text will not do better on less. */
    private static final int MIN_WINDOW_TOKENS = 200;

    /**
     * The window size for a user's own model, which runs in their agent host. It is larger because such a model has a
     * large context, and each call starts a program and counts against a cap.
     */
    private static final int OWN_MODEL_WINDOW_TOKENS = 12_000;
    /** The prompt's list of existing keys may have as many characters as the window's tokens divided by this. */
    private static final int KEY_PARTS = 2;

    /** Each request to forget costs an LLM call and hides text, so only this many are taken from one window. */
    private static final int MAX_FORGET_REQUESTS = 5;

    private static final int MAX_NOTE_CHARS = 4000;
    /** The prompt's working-memory notes may have as many characters as the window's tokens divided by this. */
    private static final int NOTE_PARTS = 3;

    private static final Set<Reason> FIXED_BY_SMALLER_WINDOW =
            Set.of(Reason.CONTEXT_OVERFLOW, Reason.REPLY_CUT_OFF, Reason.INPUT_FLAGGED);

    private final TurnRepository archive;
    private final DistillationProgressRepository marks;
    private final ScreeningService screeningService;
    private final MeteredLlm llm;
    private final ClaimChecker checks;
    private final ClaimFilter claimFilter;
    private final DraftRepository drafts;
    private final WorkingMemoryRepository notes;
    private final ForgetRequestRepository forgetRequests;
    private final TimeZoneService zones;
    private final DistillationScopeRepository projects;
    /** The window's size in tokens. It shrinks, until the next restart, when a prompt overflows the model's context. */
    private volatile int windowTokens;

    Distiller(
            TurnRepository archive,
            DistillationProgressRepository marks,
            ScreeningService screeningService,
            MeteredLlm llm,
            ClaimChecker checks,
            ClaimFilter claimFilter,
            DraftRepository drafts,
            WorkingMemoryRepository notes,
            ForgetRequestRepository forgetRequests,
            LlmSettings settings,
            TimeZoneService zones,
            DistillationScopeRepository projects) {
        this.projects = projects;
        this.archive = archive;
        this.marks = marks;
        this.screeningService = screeningService;
        this.llm = llm;
        this.checks = checks;
        this.claimFilter = claimFilter;
        this.drafts = drafts;
        this.notes = notes;
        this.forgetRequests = forgetRequests;
        this.windowTokens = Math.max(MIN_WINDOW_TOKENS, settings.windowTokens());
        this.zones = zones;
    }

    /**
     * Asks the LLM about the first window of the given turns. The returned supplier runs in the job's transaction. It
     * marks the window as distilled, and saves the memories that pass the checks with the job, for {@link Reconciler}.
     */
    public Supplier<ReconcileReport> prepare(Job job, LlmCallAccount payer, Session session, Run run) {
        ScopeRef scopeRef = session.scopeRef();
        Visibility space = Visibility.ofSpace(scopeRef.spaceId());
        // Only turns that were already distilled are sent as context, so no other history reaches the LLM.
        int leadIn = Math.min(run.distilledBefore(), TurnWindow.OVERLAP_TURNS);
        List<Turn> before = archive.lines(space, session.id(), run.first() - leadIn, run.first() - 1);
        int last = archive.lastLineWithin(
                session.id(),
                run.first(),
                Math.min(run.last(), run.first() + MAX_TURNS - 1),
                TurnRepository.PAGE_BYTES);
        List<Turn> pending = archive.lines(space, session.id(), run.first(), last);
        // Skip the LLM if there are no turns, or only imported git commits. Commit messages are third-party text, so
        // memories made from them would only fill the review queue.
        if (pending.isEmpty()
                || (session.source().equals("git") && pending.stream().allMatch(turn -> turn.role() == Role.TOOL))) {
            return () -> {
                marks.markDone(session.id(), run.first(), last, 0);
                return ReconcileReport.EMPTY;
            };
        }
        List<Long> turnIds =
                Stream.concat(before.stream(), pending.stream()).map(Turn::id).toList();
        String instructions = DistilPrompt.instructions(
                screeningService.rules(scopeRef.spaceId(), scopeRef.scope()).extractionGuidance());
        boolean ownModel = llm.usesOwnModel(payer);
        // Each retry uses a smaller window, which helps a slow or weak model.
        int most = ownModel ? OWN_MODEL_WINDOW_TOKENS : windowTokens;
        int tokens = Math.max(MIN_WINDOW_TOKENS, most / Math.max(1, job.attempts()));
        ZoneId zone = zones.of(session.authorId());
        List<String> keys = projects.keys(scopeRef);
        while (true) {
            TurnWindow window = TurnWindow.cut(before, pending, run.offset(), tokens, marks.spansToSkip(turnIds))
                    .in(zone);
            String conversation = DistilPrompt.project(scopeRef.scope(), keys, tokens / KEY_PARTS)
                    + workingMemoryLine(session, job.userId(), tokens, zone)
                    + window.render();
            try {
                DistilledMemories proposals =
                        llm.ask(payer, new Prompt(instructions, conversation), DistilledMemories::read);
                return () -> commit(job, session, run, window.withholding(marks.spansToSkip(turnIds)), proposals);
            } catch (LlmFailure failure) {
                int sent = Math.min(tokens, TokenEstimate.of(conversation));
                if (failure.reason() == Reason.INPUT_FLAGGED && sent <= MIN_WINDOW_TOKENS) {
                    // A content filter would refuse these sentences every time and block the rest, so they are skipped.
                    return () -> {
                        markDone(session, run, window);
                        return ReconcileReport.dropped(failure.reason().code());
                    };
                }
                tokens = smaller(sent, failure, ownModel);
            }
        }
    }

    /** Returns the session's working memory as a hint for the model. It is a JSON string, so it cannot pass for a turn. */
    private String workingMemoryLine(Session session, long userId, int tokens, ZoneId zone) {
        int maxChars = Math.min(MAX_NOTE_CHARS, tokens / NOTE_PARTS);
        return notes.findForArchivedSession(
                        Visibility.ofSpace(session.scopeRef().spaceId()), userId, session)
                .map(found -> WorkingMemoryBlock.write(found.withFinishedTodos(), false, maxChars, zone))
                .filter(block -> !block.isEmpty())
                .map(block -> "[notes] " + Json.write(block) + "\n")
                .orElse("");
    }

    private int smaller(int tokens, LlmFailure failure, boolean ownModel) {
        boolean overflow = failure.reason() == Reason.CONTEXT_OVERFLOW;
        if (tokens <= MIN_WINDOW_TOKENS || !FIXED_BY_SMALLER_WINDOW.contains(failure.reason())) {
            throw failure;
        }
        int half = Math.max(MIN_WINDOW_TOKENS, tokens / 2);
        // A user's own model says nothing about the context size of the server's LLM.
        if (overflow && !ownModel) {
            windowTokens = Math.min(windowTokens, half);
        }
        return half;
    }

    private void markDone(Session session, Run run, TurnWindow window) {
        int line = window.last().turn().line();
        if (window.endsMidTurn()) {
            marks.markDone(session.id(), run.first(), line - 1, window.last().end());
        } else {
            marks.markDone(session.id(), run.first(), line, 0);
        }
    }

    private ReconcileReport commit(Job job, Session session, Run run, TurnWindow window, DistilledMemories proposals) {
        markDone(session, run, window);
        FilterResult screened = claimFilter.screen(
                session.scopeRef(),
                checks.check(proposals, window, false),
                Actor.machineFor(job.userId()),
                job.input(ConversationJobInput.class).forceReview());
        screened.admitted().forEach(next -> drafts.add(job, next.scopeRef(), next.draft()));
        List<Long> asked = proposals.forgetRequests().stream()
                .distinct()
                .limit(MAX_FORGET_REQUESTS)
                .flatMap(request -> request.asking(window).stream()
                        .map(span -> forgetRequests.add(job, session, span, request.brief())))
                .toList();
        return screened.report().plus(ReconcileReport.askedToForget(asked));
    }
}
