package dev.cairn.domain.evolve;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.archive.Span;
import dev.cairn.core.memory.Claim;
import dev.cairn.core.memory.Kind;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.Origin;
import dev.cairn.core.redact.Redactor;
import dev.cairn.core.text.Sentences;
import dev.cairn.domain.distillation.ClaimAccuracyCheck;
import dev.cairn.domain.evolve.EvolveProgressRepository.PatternProgress;
import dev.cairn.domain.experience.Experience;
import dev.cairn.domain.experience.ExperienceRepository;
import dev.cairn.domain.experience.ReportRepository;
import dev.cairn.domain.experience.VerificationLevel;
import dev.cairn.domain.memories.MemoryWriter;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Has the LLM propose new memories that generalise from stored ones. A pattern is a fact drawn from several episodes. A
 * playbook is a procedure drawn from experiences (recorded methods) that have worked repeatedly.
 */
@Singleton
class PatternProposer implements Proposer {
    private static final int RECORDS = 20;
    private static final int SHOWN_CHARS = 800;
    private static final int MAX_LESSONS = 3;

    private enum PatternKind {
        PATTERN(3, Kind.FACT, "episodes"),
        PLAYBOOK(2, Kind.PROCEDURE, "repeatedly verified experiences");

        private final int minSources;
        private final Kind kind;
        private final String sources;

        PatternKind(int minSources, Kind kind, String sources) {
            this.minSources = minSources;
            this.kind = kind;
            this.sources = sources;
        }
    }

    /**
     * An episode or an experience from which a pattern may be drawn.
     *
     * @param position the episode's id, or the id of the experience's last report. Ids only grow, so this tells whether
     *     an earlier run has seen the source.
     */
    private record Source(
            long id,
            long position,
            String text,
            List<Span> evidence,
            @Nullable Memory episode) {}

    record PromptRecord(long id, String text) {}

    record Question(String wanted, List<PromptRecord> records) {}

    private final EvolveMemoryRepository candidates;
    private final EvolveProgressRepository marks;
    private final MemoryWriter memoryWriter;
    private final ExperienceRepository experiences;
    private final ReportRepository reports;
    private final Redactor redactor;

    PatternProposer(
            EvolveMemoryRepository candidates,
            EvolveProgressRepository marks,
            MemoryWriter memoryWriter,
            ExperienceRepository experiences,
            ReportRepository reports,
            Redactor redactor) {
        this.candidates = candidates;
        this.marks = marks;
        this.memoryWriter = memoryWriter;
        this.experiences = experiences;
        this.reports = reports;
        this.redactor = redactor;
    }

    @Override
    public Batch find(EvolveRunContext run, long after) {
        if (!run.hasLlm()) {
            return Batch.last(List.of());
        }
        PatternProgress before = marks.induced(run.scopeRef());
        List<ProposalDraft> proposalDrafts = new ArrayList<>();
        PatternProgress now = new PatternProgress(
                induce(run, PatternKind.PATTERN, episodes(run), before.episodesThrough(), proposalDrafts),
                induce(run, PatternKind.PLAYBOOK, provenMethods(run), before.reportsThrough(), proposalDrafts));
        return new Batch(
                () -> {
                    if (!run.request().dryRun()) {
                        marks.markInduced(run.scopeRef(), now);
                    }
                    return proposalDrafts;
                },
                OptionalLong.empty());
    }

