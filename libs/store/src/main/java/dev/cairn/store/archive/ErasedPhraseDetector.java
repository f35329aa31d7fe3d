package dev.cairn.store.archive;

import dev.cairn.core.erasure.HashedPhrases;
import dev.cairn.core.scope.ScopeRef;
import dev.cairn.store.Database;
import dev.cairn.store.space.SpaceKeyRepository;
import jakarta.inject.Singleton;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Recognises erased words in a text, by the keyed hashes that {@link LateTurnCleaner} keeps. */
@Singleton
public class ErasedPhraseDetector {
    private final Database database;
    private final SpaceKeyRepository keys;

    ErasedPhraseDetector(Database database, SpaceKeyRepository keys) {
        this.database = database;
        this.keys = keys;
    }

    /** Whether the text contains an erased phrase. Only erasures that covered this scope and this author count. */
    public boolean occurIn(ScopeRef scopeRef, @Nullable Long authorId, String text) {
        List<byte[]> marks = database.query(sql -> sql.createQuery("""
                        select phrases from erasure_marks
                        where space_id = :space and exchange_of is null
                          and coalesce(author_id = cast(:author as bigint), true)
                          and (cardinality(scopes) = 0 or :scope = any(scopes))
                        """)
                .bind("space", scopeRef.spaceId())
                .bind("author", authorId)
                .bind("scope", scopeRef.scope())
                .mapTo(byte[].class)
                .list());
        return !marks.isEmpty()
                && !new HashedPhrases(keys.hash(scopeRef.spaceId()), marks)
                        .find(text)
                        .isEmpty();
    }
}
