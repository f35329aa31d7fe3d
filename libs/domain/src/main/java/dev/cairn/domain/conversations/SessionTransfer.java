package dev.cairn.domain.conversations;

import static dev.cairn.domain.spi.ImportChecks.name;
import static dev.cairn.domain.spi.ImportChecks.require;
import static dev.cairn.domain.spi.ImportStep.SESSION;

import dev.cairn.core.redact.Redactor;
import dev.cairn.core.text.Metadata;
import dev.cairn.domain.spi.ExportRequest;
import dev.cairn.domain.spi.ImportStep;
import dev.cairn.domain.spi.ItemTransfer;
import dev.cairn.formats.export.ExportItem;
import dev.cairn.formats.export.ItemRefs;
import dev.cairn.formats.export.SessionItem;
import dev.cairn.store.archive.SessionRepository;
import jakarta.inject.Singleton;
import java.util.Optional;
import java.util.function.Consumer;

@Singleton
class SessionTransfer implements ItemTransfer<SessionItem> {

    private final SessionTransferRepository rows;
    private final SessionRepository sessions;
    private final Redactor redactor;
    private final DistillationProgressRepository distilled;

    SessionTransfer(
            SessionTransferRepository rows,
            SessionRepository sessions,
            DistillationProgressRepository distilled,
            Redactor redactor) {
        this.redactor = redactor;
        this.rows = rows;
        this.sessions = sessions;
        this.distilled = distilled;
    }

    @Override
    public Outcome apply(SessionItem item, ImportStep step) {
        Optional<Long> earlier = step.markedId(SESSION, item.ref());
        if (earlier.isPresent()
                && earlier.get() != 0
                && sessions.find(step.space(), earlier.get()).isEmpty()) {
            throw ImportStep.erased();
        }
        return earlier.or(() -> rows.find(step.spaceId(), item))
                .map(id -> step.alreadyStored(id, SESSION, item.ref()))
                .orElseGet(() -> step.add(() -> add(item, step), SESSION, item.ref()));
    }

    private long add(SessionItem item, ImportStep step) {
        long id = rows.add(step.scopeRef(item.scope()), item, step.userId());
        sessions.setMetadata(id, item.metadata());
        item.distilled().forEach(run -> distilled.markDone(id, run.first(), run.last(), 0));
        return id;
    }

    @Override
    public void export(ExportRequest request, Consumer<ExportItem> out) {
        rows.export(request, out);
    }

    @Override
    public SessionItem clean(SessionItem session) {
        require(
                session.distilled().stream()
                        .allMatch(
                                run -> run.first() >= 1 && run.first() <= run.last() && run.last() < Integer.MAX_VALUE),
                "Each run in distilled needs 1 <= first <= last.");
        return new SessionItem(
                ItemRefs.checked(session.ref()),
                session.scope(),
                session.firstScope(),
                name("source", session.source()),
                name("session_id", session.sessionId()),
                session.occurredAt(),
                session.distilled(),
                session.named(),
                Metadata.redacted(session.metadata(), redactor));
    }
}
