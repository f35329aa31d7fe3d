package dev.cairn.search.index;

import dev.cairn.core.identity.Visibility;
import dev.cairn.store.index.IndexSourceRepository;
import dev.cairn.store.index.IndexSourceRepository.StoredVersion;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Checks that the search index matches the stored memories and turns. It changes nothing. */
@Singleton
public class IndexConsistencyCheck {
    private static final int PAGE = 500;

    /** A report lists at most this many memories for each problem. Any number is fixed by rebuilding the index. */
    private static final int MAX_LISTED = 100;

    /**
     * The differences that were found. Memories are listed by key.
     *
     * @param markdownOnly the memories that are stored but missing from the index
     * @param indexOnly always empty, because foreign keys prevent an index entry without a memory
     * @param mismatched the memories whose indexed terms differ from the terms of their text
     * @param pendingVectors the number of vectors that are still being computed, which is not an inconsistency
     */
    public record Report(
            String status,
            List<String> markdownOnly,
            List<String> indexOnly,
            List<String> mismatched,
            long unindexedTurns,
            long pendingVectors,
            @Nullable String advice) {}

    private final IndexSourceRepository sources;
    private final IndexStatusReader status;

    IndexConsistencyCheck(IndexSourceRepository sources, IndexStatusReader status) {
        this.sources = sources;
        this.status = status;
    }

    public Report of(Visibility visibility) {
        Set<String> missing = new TreeSet<>();
        Set<String> mismatched = new TreeSet<>();
        List<StoredVersion> page = sources.versions(visibility, 0, PAGE);
        while (!page.isEmpty()) {
            for (StoredVersion stored : page) {
                Set<String> terms = IndexedText.terms(
                                IndexedText.ofClaim(stored.version().claim()))
                        .counts()
                        .keySet();
                if (stored.served() && !terms.equals(stored.indexedTerms())) {
                    (stored.indexedTerms() == null ? missing : mismatched).add(stored.key());
                }
            }
            page = sources.versions(
                    visibility, page.get(page.size() - 1).version().id(), PAGE);
        }
        long turns = sources.turnsWithoutEntries(visibility);
        boolean consistent = missing.isEmpty() && mismatched.isEmpty() && turns == 0;
        return new Report(
                consistent ? "ok" : "inconsistent",
                missing.stream().limit(MAX_LISTED).toList(),
                List.of(),
                mismatched.stream().limit(MAX_LISTED).toList(),
                turns,
                status.of(visibility).pending(),
                consistent ? null : "`cairn reindex --rebuild` makes the index again while search goes on.");
    }
}
