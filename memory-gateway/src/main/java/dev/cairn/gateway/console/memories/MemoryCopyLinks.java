package dev.cairn.gateway.console.memories;

import dev.cairn.core.memory.MemoryId;
import dev.cairn.domain.sharing.MemoryCopyService;
import dev.cairn.domain.sharing.PublicationService;
import dev.cairn.gateway.console.PageCall;
import dev.cairn.gateway.console.Redirects;
import jakarta.inject.Named;
import jakarta.inject.Singleton;
import jakarta.ws.rs.core.Response;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Lists a memory's published and shared copies, for templates as {@code cdi:copies}, and prompts to update outdated
 * ones.
 */
@Singleton
@Named("copies")
public class MemoryCopyLinks {
    private final PageCall call;
    private final Redirects redirects;
    private final PublicationService publications;
    private final MemoryCopyService copies;

    MemoryCopyLinks(PageCall call, Redirects redirects, PublicationService publications, MemoryCopyService copies) {
        this.call = call;
        this.redirects = redirects;
        this.publications = publications;
        this.copies = copies;
    }

    public MemoryCopyService.Copies of(long id) {
        return copies.of(call.caller(), new MemoryId(id));
    }

    /**
     * Redirects to the publications that the change has made outdated, if any, and otherwise back to the form. A
     * memory's own page lists them already.
     */
    public Response back(List<MemoryId> changed, String notice, long... numbers) {
        String behind = publications.ofSources(call.caller(), changed).stream()
                .filter(PublicationService.Listed::removable)
                .flatMap(publication -> Stream.ofNullable(publication.changedSource()))
                .map(source -> "source=" + source.id())
                .collect(Collectors.joining("&"));
        return behind.isEmpty() || call.here().matches("/memories/\\d+\\?.*")
                ? redirects.back(notice, numbers)
                : redirects.to("/memories/publications?" + behind, notice, numbers);
    }
}
