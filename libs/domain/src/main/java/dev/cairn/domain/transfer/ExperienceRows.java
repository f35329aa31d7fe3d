package dev.cairn.domain.transfer;

import dev.cairn.core.experience.Method;
import dev.cairn.core.identity.Visibility;
import dev.cairn.core.json.Json;
import dev.cairn.core.scope.ScopeRef;
import dev.cairn.domain.experience.Experience;
import dev.cairn.domain.experience.ExperienceReport;
import dev.cairn.domain.experience.ExperienceRepository;
import dev.cairn.domain.experience.ReportRepository;
import dev.cairn.formats.export.Citation;
import dev.cairn.formats.export.ExperienceItem;
import dev.cairn.formats.export.ExportItem;
import dev.cairn.store.Database;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Experiences and their reports, on their way out and in. */
@Singleton
class ExperienceRows {
    private final Database database;
    private final ExperienceRepository experiences;
    private final ReportRepository reports;
    private final SessionRows sessions;

    ExperienceRows(
            Database database, ExperienceRepository experiences, ReportRepository reports, SessionRows sessions) {
        this.database = database;
        this.experiences = experiences;
        this.reports = reports;
        this.sessions = sessions;
    }

    private record Names(long id, String own, @Nullable String parent) {}

    void export(long spaceId, Consumer<ExportItem> out) {
        String query = "select e.id as position, %s as ref, %s as parent from experiences e where e.space_id = ?"
                .formatted(
                        TablePager.ref("e"),
                        TablePager.refOf("experiences", "(e.method ->> 'parent_experience_id')::bigint"));
        TablePager.pages(
                database,
                query,
                spaceId,
                (row, context) -> new Names(row.getLong("position"), row.getString("ref"), row.getString("parent")),
                page -> page.forEach(refs -> experiences
                        .find(Visibility.ofSpace(spaceId), refs.id())
                        .ifPresent(experience -> out.accept(item(experience, refs)))));
    }

    private ExperienceItem item(Experience experience, Names refs) {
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
                : sessions
                        .cite(
                                experience.scopeRef().spaceId(),
                                List.of(report.proof().span()))
                        .stream()
                        .findFirst()
                        .orElse(null);
    }

    public Optional<Long> find(ScopeRef scopeRef, Method method) {
        return database.query(sql -> sql.select(
                        "select id from experiences where shelf_id = ? and method = ? limit 1",
                        scopeRef,
                        Json.tree(method))
                .mapTo(Long.class)
                .findOne());
    }

    public void setTime(Experience experience, Instant at) {
        database.execute(sql -> sql.execute("update experiences set created_at = ? where id = ?", at, experience.id()));
    }

    public void setTime(Experience experience, ExperienceReport report) {
        database.execute(sql -> sql.execute(
                "update experience_reports set created_at = ? where experience_id = ? and trial = ? and event_id = ? and revision = ?",
                report.at(),
                experience.id(),
                report.trial(),
                report.eventId(),
                report.revision()));
    }
}
