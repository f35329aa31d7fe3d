package dev.cairn.domain.experience;

import dev.cairn.core.error.CairnException;
import dev.cairn.core.experience.ExperienceMethod;
import dev.cairn.core.experience.OutcomeStatement;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.Space;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.scope.ScopeRef;
import dev.cairn.core.text.Page;
import dev.cairn.core.text.PageRequest;
import dev.cairn.domain.experience.ExperienceReport.Proof;
import dev.cairn.domain.experience.ExperienceRequests.OutcomeEvidence;
import dev.cairn.domain.experience.ExperienceRequests.RecordExperience;
import dev.cairn.domain.requests.FieldChecks;
import dev.cairn.domain.tasks.ProjectNameResolver;
import dev.cairn.domain.tasks.Task;
import dev.cairn.domain.tasks.TaskRepository;
import dev.cairn.store.audit.AuditLog;
import dev.cairn.store.space.ScopeRepository;
import jakarta.inject.Singleton;
import jakarta.transaction.Transactional;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Records experiences (methods for solving a problem) and reports on how well they worked. If a request's evidence is
 * refused, nothing of that request is stored.
 */
@Singleton
@Transactional
public class ExperienceService {
    private final ExperienceRequestParser parser;
    private final ProjectNameResolver names;
    private final ScopeRepository scopes;
    private final ExperienceRepository experiences;
    private final ReportRepository reports;
    private final ProofFinder proofFinder;
    private final TaskRepository tasks;
    private final AuditLog audit;

    ExperienceService(
            ExperienceRequestParser parser,
            ProjectNameResolver names,
            ScopeRepository scopes,
            ExperienceRepository experiences,
            ReportRepository reports,
            ProofFinder proofFinder,
            TaskRepository tasks,
            AuditLog audit) {
        this.parser = parser;
        this.names = names;
        this.scopes = scopes;
        this.experiences = experiences;
        this.reports = reports;
        this.proofFinder = proofFinder;
        this.tasks = tasks;
        this.audit = audit;
    }

    public ExperienceView add(Caller caller, @Nullable String spaceName, RecordExperience request) {
        if (request.method() == null || request.method().project() == null) {
            throw CairnException.invalid("missing_field", "case needs a project, a problem and steps.");
        }
        Space space = caller.destination(spaceName);
        Visibility within = Visibility.of(space);
        ExperienceMethod method = parser.method(request.method());
        if (method.parentExperienceId() != null
                && experiences.find(within, method.parentExperienceId()).isEmpty()) {
            throw CairnException.invalid("invalid_parent", "parent_experience_id is no experience of this space.");
        }
        Scope scope = names.scopeOf(within, request.method().project());
        ScopeRef scopeRef = scopes.open(space.covering(scope).id(), scope);
        Experience experience = experiences.add(scopeRef, method, caller.userId());
        audit.record(space.id(), caller.userId(), "experience.recorded", experience.id());
        OutcomeEvidence evidence = request.evidence();
        return evidence == null
                ? ExperienceView.of(experience, reports.of(experience), ExperienceView.NO_QUOTES)
                : report(caller, experience, evidence);
    }

    ExperienceView report(Caller caller, Experience experience, OutcomeEvidence evidence) {
        caller.writable(experience.scopeRef().spaceId());
        experiences.lock(experience);
        List<ExperienceReport> earlier = reports.of(experience);
        ExperienceReport report = joinSessionTrial(parseReport(caller, experience, evidence), earlier);
        if (isNew(report, earlier)) {
            reports.add(experience, report, caller.userId());
            audit.record(experience.scopeRef().spaceId(), caller.userId(), "experience.reported", experience.id());
        }
        return ExperienceView.of(experience, reports.of(experience), ExperienceView.NO_QUOTES);
    }

    public void remove(Caller caller, Experience experience) {
        caller.writable(experience.scopeRef().spaceId());
        caller.requirePerson("delete an experience");
        experiences.remove(experience);
        audit.record(experience.scopeRef().spaceId(), caller.userId(), "experience.removed", experience.id());
    }

    /** Lists a scope's experiences, each with all of its reports. */
    public Page<ExperienceView> withReports(Visibility visibility, @Nullable Scope scope, PageRequest page) {
        return experiences
                .list(visibility, scope, page)
                .map(found -> found.stream().map(this::show).toList());
    }

