package dev.cairn.client.langchain4j;

import dev.cairn.client.CairnClient;
import dev.cairn.client.ScopedMemory;
import dev.langchain4j.rag.content.Content;
import dev.langchain4j.rag.content.retriever.ContentRetriever;
import dev.langchain4j.rag.query.Query;
import java.util.List;
import java.util.function.Function;

/** Gives a LangChain4j AI service the memories that are relevant to the user's message, as one tagged block of text. */
public final class CairnRetriever implements ContentRetriever {
    private final Function<Query, ScopedMemory> memories;
    private final boolean recording;

    public CairnRetriever(ScopedMemory memory) {
        this(query -> memory, false);
    }

    /** Creates a retriever for a service that many end users share. Each call's {@code @MemoryId} is the user's id. */
    public CairnRetriever(CairnClient cairn) {
        this(
                query -> MemoryIds.user(
                        cairn,
                        query.metadata() == null ? null : query.metadata().chatMemoryId()),
                false);
    }

    private CairnRetriever(Function<Query, ScopedMemory> memories, boolean recording) {
        this.memories = memories;
        this.recording = recording;
    }

    /**
     * Returns a retriever that also archives each message, so that it can be recalled even if the model saves nothing.
     */
    public CairnRetriever recording() {
        return new CairnRetriever(memories, true);
    }

    @Override
    public List<Content> retrieve(Query query) {
        ScopedMemory memory = memories.apply(query);
        String block = memory.context(query.text());
        if (recording) {
            memory.record(query.text(), null, null);
        }
        return block.isBlank() ? List.of() : List.of(Content.from(block));
    }
}
