package dev.cairn.domain.experience;

import static dev.cairn.domain.spi.ImportChecks.name;

import dev.cairn.core.experience.ExperienceMethod;
import dev.cairn.core.experience.OutcomeStatement;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.json.Json;
import dev.cairn.core.scope.ScopeRef;
import dev.cairn.domain.experience.ExperienceReport.Proof;
import dev.cairn.domain.screening.AgentTextValidator;
import dev.cairn.domain.spi.CitationTransferService;
import dev.cairn.domain.spi.ExportRequest;
import dev.cairn.domain.spi.ImportStepContext;
import dev.cairn.domain.spi.ItemTransfer;
import dev.cairn.domain.spi.TablePager;
import dev.cairn.domain.tasks.CheckpointTransfer;
import dev.cairn.domain.tasks.Task;
import dev.cairn.formats.export.Citation;
import dev.cairn.formats.export.ExperienceItem;
import dev.cairn.formats.export.ExportItem;
import dev.cairn.formats.export.ItemRefs;
import dev.cairn.store.Database;
import dev.cairn.store.SqlTypes;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Exports and imports experiences with their reports. An imported report counts only if its quote is found in this
 * server's archive and is valid proof there.
 */
@Singleton
class ExperienceTransfer implements ItemTransfer<ExperienceItem> {
    private static final int EVENT_ID_CHARS = 200;
    private static final String EXPERIENCE = "experience";
    private static final String BY_SOURCE = "source:";

    private final ExperienceRepository experiences;
    private final ReportRepository reports;
    private final CitationTransferService citations;
    private final CheckpointTransfer checkpoints;
    private final Database database;
    private final ExperienceRequestParser parser;
    private final AgentTextValidator text;

    ExperienceTransfer(
            ExperienceRepository experiences,
            ReportRepository reports,
            CitationTransferService citations,
            CheckpointTransfer checkpoints,
            Database database,
            ExperienceRequestParser parser,
            AgentTextValidator text) {
        this.text = text;
        this.parser = parser;
        this.database = database;
        this.experiences = experiences;
        this.reports = reports;
        this.citations = citations;
        this.checkpoints = checkpoints;
    }

    @Override
    public Outcome apply(ExperienceItem item, ImportStepContext step) {
        ScopeRef scopeRef = step.scopeRef(item.scope());
        ExperienceMethod method = item.method()
                .withParent(step.markedId(EXPERIENCE, item.parent()).orElse(null));
        Optional<Long> known = step.markedId(EXPERIENCE, item.ref()).or(() -> find(scopeRef, method));
        if (known.isEmpty()) {
            return step.add(() -> add(item, scopeRef, method, step), EXPERIENCE, item.ref());
        }
        if (known.get() == 0) {
            return Outcome.UNCHANGED;
        }
        Experience experience = experiences.find(step.space(), known.get()).orElseThrow(ImportStepContext::erased);
        step.mark(experience.id(), EXPERIENCE, item.ref());
        return addReports(experience, item, step) ? Outcome.UPDATED : Outcome.UNCHANGED;
    }

    private long add(ExperienceItem item, ScopeRef scopeRef, ExperienceMethod method, ImportStepContext step) {
        Experience experience = experiences.add(scopeRef, method, step.userId());
        setTime(experience, item.createdAt());
        addReports(experience, item, step);
        return experience.id();
    }

    private boolean addReports(Experience experience, ExperienceItem item, ImportStepContext step) {
        experiences.lock(experience);
        List<ExperienceReport> before = reports.of(experience);
        List<ExperienceReport> stored = new ArrayList<>(before);
        for (ExperienceItem.Event event : item.reports()) {
            String[] name = {"report", item.ref(), event.eventId(), event.at().toString(), Json.write(event.statement())
            };
            if (step.marked(name).isPresent()
                    || before.stream().anyMatch(report -> report.at().equals(event.at()))) {
                continue;
            }
            ExperienceReport report = report(experience, event, stored, step);
            if (stored.stream()
                    .noneMatch(other -> other.trial().equals(report.trial())
                            && other.eventId().equals(report.eventId())
                            && other.revision() >= report.revision())) {
                step.add(() -> write(experience, report, step), name);
                stored.add(report);
            }
        }
        return stored.size() > before.size();
    }

