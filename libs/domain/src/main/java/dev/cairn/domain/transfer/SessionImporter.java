package dev.cairn.domain.transfer;

import dev.cairn.domain.distillation.DistillationProgressRepository;
import dev.cairn.formats.export.SessionItem;
import dev.cairn.store.archive.SessionRepository;
import jakarta.inject.Singleton;
import java.util.Optional;

@Singleton
class SessionImporter implements ItemImporter<SessionItem> {
    static final String SESSION = "session";

    private final SessionRows rows;
    private final SessionRepository sessions;
    private final DistillationProgressRepository distilled;

    SessionImporter(SessionRows rows, SessionRepository sessions, DistillationProgressRepository distilled) {
        this.rows = rows;
        this.sessions = sessions;
        this.distilled = distilled;
    }

    @Override
    public Class<SessionItem> type() {
        return SessionItem.class;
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
                .map(id -> step.holds(id, SESSION, item.ref()))
                .orElseGet(() -> step.add(() -> add(item, step), SESSION, item.ref()));
    }

    private long add(SessionItem item, ImportStep step) {
        long id = rows.add(step.scopeRef(item.scope()), item, step.userId());
        item.distilled().forEach(run -> distilled.markDone(id, run.first(), run.last(), 0));
        return id;
    }
}
