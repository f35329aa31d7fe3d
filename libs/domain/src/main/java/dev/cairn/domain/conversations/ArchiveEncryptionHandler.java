package dev.cairn.domain.conversations;

import dev.cairn.core.archive.Turn;
import dev.cairn.core.error.CairnException;
import dev.cairn.store.Database;
import dev.cairn.store.archive.ArchiveCipher;
import dev.cairn.store.archive.TurnRepository;
import dev.cairn.store.index.IndexEntryRepository;
import dev.cairn.store.jobs.Job;
import dev.cairn.store.jobs.JobHandler;
import dev.cairn.store.jobs.NextStep;
import dev.cairn.store.jobs.Stage;
import dev.cairn.store.space.SpaceHashKeyRepository;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.util.Collections;
import java.util.List;

/**
 * Encrypts the turns and logged queries that were stored before the server had an archive key. Each row shows whether
 * it is encrypted, so an interrupted run can be repeated.
 */
@Singleton
class ArchiveEncryptionHandler implements JobHandler {
    private static final int BATCH_TURNS = 200;

    private record LoggedQuery(long id, String query) {}

    record Progress(long turns, long queries, long afterTurn) {}

    private final ArchiveCipher cipher;
    private final Database database;
    private final TurnRepository archive;
    private final IndexEntryRepository entries;
    private final SpaceHashKeyRepository keys;

    ArchiveEncryptionHandler(
            ArchiveCipher cipher,
            Database database,
            TurnRepository archive,
            IndexEntryRepository entries,
            SpaceHashKeyRepository keys) {
        this.cipher = cipher;
        this.database = database;
        this.archive = archive;
        this.entries = entries;
        this.keys = keys;
    }

    @Override
    public Stage stage() {
        return Stage.SEALING;
    }

    @Override
    public Effect prepare(Job job) {
        if (!cipher.isOn()) {
            throw CairnException.unavailable(
                    "archive_key_missing", "This worker has no CAIRN_ARCHIVE_KEY; restart it.");
        }
        Progress done = job.result(Progress.class).orElse(new Progress(0, 0, 0));
        return () -> {
            List<Long> turns = sealTurns(done.afterTurn());
            if (!turns.isEmpty()) {
                return NextStep.again(
                        new Progress(done.turns() + turns.size(), done.queries(), Collections.max(turns)));
            }
            int queries = sealQueries();
            if (queries > 0) {
                return NextStep.again(new Progress(done.turns(), done.queries() + queries, done.afterTurn()));
            }
            // Delete the unencrypted prompts and answers of LLM work that was handed to a user's own machine. The jobs
            // that wait for those answers will ask again.
            database.update(
                    "delete from own_model_questions where not starts_with(coalesce(prompt, answer), ?)",
                    ArchiveCipher.MARK);
            keys.unsealed().forEach(keys::seal);
            return keys.unsealed().isEmpty()
                    ? NextStep.succeed(done)
                    : NextStep.postpone(
                            Duration.ofSeconds(1), new Job.Cause("space_busy", "A space is being written to."));
        };
    }

    /** Encrypts the next batch of plain turns after this id, in any space, and returns their ids. */
    private List<Long> sealTurns(long afterId) {
        List<Long> plain = database.list(
                Long.class,
                "select id from turns where id > ? and not sealed and not purged order by id limit ?",
                afterId,
                BATCH_TURNS);
        List<Long> ids = archive.leading(plain, TurnRepository.PAGE_BYTES);
        archive.keepDerived();
        for (Turn turn : archive.locked(ids)) {
            archive.rewrite(turn, turn.text(), turn.speaker());
        }
        entries.seal(ids);
        return ids;
    }

    /** Encrypts a batch of logged queries, and returns how many. */
    private int sealQueries() {
        String select = "select id, query from recent_queries where not starts_with(query, ?) limit ?";
        List<LoggedQuery> plain = database.list(LoggedQuery.class, select, ArchiveCipher.MARK, BATCH_TURNS);
        plain.forEach(row -> database.update(
                "update recent_queries set query = ? where id = ?", cipher.hide(row.query()), row.id()));
        return plain.size();
    }
}
