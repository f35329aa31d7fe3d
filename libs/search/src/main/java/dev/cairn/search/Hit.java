package dev.cairn.search;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.cairn.core.archive.Role;
import dev.cairn.core.identity.SpaceAndAuthor;
import dev.cairn.core.memory.Completeness;
import dev.cairn.core.memory.Evidence;
import dev.cairn.core.memory.Kind;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.core.memory.Origin;
import dev.cairn.core.memory.Tier;
import dev.cairn.core.scope.Scope;
import dev.cairn.store.index.EvidenceLinkRepository.Superseded;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One search result: a passage of a turn, or a memory. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME, property = "type")
@JsonSubTypes({
    @JsonSubTypes.Type(value = Hit.OfTurn.class, name = "turn"),
    @JsonSubTypes.Type(value = Hit.OfMemory.class, name = "memory")
})
public sealed interface Hit {
    String text();

    double score();

    Scope scope();

    String space();

    /** Who wrote the memory's version or sent the turn; null if Cairn did, or a user who has been deleted. */
    @Nullable
    String author();

    default SpaceAndAuthor byline() {
        return new SpaceAndAuthor(space(), author());
    }

    /**
     * Explains how a hit's score came about.
     *
     * @param bm25 the keyword score, or null if keyword search did not find the hit
     * @param cosine the vector similarity, or null if vector search did not find the hit
     * @param signals the amount that each ranking signal added
     */
    record Explanation(
            @Nullable Double bm25, @Nullable Double cosine, boolean exactIdentifier, Map<String, Double> signals) {}

    /**
     * A passage of a turn.
     *
     * @param text the passage, exactly as it appears in the turn from character offset {@code start}
     * @param archiveId Cairn's own id for the session, whereas {@code sessionId} is the sender's
     * @param turnId the id that the sender gave the turn
     * @param line the turn's line number, which is its position in the session
     */
    record OfTurn(
            String text,
            String sessionId,
            String source,
            long archiveId,
            @Nullable String turnId,
            int line,
            int start,
            Role role,
            @Nullable String speaker,
            Instant at,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) Map<String, Object> metadata,
            Scope scope,
            String space,
            @Nullable String author,
            double score,

            @Nullable @JsonInclude(JsonInclude.Include.NON_EMPTY)
            List<Superseded> superseded,

            @Nullable Explanation explanation)
            implements Hit {
        public boolean overlaps(Evidence quote) {
            return quote.line() == line
                    && quote.sessionId().equals(sessionId)
                    && quote.source().equals(source)
                    && quote.start() < start + text.length()
                    && quote.end() > start;
        }
    }

    /**
     * A memory, in the version that was valid at the time asked about.
     *
     * @param text the memory's content, or its best-matching part if the whole does not fit the search's size limit
     * @param truncated whether {@code text} is only a part
     */
    record OfMemory(
            String text,
            boolean truncated,
            MemoryId memoryId,
            String key,
            int version,
            @Nullable String detail,
            Kind kind,
            Tier tier,
            int importance,
            double confidence,
            List<String> tags,
            @JsonInclude(JsonInclude.Include.NON_EMPTY) Map<String, Object> metadata,
            Origin origin,
            @Nullable Completeness completeness,
            Instant validFrom,
            @Nullable Instant validTo,
            @Nullable Instant expiresAt,
            Instant createdAt,
            Instant verifiedAt,
            List<Evidence> evidence,
            Scope scope,
            String space,
            @Nullable String author,
            double score,
            List<Leg> foundBy,
            @Nullable Explanation explanation)
            implements Hit {
        /** Whether any of the quotes that this memory has as its evidence overlaps the passage. */
        public boolean cites(OfTurn turn) {
            return space.equals(turn.space()) && evidence.stream().anyMatch(quote -> turn.overlaps(quote));
        }
    }
}