    private long write(Experience experience, ExperienceReport report, ImportStepContext step) {
        reports.add(experience, report, step.userId());
        setTime(experience, report);
        return experience.id();
    }

    private ExperienceReport report(
            Experience experience, ExperienceItem.Event event, List<ExperienceReport> stored, ImportStepContext step) {
        Optional<String> task = checkpoints.task(event.task(), step).map(Task::id);
        OutcomeStatement said = event.statement();
        OutcomeStatement statement = new OutcomeStatement(
                task.filter(id -> said.taskId().equals(event.task())).orElse(said.taskId()),
                said.outcome(),
                said.level(),
                said.conditions(),
                said.note());
        Proof proof = Optional.ofNullable(event.proof())
                .flatMap(cited -> citations.find(cited, step))
                .map(found -> new ExperienceReport.Proof(found.session(), found.turn(), found.span()))
                .filter(found -> proves(found, statement, experience.method()))
                .filter(found -> stored.stream()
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

    private static boolean proves(Proof proof, OutcomeStatement statement, ExperienceMethod method) {
        return ProofRules.findProblem(proof, ProofRules.SourceKind.HISTORICAL_RECORD, statement) == null
                && (!statement.outcome().isFor() || statement.level() != null)
                && (!statement.outcome().isVerdict() || statement.conditions().equals(method.conditions()));
    }

    @Override
    public void export(ExportRequest request, Consumer<ExportItem> out) {
        String query = "select e.id, e.id as position, %s as own, %s as parent from experiences e where %s"
                .formatted(
                        TablePager.ref("e"),
                        TablePager.refOf("experiences", "(e.method ->> 'parent_experience_id')::bigint"),
                        request.rows("e"));
        TablePager.pages(
                database,
                query,
                request.owner(),
                SqlTypes.rows(ExportRefs.class),
                page -> page.forEach(refs -> experiences
                        .find(Visibility.ofSpace(request.spaceId()), refs.id())
                        .ifPresent(experience -> out.accept(item(experience, refs)))));
    }

    private ExperienceItem item(Experience experience, ExportRefs refs) {
        List<ExperienceItem.Event> events = reports.of(experience).stream()
                .map(report -> new ExperienceItem.Event(
                        report.trial().startsWith("ws_") ? report.trial() : null,
                        report.eventId(),
                        report.revision(),
                        report.statement(),
                        proof(experience, report),
                        report.at()))
                .toList();
        return new ExperienceItem(
                refs.own(),
                experience.scopeRef().scope(),
                experience.method().withParent(null),
                refs.parent(),
                experience.createdAt(),
                events);
    }

    private @Nullable Citation proof(Experience experience, ExperienceReport report) {
        return report.proof() == null
                ? null
                : citations
                        .cite(
                                experience.scopeRef().spaceId(),
                                List.of(report.proof().span()))
                        .stream()
                        .findFirst()
                        .orElse(null);
    }

    private Optional<Long> find(ScopeRef scopeRef, ExperienceMethod method) {
        return database.find(
                Long.class,
                "select id from experiences where shelf_id = ? and method = ? limit 1",
                scopeRef,
                Json.tree(method));
    }

    private void setTime(Experience experience, Instant at) {
        database.update("update experiences set created_at = ? where id = ?", at, experience.id());
    }

    private void setTime(Experience experience, ExperienceReport report) {
        database.update(
                "update experience_reports set created_at = ? where experience_id = ? and trial = ? and event_id = ? and revision = ?",
                report.at(),
                experience.id(),
                report.trial(),
                report.eventId(),
                report.revision());
    }

    private record ExportRefs(long id, String own, @Nullable String parent) {}

    @Override
    public ExperienceItem clean(ExperienceItem experience) {
        List<ExperienceItem.Event> events = experience.reports().stream()
                .map(report -> new ExperienceItem.Event(
                        ItemRefs.optional(report.task()),
                        text.read("event_id", report.eventId(), EVENT_ID_CHARS),
                        Math.max(1, report.revision()),
                        parser.checked(report.statement()),
                        report.proof() == null ? null : citations.clean(report.proof()),
                        report.at()))
                .toList();
        return new ExperienceItem(
                ItemRefs.checked(experience.ref()),
                experience.scope(),
                parser.checked(experience.method()),
                ItemRefs.optional(experience.parent()),
                experience.createdAt(),
                events);
    }
}