    /**
     * Returns the report, moved into the trial (one attempt at the method) of an earlier report whose proof is in the
     * same session. This happens only if either trial is identified by the session and not by a task. One attempt then
     * counts once, even if only some of its reports name the task.
     */
    private static ExperienceReport joinSessionTrial(ExperienceReport report, List<ExperienceReport> earlier) {
        Proof proof = report.proof();
        String trial = earlier.stream()
                .filter(other -> proof != null
                        && other.proof() != null
                        && other.proof().session().id() == proof.session().id())
                .map(ExperienceReport::trial)
                .filter(other -> other.startsWith(ExperienceReport.SESSION_TRIAL)
                        || report.trial().startsWith(ExperienceReport.SESSION_TRIAL))
                .findFirst()
                .orElse(report.trial());
        return new ExperienceReport(trial, report.eventId(), report.revision(), report.statement(), proof, report.at());
    }

    private ExperienceReport parseReport(Caller caller, Experience experience, OutcomeEvidence evidence) {
        OutcomeStatement statement = parser.statement(evidence);
        String quote = parser.quote(evidence);
        if (Objects.requireNonNullElse(evidence.experienceVersion(), ExperienceView.VERSION)
                != ExperienceView.VERSION) {
            throw CairnException.conflict("version_conflict", "experience_version is 1; a change is a new experience.");
        }
        if (statement.outcome().isVerdict() && quote.isEmpty()) {
            throw CairnException.invalid(
                    "quote_required", "A verdict needs a quote from an archived tool result or user turn.");
        }
        long spaceId = experience.scopeRef().spaceId();
        Proof proof = quote.isEmpty() ? null : proofFinder.find(caller, spaceId, evidence, statement, quote);
        if (statement.outcome().isFor() && statement.level() == null) {
            throw CairnException.invalid(
                    "level_required", "A success needs a level: technical, business or user_confirmed.");
        }
        if (statement.outcome().isVerdict()
                && !statement.conditions().equals(experience.method().conditions())) {
            throw CairnException.invalid(
                    "conditions_mismatch",
                    "A verdict must repeat the case's conditions exactly; under others, record a child experience.");
        }
        // Each trial (one attempt at the method) counts once. It is identified by the task if Cairn knows that task,
        // and otherwise by the proof's session, if there is a proof. So made-up task ids cannot make one session count
        // as many attempts.
        String trial = tasks.find(Visibility.of(caller.writable(spaceId)), statement.taskId())
                .map(Task::id)
                .orElse(ExperienceReport.trialWithoutTask(statement, proof));
        String event = parser.name("event_id", evidence.eventId());
        if (event.isEmpty()) {
            event = proof == null
                    ? statement.outcome().label() + ":" + statement.conditions().hashCode()
                    : "source:" + proof.turn().id();
        }
        return new ExperienceReport(
                trial, event, Objects.requireNonNullElse(evidence.revision(), 1), statement, proof, Instant.now());
    }

    /** Returns false if the report repeats an earlier one, and throws if it conflicts with one. */
    private static boolean isNew(ExperienceReport report, List<ExperienceReport> earlier) {
        List<ExperienceReport> onSameSource = earlier.stream()
                .filter(other ->
                        report.counts() && other.counts() && turnOf(other).equals(turnOf(report)))
                .toList();
        if (onSameSource.stream().anyMatch(other -> !other.trial().equals(report.trial()))) {
            throw CairnException.conflict(
                    "source_already_used", "That turn is already the evidence of another task; one source serves one.");
        }
        Optional<ExperienceReport> sameEvent = earlier.stream()
                .filter(other ->
                        other.trial().equals(report.trial()) && other.eventId().equals(report.eventId()))
                .findFirst();
        int latest = sameEvent.map(ExperienceReport::revision).orElse(0);
        if (report.revision() == latest + 1) {
            return sameEvent.isPresent() || onSameSource.stream().noneMatch(other -> hasSameContent(other, report));
        }
        if (report.revision() == latest
                && sameEvent.filter(other -> hasSameContent(other, report)).isPresent()) {
            return false;
        }
        throw CairnException.conflict(
                "revision_conflict",
                "This event is at revision " + latest + "; to change what it says, send revision " + (latest + 1)
                        + ".");
    }

    private static boolean hasSameContent(ExperienceReport one, ExperienceReport other) {
        return one.statement().outcome() == other.statement().outcome()
                && one.statement().level() == other.statement().level()
                && one.statement().conditions().equals(other.statement().conditions())
                && turnOf(one).equals(turnOf(other));
    }

    private static Optional<Long> turnOf(ExperienceReport report) {
        return Optional.ofNullable(report.proof()).map(proof -> proof.turn().id());
    }

    public Experience find(Visibility visibility, String id) {
        return experiences
                .find(visibility, FieldChecks.id("experience", id))
                .orElseThrow(() -> FieldChecks.notFound("experience"));
    }

    /** Shows an experience with all of its reports and their full quotes. */
    public ExperienceView show(Experience experience) {
        return ExperienceView.of(experience, reports.of(experience), Integer.MAX_VALUE);
    }
}
