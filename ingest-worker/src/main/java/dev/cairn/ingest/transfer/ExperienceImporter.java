package dev.cairn.ingest.transfer;

import dev.cairn.core.experience.Experience;
import dev.cairn.core.experience.Method;
import dev.cairn.core.experience.ProofRules;
import dev.cairn.core.experience.Report;
import dev.cairn.core.experience.Report.Proof;
import dev.cairn.core.experience.Statement;
import dev.cairn.core.json.Json;
import dev.cairn.core.scope.Shelf;
import dev.cairn.core.task.Task;
import dev.cairn.core.transfer.ExperienceItem;
import dev.cairn.search.analysis.MethodTerms;
import dev.cairn.store.experience.Experiences;
import dev.cairn.store.experience.Reports;
import dev.cairn.store.transfer.ExperienceRows;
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

    private final Experiences experiences;
    private final Reports reports;
    private final ExperienceRows rows;
    private final TurnImporter turns;
    private final CheckpointImporter checkpoints;

    ExperienceImporter(
            Experiences experiences,
            Reports reports,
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
        Shelf shelf = step.shelf(item.scope());
        Method method = item.method()
                .withParent(step.markedId(EXPERIENCE, item.parent()).orElse(null));
        Optional<Long> known = step.markedId(EXPERIENCE, item.ref()).or(() -> rows.find(shelf, method));
        if (known.isEmpty()) {
            return step.add(() -> add(item, shelf, method, step), EXPERIENCE, item.ref());
        }
        if (known.get() == 0) {
            return Outcome.UNCHANGED;
        }
        Experience experience = experiences.find(step.space(), known.get()).orElseThrow(ImportStep::erased);
        step.mark(experience.id(), EXPERIENCE, item.ref());
        return addReports(experience, item, step) ? Outcome.UPDATED : Outcome.UNCHANGED;
    }

    private long add(ExperienceItem item, Shelf shelf, Method method, ImportStep step) {
        Experience experience = experiences.add(shelf, method, MethodTerms.of(method), step.userId());
        rows.setTime(experience, item.createdAt());
        addReports(experience, item, step);
        return experience.id();
    }

    private boolean addReports(Experience experience, ExperienceItem item, ImportStep step) {
        experiences.lock(experience);
        List<Report> before = reports.of(experience);
        List<Report> held = new ArrayList<>(before);
        for (ExperienceItem.Event event : item.reports()) {
            String[] name = {"report", item.ref(), event.eventId(), event.at().toString(), Json.write(event.statement())
            };
            if (step.marked(name).isPresent()
                    || before.stream().anyMatch(report -> report.at().equals(event.at()))) {
                continue;
            }
            Report report = report(experience, event, held, step);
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

    private long write(Experience experience, Report report, ImportStep step) {
        reports.add(experience, report, step.userId());
        rows.setTime(experience, report);
        return experience.id();
    }

    private Report report(Experience experience, ExperienceItem.Event event, List<Report> held, ImportStep step) {
        Optional<String> task = checkpoints.task(event.task(), step).map(Task::id);
        Statement said = event.statement();
        Statement statement = new Statement(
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
        return new Report(trial(task, proof, statement), eventId, event.revision(), statement, proof, event.at());
    }

    private static boolean usesTheSameTurn(Report report, Proof proof) {
        return report.proof() != null
                && report.proof().turn().id() == proof.turn().id();
    }

    private static String trial(Optional<String> task, @Nullable Proof proof, Statement statement) {
        return task.orElseGet(() -> Report.trialWithoutTask(statement, proof));
    }

    private static boolean proves(Proof proof, Statement statement, Method method) {
        return ProofRules.flaw(proof, ProofRules.SourceKind.HISTORICAL_RECORD, statement) == null
                && (!statement.outcome().isFor() || statement.level() != null)
                && (!statement.outcome().isVerdict() || statement.conditions().equals(method.conditions()));
    }
}
