package dev.cairn.domain.evolve;

import dev.cairn.core.archive.Role;
import dev.cairn.core.archive.Session;
import dev.cairn.core.archive.Turn;
import dev.cairn.core.memory.Claim;
import dev.cairn.core.text.RemovedRanges;
import dev.cairn.core.text.Sentences;
import dev.cairn.models.llm.TokenEstimate;
import dev.cairn.store.archive.SessionRepository;
import dev.cairn.store.archive.TurnRepository;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Has the LLM summarise each session that has new turns, or whose summary was deleted because a source changed. */
@Singleton
class SessionSummaryProposer implements Proposer {
    private static final int BATCH = 10;
    private static final int MAX_CHARS = 450;

    /**
     * Only this many of the latest sessions are summarised, so that importing years of history does not spend many
     * tokens.
     */
    private static final int WRITTEN_SESSIONS = 20;

    /** A long session is read at its start, where the goal is, and at its end, where the outcome is. */
    private static final int OPENING_LINES = 40;

    private static final int CLOSING_LINES = 160;
    private static final int LINES_PER_READ = 20;
    private static final int TURN_CHARS = 2000;

    /** The input of a session's summary. It is read twice and compared, to detect a change in between. */
    private record SummaryInput(List<Turn> turns, @Nullable Instant until) {}

    private final SummaryRepository summaries;
    private final SessionRepository sessions;
    private final TurnRepository archive;
    private final SummaryWriter summaryWriter;
    private final EvolveSettings settings;

    SessionSummaryProposer(
            SummaryRepository summaries,
            SessionRepository sessions,
            TurnRepository archive,
            SummaryWriter summaryWriter,
            EvolveSettings settings) {
        this.summaries = summaries;
        this.sessions = sessions;
        this.archive = archive;
        this.summaryWriter = summaryWriter;
        this.settings = settings;
    }

    @Override
    public Batch find(EvolveRunContext run, long after) {
        Duration quiet = run.request().scheduled() ? settings.quiet() : Duration.ZERO;
        List<Long> ids = summaries.unsummarised(run.scopeRef(), quiet, after, BATCH);
        List<Long> written = ids.isEmpty() || !run.hasLlm()
                ? List.of()
                : sessions.latest(run.space(), run.scopeRef().scope(), WRITTEN_SESSIONS).stream()
                        .map(Session::id)
                        .toList();
        List<Supplier<Optional<ProposalDraft>>> drafts =
                sessions.find(run.space(), summaries.forRun(ids, run.ownUser())).values().stream()
                        .filter(session -> session.scopeRef().equals(run.scopeRef()))
                        .sorted(Comparator.comparingLong(Session::id))
                        .map(session -> summarise(run, session, written.contains(session.id())))
                        .toList();
        return new Batch(
                () -> drafts.stream().flatMap(draft -> draft.get().stream()).toList(), Batch.after(ids, BATCH));
    }

    private Supplier<Optional<ProposalDraft>> summarise(EvolveRunContext run, Session session, boolean byLlm) {
        SummaryInput material = read(run, session);
        boolean asked = byLlm && !material.turns().isEmpty();
        Optional<Claim> text = asked
                ? summaryWriter.write(
                        run, ProposalKind.SESSION_SUMMARY, lines(material.turns()), MAX_CHARS, material.until())
                : Optional.empty();
        if (asked && text.isEmpty()) {
            return Optional::empty;
        }
        return () -> {
            // Drop the summary if the session moved or its turns changed while the LLM ran. Once the proposal is
            // stored, database triggers watch for such changes.
            if (!summaries.hold(session) || !read(run, session).equals(material)) {
                return Optional.empty();
            }
            if (!run.request().dryRun()) {
                summaries.markSummarised(session);
            }
            return text.map(claim -> new ProposalDraft(plan(session), claim));
        };
    }

    private ProposalPlan plan(Session session) {
        List<ProposalMemory> replaced = summaries.current(session.scopeRef(), session.id()).stream()
                .map(summary -> ProposalMemory.of(ProposalMemory.Part.RETIRED, summary))
                .toList();
        String cause =
                replaced.isEmpty() ? "The session has no summary." : "The session has gone on since its summary.";
        return ProposalPlan.of(ProposalKind.SESSION_SUMMARY, cause, replaced)
                .from(new ProposalPlan.Sources(session.id(), session.turnCount(), List.of(), List.of()));
    }

    private SummaryInput read(EvolveRunContext run, Session session) {
        SummaryRepository.SummaryLimits limits = summaries.limits(session);
        List<Turn> turns = new ArrayList<>();
        int closing = session.turnCount() - CLOSING_LINES + 1;
        for (int line = 1; line <= session.turnCount(); line += LINES_PER_READ) {
            int last = Math.min(line + LINES_PER_READ - 1, session.turnCount());
            if (line <= OPENING_LINES || last >= closing) {
                List<Long> ids = archive.ids(session.id(), line, last);
                Map<Long, RemovedRanges> deleted = archive.deletedQuotes(ids);
                archive.pages(run.space(), ids)
                        .flatMap(List::stream)
                        .filter(turn -> turn.role() != Role.TOOL && !turn.text().isBlank())
                        .filter(turn -> !limits.barredTurns().contains(turn.id()))
                        .map(turn -> opening(turn, deleted.getOrDefault(turn.id(), RemovedRanges.NONE)))
                        .filter(turn -> !turn.text().isEmpty())
                        .forEach(turns::add);
            }
        }
        return new SummaryInput(turns, limits.until());
    }

    /** Shortens a turn to the sentences at its start, leaving out those that a deleted memory quotes. */
    private static Turn opening(Turn turn, RemovedRanges deleted) {
        List<String> sentences = Sentences.of(Sentences.head(turn.text(), TURN_CHARS));
        int whole = turn.text().length() > TURN_CHARS ? Math.max(0, sentences.size() - 1) : sentences.size();
        String shown = deleted.strikeOut(turn.text(), RemovedRanges.STRUCK_OUT);
        return turn.withText(
                sentences.stream().limit(whole).filter(shown::contains).collect(Collectors.joining("\n")),
                turn.speaker());
    }

    /** Formats the turns as lines, shortening the longest until the conversation fits in a prompt. */
    private static List<String> lines(List<Turn> turns) {
        int longest = IntStream.iterate(TURN_CHARS, chars -> chars * 9 / 10)
                .filter(chars -> turns.stream()
                                .mapToInt(turn -> TokenEstimate.of(Sentences.head(turn.text(), chars)))
                                .sum()
                        <= SummaryWriter.SOURCE_TOKENS)
                .findFirst()
                .orElseThrow();
        return turns.stream()
                .map(turn ->
                        turn.role().label() + ": " + Sentences.shorten(SummaryWriter.oneLine(turn.text()), longest))
                .toList();
    }
}
