package dev.cairn.domain.memories;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.cairn.core.identity.Caller;
import dev.cairn.core.identity.SpaceAndAuthor;
import dev.cairn.core.memory.Claim;
import dev.cairn.core.memory.Completeness;
import dev.cairn.core.memory.Evidence;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.core.memory.Version;
import dev.cairn.store.memory.EvidenceRepository;
import dev.cairn.store.memory.VersionRepository;
import dev.cairn.store.space.AuthorRepository;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Builds the views of memories and their history, with quoted evidence. */
@Singleton
public class MemoryViewService {
    /** Agents see this in place of text that the admission gate refused, which may be a planted instruction. */
    public static final String WITHHELD = "[withheld from agents: a person can read it with `cairn review`]";

    private final VersionRepository versions;
    private final EvidenceRepository evidenceRepository;
    private final AuthorRepository authors;
    private final ReviewRepository reviews;

    MemoryViewService(
            VersionRepository versions,
            EvidenceRepository evidenceRepository,
            AuthorRepository authors,
            ReviewRepository reviews) {
        this.reviews = reviews;
        this.versions = versions;
        this.evidenceRepository = evidenceRepository;
        this.authors = authors;
    }

    /** One version of a memory, with the period in which it was valid and the time when it was recorded. */
    public record VersionView(
            int version,
            @JsonUnwrapped Claim claim,
            @Nullable Completeness completeness,
            Instant validFrom,

            @JsonInclude(JsonInclude.Include.ALWAYS) @Nullable
            Instant validTo,

            Instant recordedAt,
            List<Evidence> evidence) {}

    public MemoryView of(Caller caller, Memory memory) {
        return of(caller, List.of(memory)).get(0);
    }

    public List<MemoryView> of(Caller caller, Collection<Memory> memories) {
        Map<Long, List<Evidence>> evidence = evidenceRepository.evidence(
                caller.visibility(),
                memories.stream().map(memory -> memory.current().id()).toList());
        Function<Memory, SpaceAndAuthor> bylines = authors.ofMemories(caller.searching(null), memories);
        Set<MemoryId> withheld = withheldFrom(caller, memories);
        return memories.stream()
                .map(memory -> new MemoryView(
                        memory.id().value(),
                        memory.key(),
                        memory.scopeRef().scope().name(),
                        bylines.apply(memory).space(),
                        bylines.apply(memory).author(),
                        withheld.contains(memory.id()) ? Claim.of(WITHHELD) : memory.claim(),
                        memory.status(),
                        memory.latestVersion(),
                        memory.confidence(),
                        memory.current().completeness(),
                        memory.decidedByPerson(),
                        memory.current().validFrom(),
                        memory.current().validTo(),
                        memory.createdAt(),
                        memory.verifiedAt(),
                        withheld.contains(memory.id())
                                ? List.of()
                                : evidence.getOrDefault(memory.current().id(), List.of())))
                .toList();
    }

    /** Returns the memory's versions, ordered by the time from which they were valid. */
    public List<VersionView> history(Caller caller, Memory memory) {
        List<Version> history = versions.of(caller.visibility(), List.of(memory.id()));
        Map<Long, List<Evidence>> evidence = evidenceRepository.evidence(
                caller.visibility(), history.stream().map(Version::id).toList());
        boolean withheld = !withheldFrom(caller, List.of(memory)).isEmpty();
        return history.stream()
                .map(version -> new VersionView(
                        version.number(),
                        withheld ? Claim.of(WITHHELD) : version.claim(),
                        version.completeness(),
                        version.validFrom(),
                        version.validTo(),
                        version.recordedAt(),
                        withheld ? List.of() : evidence.getOrDefault(version.id(), List.of())))
                .toList();
    }

    private Set<MemoryId> withheldFrom(Caller caller, Collection<Memory> memories) {
        return caller.isPerson()
                ? Set.of()
                : reviews.refusedAmong(memories.stream().map(Memory::id).toList());
    }

    /** Returns a message that tells a caller what is still stored after they delete a memory. */
    public String deletionNote(Caller caller, Memory memory) {
        boolean cites = history(caller, memory).stream()
                .anyMatch(version -> !version.evidence().isEmpty());
        return "The memory is hidden and can be restored; its history is kept. "
                + (cites
                        ? "The passages that it cites have left search, but the archive still holds them."
                        : "It cites no turns; the archive still holds whatever was said.")
                + " To remove it for good, use memory_forget_request or `cairn forget`.";
    }
}
