package dev.cairn.domain.evolve;

import dev.cairn.core.memory.Claim;
import dev.cairn.core.memory.Memory;
import dev.cairn.models.injection.InjectionDetector;
import dev.cairn.models.llm.TokenEstimate;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Has the LLM write one summary of a project, from its most important memories and its latest sessions. The previous
 * summary is never an input, so nothing from a deleted source can survive in it.
 */
@Singleton
class ProjectSummaryProposer implements Proposer {
    private static final ProposalKind KIND = ProposalKind.PROJECT_SUMMARY;
    private static final int MAX_CHARS = 700;
    private static final int MEMORIES = 30;
    private static final int SESSIONS = 10;

    private record Line(Memory source, String text) {}

    private final SummaryRepository summaries;
    private final ProposalRepository proposals;
    private final SummaryWriter summaryWriter;

    ProjectSummaryProposer(SummaryRepository summaries, ProposalRepository proposals, SummaryWriter summaryWriter) {
        this.summaries = summaries;
        this.proposals = proposals;
        this.summaryWriter = summaryWriter;
    }

    @Override
    public Batch find(EvolveRunContext run, long after) {
        // A user's own model summarises a project only if the server has no LLM and the space is personal. A team's
        // summary draws on other members' sessions, which must not go to one member's model.
        boolean leftToServer = run.ownUser() != null
                && (run.serverHasLlm() || !summaries.isPersonal(run.scopeRef().spaceId()));
        if (leftToServer || !run.hasLlm() || !run.scopeRef().scope().name().startsWith("repo:")) {
            return Batch.last(List.of());
        }
        List<Line> lines = fitting(candidates(run));
        List<ProposalMemory> subjects = new ArrayList<>();
        summaries
                .current(run.scopeRef(), null)
                .ifPresent(old -> subjects.add(ProposalMemory.of(ProposalMemory.Part.RETIRED, old)));
        String cause =
                subjects.isEmpty() ? "The project has no summary." : "The project has moved on since its summary.";
        lines.forEach(line -> subjects.add(ProposalMemory.of(ProposalMemory.Part.SOURCE, line.source())));
        ProposalPlan plan = ProposalPlan.of(KIND, cause, subjects);
        if (lines.isEmpty() || proposals.isSettled(run.scopeRef(), plan)) {
            return Batch.last(List.of());
        }
        Instant until = lines.stream()
                .flatMap(line -> Stream.of(
                        line.source().claim().expiresAt(),
                        line.source().current().validTo()))
                .filter(Objects::nonNull)
                .min(Comparator.naturalOrder())
                .orElse(null);
        List<String> texts = lines.stream().map(Line::text).toList();
        Optional<Claim> text = summaryWriter.write(run, KIND, texts, MAX_CHARS, until);
        return Batch.last(
                text.map(claim -> new ProposalDraft(plan, claim)).stream().toList());
    }

    /**
     * Lists the lines to summarise, with one session summary after every three memories, so that both kinds remain if
     * the list is cut to fit the prompt.
     */
    private List<Line> candidates(EvolveRunContext run) {
        List<Line> memories = summaries.leadingMemories(run.scopeRef(), MEMORIES).stream()
                .map(memory -> new Line(memory, SummaryWriter.oneLine(memory.content())))
                .toList();
        List<Line> sessions = new ArrayList<>();
        for (SummaryRepository.Summary summary :
                summaries.served(run.space(), run.scopeRef().scope(), SESSIONS + 1)) {
            if (summary.sessionAt() != null) {
                String shown = SummaryWriter.oneLine(summary.memory().content());
                sessions.add(new Line(
                        summary.memory(), LocalDate.ofInstant(summary.sessionAt(), summary.zone()) + ", " + shown));
            }
        }
        List<Line> lines = new ArrayList<>(memories);
        int memoriesPerSession = MEMORIES / SESSIONS;
        for (int i = 0; i < sessions.size(); i++) {
            lines.add(Math.min(lines.size(), (i + 1) * memoriesPerSession + i), sessions.get(i));
        }
        return lines;
    }

    /**
     * Returns the lines that fit whole in the prompt. A line with a planted instruction (a prompt injection) is left
     * out, because it could make the summary fail its safety check.
     */
    private static List<Line> fitting(List<Line> lines) {
        List<Line> kept = new ArrayList<>();
        int room = SummaryWriter.SOURCE_TOKENS;
        for (Line line : lines) {
            if (TokenEstimate.of(line.text()) <= room
                    && InjectionDetector.find(line.text()).isEmpty()) {
                kept.add(line);
                room -= TokenEstimate.of(line.text());
            }
        }
        return kept;
    }
}
