package dev.cairn.domain.conversations;

import dev.cairn.core.archive.Session;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.identity.Visibility;
import dev.cairn.domain.llm.LlmCallAccount;
import dev.cairn.domain.llm.MeteredLlm;
import dev.cairn.domain.tasks.SessionProjectRepository;
import dev.cairn.store.archive.ConversationJobInput;
import dev.cairn.store.archive.ConversationJobInput.Distillation;
import dev.cairn.store.archive.SessionRepository;
import dev.cairn.store.jobs.Job;
import dev.cairn.store.jobs.JobHandler;
import dev.cairn.store.jobs.NextStep;
import dev.cairn.store.jobs.Stage;
import jakarta.inject.Singleton;
import java.time.Duration;

/**
 * Makes a conversation's new turns searchable, a batch of turns in each step of the job. It then passes the job on to
 * distilling, unless there is no LLM or the turns are left for a later job.
 */
@Singleton
class IndexConversationHandler implements JobHandler {
    private static final int BATCH_TURNS = 64;

    /** The most text in one batch. It takes a few seconds to embed, after which the worker can run another job. */
    private static final int BATCH_BYTES = 32 << 10;

    /** A batch that needs no vectors is this many times as large, since it is that much quicker. */
    private static final int WORDS_ONLY_SCALE = 4;

    private final SessionRepository sessions;
    private final SessionIndexer indexer;
    private final MeteredLlm llm;
    private final DistillationProgressRepository marks;

    IndexConversationHandler(
            SessionRepository sessions, SessionIndexer indexer, MeteredLlm llm, DistillationProgressRepository marks) {
        this.marks = marks;
        this.sessions = sessions;
        this.indexer = indexer;
        this.llm = llm;
    }

    @Override
    public Stage stage() {
        return Stage.INDEXING;
    }

    @Override
    public Effect prepare(Job job) {
        ConversationJobInput input = job.input(ConversationJobInput.class);
        Session session = sessions.find(Visibility.ofSpace(job.spaceId()), input.session())
                .orElseThrow(() -> CairnException.notFound("session_not_found", "The session has been erased."));
        int scale = input.deferVectors() ? WORDS_ONLY_SCALE : 1;
        int lastLine = Math.min(input.lastLine(), session.indexedThrough() + scale * BATCH_TURNS);
        SessionIndexer.Batch batch = indexer.prepare(session, lastLine, scale * BATCH_BYTES, input.deferVectors());
        return () -> {
            batch.write().run();
            return batch.through() < input.lastLine() ? NextStep.again(null) : indexed(job, session, input);
        };
    }

    private NextStep indexed(Job job, Session session, ConversationJobInput input) {
        LlmCallAccount payer = LlmCallAccount.of(session.scopeRef().spaceId(), session.authorId())
                .asOwnWork(session.scopeRef());
        boolean distil = llm.isOn(payer) && !session.scopeRef().scope().equals(SessionProjectRepository.WAITING);
        boolean added = distil && input.added() > 0;
        // If the user's own model will distil the new turns, mark them as pending until the user's machine asks for
        // work. Turns with forceReview set are distilled by this job instead, since a later job would lack that flag.
        if (added
                && llm.usesOwnModel(payer)
                && !input.forceReview()
                && !marks.isPending(session.id(), input.lastLine())) {
            int firstLine = input.lastLine() - input.added() + 1;
            marks.markPending(session.id(), firstLine, input.lastLine(), job.userId(), job.id(), Duration.ZERO);
        }
        boolean batched = added && marks.isPending(session.id(), input.lastLine());
        ConversationJobInput.Result result = new ConversationJobInput.Result(
                session.externalId(),
                input.added(),
                input.skipped(),
                input.conflicts(),
                batched ? Distillation.DEFERRED : distil ? null : Distillation.ARCHIVED_ONLY);
        return distil && !batched ? NextStep.advance(Stage.DISTILLING, result) : NextStep.succeed(result);
    }
}
