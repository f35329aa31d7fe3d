package dev.cairn.store.archive;

import dev.cairn.core.text.Labelled;
import dev.cairn.store.jobs.NewJob;
import dev.cairn.store.jobs.Stage;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The input of the job that indexes a session's new turns and distils them (has an LLM make memories from them). It
 * covers the last {@code added} turns up to line number {@code lastLine}.
 */
public record ConversationJobInput(
        long session,
        int lastLine,
        int added,
        int skipped,
        List<String> conflicts,
        boolean forceReview,
        boolean deferVectors) {
    /** Supplies the default for {@code conflicts}, which jobs stored by the first release lack. */
    public ConversationJobInput {
        conflicts = Objects.requireNonNullElse(conflicts, List.of());
    }

    /** Says whether the turns were distilled into memories. */
    public enum Distillation implements Labelled {
        DONE,
        ARCHIVED_ONLY,
        DEFERRED
    }

    /** The job's result. {@code distillation} is null until that is known. */
    public record Result(
            String sessionId,
            int added,
            int skipped,
            @Nullable List<String> conflicts,
            @Nullable Distillation distillation) {}

    public static ConversationJobInput of(TurnAppender.Result appended, List<String> conflicts) {
        return new ConversationJobInput(
                appended.session().id(),
                appended.lastLine(),
                appended.added(),
                appended.skipped(),
                conflicts,
                false,
                false);
    }

    /**
     * Returns a copy with {@code forceReview} set. If it is true, a distilled memory that the admission gate would
     * refuse is queued for a person's review instead.
     */
    public ConversationJobInput forcingReview(boolean force) {
        return new ConversationJobInput(session, lastLine, added, skipped, conflicts, force, deferVectors);
    }

    /**
     * Returns a copy with {@code deferVectors} set. If it is true, the job indexes for keyword search only, and the
     * vectors are computed later in the background.
     */
    public ConversationJobInput deferringVectors(boolean defer) {
        return new ConversationJobInput(session, lastLine, added, skipped, conflicts, forceReview, defer);
    }

    public NewJob work() {
        return work(0);
    }

    public NewJob work(int priority) {
        return new NewJob("conversation", Stage.INDEXING, "session:" + session, priority, this);
    }
}