    /**
     * Adds a proposal to {@code proposalDrafts} for each pattern that the LLM finds in the sources. {@code mark} is the
     * position of the newest source that earlier runs saw. Returns its new value, which is unchanged if the LLM was not
     * asked or gave no answer.
     */
    private long induce(
            EvolveRunContext run,
            PatternKind lesson,
            List<Source> sources,
            long mark,
            List<ProposalDraft> proposalDrafts) {
        long newest = sources.stream().mapToLong(Source::position).max().orElse(0);
        if (sources.size() < lesson.minSources || newest <= mark) {
            return mark;
        }
        Question question = new Question(
                lesson.name().toLowerCase(Locale.ROOT),
                sources.stream()
                        .map(source -> new PromptRecord(source.id(), source.text()))
                        .toList());
        Optional<JsonNode> lessons = run.ask(
                EvolveRunContext.Task.INDUCE,
                question,
                reply -> Optional.of(reply.path("lessons")).filter(JsonNode::isArray));
        lessons.stream().flatMap(JsonNode::valueStream).limit(MAX_LESSONS).forEach(entry -> {
            Set<Long> named =
                    entry.path("sources").valueStream().map(JsonNode::asLong).collect(Collectors.toSet());
            List<Source> cited = sources.stream()
                    .filter(source -> named.contains(source.id()))
                    .sorted(Comparator.comparingLong(Source::id))
                    .toList();
            String content =
                    redactor.redact(entry.path("content").asText().strip()).text();
            String said = cited.stream().map(Source::text).collect(Collectors.joining("\n"));
            if (cited.size() >= lesson.minSources
                    && cited.stream().anyMatch(source -> source.position() > mark)
                    && ClaimAccuracyCheck.hasOnlyNumbersFrom(content, said)) {
                proposalDrafts.add(proposal(lesson, content, cited));
            }
        });
        return lessons.isPresent() ? newest : mark;
    }

    private static ProposalDraft proposal(PatternKind lesson, String content, List<Source> cited) {
        List<ProposalMemory> episodes = cited.stream()
                .flatMap(source -> Stream.ofNullable(source.episode()))
                .map(episode -> ProposalMemory.of(ProposalMemory.Part.SOURCE, episode))
                .toList();
        List<Long> ids = cited.stream().map(Source::id).toList();
        ProposalPlan plan = ProposalPlan.of(
                        ProposalKind.INDUCE, "The LLM found it in " + ids.size() + " " + lesson.sources + ".", episodes)
                .from(new ProposalPlan.Sources(
                        null,
                        0,
                        episodes.isEmpty() ? ids : List.of(),
                        cited.stream()
                                .flatMap(source -> source.evidence().stream())
                                .distinct()
                                .toList()));
        String detail = ids.stream()
                .map(String::valueOf)
                .collect(Collectors.joining(", ", "Induced from the " + lesson.sources + " ", "."));
        return new ProposalDraft(
                plan,
                Claim.of(content)
                        .withDetail(detail)
                        .ofKind(lesson.kind)
                        .withTags(List.of(lesson.name().toLowerCase(Locale.ROOT)))
                        .from(Origin.ASSISTANT));
    }

    private List<Source> episodes(EvolveRunContext run) {
        return candidates.latestEpisodes(run.scopeRef(), RECORDS).stream()
                .map(episode -> new Source(
                        episode.id().value(),
                        episode.id().value(),
                        Sentences.head(episode.content(), SHOWN_CHARS),
                        memoryWriter.spans(run.scopeRef(), episode.current()),
                        episode))
                .toList();
    }

    private List<Source> provenMethods(EvolveRunContext run) {
        List<Source> proven = new ArrayList<>();
        for (EvolveMemoryRepository.LastReport last : candidates.lastReports(run.scopeRef(), RECORDS)) {
            experiences.find(run.space(), last.experienceId()).ifPresent(experience -> {
                VerificationLevel level = VerificationLevel.of(reports.of(experience));
                if (level.validation() == VerificationLevel.Validation.REPEATED_VERIFIED) {
                    List<Span> proofs = level.successes().stream()
                            .flatMap(report -> Stream.ofNullable(report.proof()))
                            .map(proof -> proof.span())
                            .toList();
                    proven.add(new Source(experience.id(), last.reportId(), describe(experience), proofs, null));
                }
            });
        }
        return proven;
    }

    private static String describe(Experience experience) {
        return Sentences.head(
                experience.method().problem() + "\n"
                        + String.join("\n", experience.method().steps()),
                SHOWN_CHARS);
    }
}
