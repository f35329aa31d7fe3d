package dev.cairn.domain.sharing;

import dev.cairn.core.identity.Caller;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.store.memory.PublicationRepository;
import dev.cairn.store.memory.SharedCopyRepository;
import jakarta.inject.Singleton;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reports where a memory has been published or shared, and who added a copy to its space. */
@Singleton
public class MemoryCopyLookupService {
    private final PublicationService publicationService;
    private final PublicationRepository publications;
    private final SharedCopyRepository copies;

    MemoryCopyLookupService(
            PublicationService publicationService, PublicationRepository publications, SharedCopyRepository copies) {
        this.publicationService = publicationService;
        this.publications = publications;
        this.copies = copies;
    }

    /**
     * The publications and shared copies of a memory that the caller can see.
     *
     * @param provenance present if the memory is itself a copy
     * @param changeable false for a publication that only others may change
     */
    public record Copies(
            List<PublicationService.Listed> published,
            List<SharedCopyRepository.InUse> shared,
            SharedCopyRepository.@Nullable Provenance provenance,
            boolean changeable) {}

    public Copies of(Caller caller, MemoryId id) {
        return new Copies(
                publicationService.ofSources(caller, List.of(id)),
                copies.inUse(caller.visibility(), id),
                copies.provenance(caller.searching(null), id).orElse(null),
                !publications.isClosedTo(id, caller.userId()));
    }
}
