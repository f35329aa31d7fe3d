package dev.cairn.search.index;

import dev.cairn.core.memory.Claim;
import dev.cairn.core.memory.Version;
import dev.cairn.core.scope.ScopeRef;
import dev.cairn.store.index.IndexEntryRepository;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Adds a memory's version to the search index. Status and validity are read at search time, so changing them needs no
 * indexing.
 */
@Singleton
public class MemoryIndexer {
    private final IndexEntryRepository entries;
    private final ActiveEmbedder embedder;

    MemoryIndexer(IndexEntryRepository entries, ActiveEmbedder embedder) {
        this.entries = entries;
        this.embedder = embedder;
    }

    /**
     * Embeds a memory's content, or returns empty if there is no embedder. Call it outside a transaction, because the
     * first call in a process loads the model.
     */
    public Optional<Embedding> embed(Claim claim) {
        return embedder.embed(List.of(claim.content())).stream().findFirst();
    }

    /** Embeds the contents of several memories in one call of the model, and maps each content to its embedding. */
    public Map<String, Embedding> embed(List<Claim> claims) {
        List<String> texts = claims.stream().map(Claim::content).distinct().toList();
        List<Embedding> embeddings = texts.isEmpty() ? List.of() : embedder.embed(texts);
        return IntStream.range(0, embeddings.size()).boxed().collect(Collectors.toMap(texts::get, embeddings::get));
    }

    /**
     * Indexes the version, in the caller's transaction. If no embedding is given, {@link VectorBackfill} computes one
     * within seconds.
     */
    public void index(ScopeRef scopeRef, Version version, Optional<Embedding> embedding) {
        long entry =
                entries.replaceVersion(scopeRef, version.id(), IndexedText.terms(IndexedText.ofClaim(version.claim())));
        embedder.store(List.of(entry), embedding.stream().toList());
    }
}
