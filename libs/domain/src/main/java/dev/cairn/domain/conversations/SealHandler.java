package dev.cairn.domain.conversations;

import dev.cairn.core.error.CairnException;
import dev.cairn.store.archive.ArchiveCipher;
import dev.cairn.store.jobs.Job;
import dev.cairn.store.jobs.JobHandler;
import dev.cairn.store.jobs.NextStep;
import dev.cairn.store.jobs.Stage;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Collections;
import java.util.List;

/**
 * Encrypts the turns that were stored before there was a key. Each row records whether it is encrypted, so an
 * interrupted run can be repeated.
 */
@Singleton
class SealHandler implements JobHandler {
    record Progress(long turns, long queries, long afterTurn) {}

    private final ArchiveCipher seal;
    private final SealingRepository sealing;

    SealHandler(ArchiveCipher seal, SealingRepository sealing) {
        this.seal = seal;
        this.sealing = sealing;
    }

    @Override
    public Stage stage() {
        return Stage.SEALING;
    }

    @Override
    public Effect prepare(Job job) {
        if (!seal.isOn()) {
            throw CairnException.unavailable(
                    "archive_key_missing", "This worker has no CAIRN_ARCHIVE_KEY; restart it.");
        }
        Progress done = job.result(Progress.class).orElse(new Progress(0, 0, 0));
        return () -> {
            List<Long> turns = sealing.sealTurns(done.afterTurn());
            if (!turns.isEmpty()) {
                return NextStep.again(
                        new Progress(done.turns() + turns.size(), done.queries(), Collections.max(turns)));
            }
            int queries = sealing.sealQueries();
            if (queries > 0) {
                return NextStep.again(new Progress(done.turns(), done.queries() + queries, done.afterTurn()));
            }
            sealing.dropPlainQuestions();
            return sealing.sealKeys()
                    ? NextStep.succeed(done)
                    : NextStep.postpone(
                            Duration.ofSeconds(1), new Job.Cause("space_busy", "A space is being written to."));
        };
    }
}
