package dev.cairn.domain.transfer;

import dev.cairn.core.experience.Method;
import dev.cairn.core.experience.OutcomeStatement;
import dev.cairn.core.json.Json;
import dev.cairn.core.scope.ScopeRef;
import dev.cairn.domain.experience.Experience;
import dev.cairn.domain.experience.ExperienceReport;
import dev.cairn.domain.experience.ExperienceReport.Proof;
import dev.cairn.domain.experience.ExperienceRepository;
import dev.cairn.domain.experience.ProofRules;
import dev.cairn.domain.experience.ReportRepository;
import dev.cairn.domain.tasks.Task;
import dev.cairn.formats.export.ExperienceItem;
import dev.cairn.search.analysis.MethodTerms;
import jakarta.inject.Singleton;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Adds a method and its reports. A report counts only if its proof is found in this archive and holds there. */
@Singleton
class ExperienceImporter implements ItemImporter<ExperienceItem> {
    private static final String EXPERIENCE = "experience";
    private static final String BY_SOURCE = "source:";

    private final ExperienceRepository experiences;
    private final ReportRepository reports;
    private final ExperienceRows rows;
    private final TurnImporter turns;
    private final CheckpointImporter checkpoints;

    ExperienceImporter(
            ExperienceRepository experiences,
            ReportRepository reports,
            ExperienceRows rows,
            TurnImporter turns,
            CheckpointImporter checkpoints) {
        this.experiences = experiences;
        this.reports = reports;
        this.rows = rows;
        this.turns = turns;
        this.checkpoints = checkpoints;
    }

    @Override
    public Class<ExperienceItem> type() {
        return ExperienceItem.class;
    }

    @Override
    public Outcome apply(ExperienceItem item, ImportStep step) {
        ScopeRef scopeRef = step.scopeRef(item.scope());
        Method method = item.method()
                .withParent(step.markedId(EXPERIENCE, item.parent()).orElse(null));
        Optional<Long> known = step.markedId(EXPERIENCE, item.ref()).or(() -> rows.find(scopeRef, method));
        if (known.isEmpty()) {
            return step.add(() -> add(item, scopeRef, method, step), EXPERIENCE, item.ref());
        }
        if (known.get() == 0) {
            return Outcome.UNCHANGED;
        }
        Experience experience = experiences.find(step.space(), known.get()).orElseThrow(ImportStep::erased);
        step.mark(experience.id(), EXPERIENCE, item.ref());
        return addReports(experience, item, step) ? Outcome.UPDATED : Outcome.UNCHANGED;
    }

    private long add(ExperienceItem item, ScopeRef scopeRef, Method method, ImportStep step) {
        Experience experience = experiences.add(scopeRef, method, MethodTerms.of(method), step.userId());
        rows.setTime(experience, item.createdAt());
        addReports(experience, item, step);
        return experience.id();
    }

    private boolean addReports(Experience experience, ExperienceItem item, ImportStep step) {
        experiences.lock(experience);
        List<ExperienceReport> before = reports.of(experience);
        List<ExperienceReport> held = new ArrayList<>(before);
        for (ExperienceItem.Event event : item.reports()) {
            String[] name = {"report", item.ref(), event.eventId(), event.at().toString(), Json.write(event.statement())
            };
            if (step.marked(name).isPresent()
                    || before.stream().anyMatch(report -> report.at().equals(event.at()))) {
                continue;
            }
            ExperienceReport report = report(experience, event, held, step);
            if (held.stream()
                    .noneMatch(other -> other.trial().equals(report.trial())
                            && other.eventId().equals(report.eventId())
                            && other.revision() >= report.revision())) {
                step.add(() -> write(experience, report, step), name);
                held.add(report);
            }
        }
        return held.size() > before.size();
    }

    private long write(Experience experience, ExperienceReport report, ImportStep step) {
        reports.add(experience, report, step.userId());
        rows.setTime(experience, report);
        return experience.id();
    }

    private ExperienceReport report(
            Experience experience, ExperienceItem.Event event, List<ExperienceReport> held, ImportStep step) {
        Optional<String> task = checkpoints.task(event.task(), step).map(Task::id);
        OutcomeStatement said = event.statement();
        OutcomeStatement statement = new OutcomeStatement(
                task.filter(id -> said.taskId().equals(event.task())).orElse(said.taskId()),
                said.outcome(),
                said.level(),
                said.conditions(),
                said.note());
        Proof proof = Optional.ofNullable(event.proof())
                .flatMap(cited -> turns.find(cited, step))
                .filter(found -> proves(found, statement, experience.method()))
                .filter(found -> held.stream()
                        .noneMatch(other -> other.counts()
                                && usesTheSameTurn(other, found)
                                && !other.trial().equals(trial(task, found, statement))))
                .orElse(null);
        if (proof == null && statement.outcome().isVerdict()) {
            step.leaveOut(
                    "proof_not_found",
                    "One of its reports has no proof that holds in this archive, so it does not count.");
        }
        String eventId = proof != null && event.eventId().startsWith(BY_SOURCE)
                ? BY_SOURCE + proof.turn().id()
                : event.eventId();
        return new ExperienceReport(
                trial(task, proof, statement), eventId, event.revision(), statement, proof, event.at());
    }

    private static boolean usesTheSameTurn(ExperienceReport report, Proof proof) {
        return report.proof() != null
                && report.proof().turn().id() == proof.turn().id();
    }

    private static String trial(Optional<String> task, @Nullable Proof proof, OutcomeStatement statement) {
        return task.orElseGet(() -> ExperienceReport.trialWithoutTask(statement, proof));
    }

    private static boolean proves(Proof proof, OutcomeStatement statement, Method method) {
        return ProofRules.flaw(proof, ProofRules.SourceKind.HISTORICAL_RECORD, statement) == null
                && (!statement.outcome().isFor() || statement.level() != null)
                && (!statement.outcome().isVerdict() || statement.conditions().equals(method.conditions()));
    }
}
