package dev.cairn.domain.conversations;

import dev.cairn.core.archive.Turn;
import dev.cairn.store.Database;
import dev.cairn.store.archive.ArchiveCipher;
import dev.cairn.store.archive.TurnRepository;
import dev.cairn.store.index.IndexEntryRepository;
import dev.cairn.store.space.SpaceKeyRepository;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;

/** Encrypts what was stored before there was a key, in steps that each leave the archive complete and searchable. */
@Singleton
class SealingRepository {
    private static final int BATCH_TURNS = 200;

    private final Database database;
    private final ArchiveCipher seal;
    private final TurnRepository archive;
    private final IndexEntryRepository entries;
    private final SpaceKeyRepository keys;

    SealingRepository(
            Database database,
            ArchiveCipher seal,
            TurnRepository archive,
            IndexEntryRepository entries,
            SpaceKeyRepository keys) {
        this.database = database;
        this.seal = seal;
        this.archive = archive;
        this.entries = entries;
        this.keys = keys;
    }

    /** Seals the next plain turns after this id, of any space, and returns their ids. Needs a transaction. */
    public List<Long> sealTurns(long afterId) {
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

    /** Seals a batch of logged queries, and returns how many. Needs a transaction. */
    public int sealQueries() {
        return database.query(sql -> {
            List<Map.Entry<Long, String>> plain = sql.select(
                            "select id, query from recent_queries where not starts_with(query, ?) limit ?",
                            ArchiveCipher.MARK,
                            BATCH_TURNS)
                    .map((row, context) -> Map.entry(row.getLong(1), row.getString(2)))
                    .list();
            plain.forEach(query -> sql.execute(
                    "update recent_queries set query = ? where id = ?", seal.hide(query.getValue()), query.getKey()));
            return plain.size();
        });
    }

    /** Drops the plain prompts and answers of users' own models. Their jobs ask again. */
    public void dropPlainQuestions() {
        database.update(
                "delete from own_model_questions where not starts_with(coalesce(prompt, answer), ?)",
                ArchiveCipher.MARK);
    }

    /** Seals the spaces' hash keys, and says whether none is left. Needs a transaction. */
    public boolean sealKeys() {
        return keys.unsealed().stream().filter(spaceId -> !keys.seal(spaceId)).count() == 0;
    }
}
