package dev.cairn.domain.memories;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.cairn.core.memory.Claim;
import dev.cairn.core.memory.Completeness;
import dev.cairn.core.memory.Evidence;
import dev.cairn.core.memory.MemoryStatus;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A memory as the API shows it, with the text that is valid now and the latest version number. */
public record MemoryView(
        long id,
        String key,
        String scope,
        String space,
        @Nullable String author,
        @JsonUnwrapped Claim claim,
        MemoryStatus status,
        int version,
        double confidence,
        @Nullable Completeness completeness,
        boolean decidedByPerson,
        Instant validFrom,
        @Nullable Instant validTo,
        Instant createdAt,
        Instant verifiedAt,
        List<Evidence> evidence) {}
