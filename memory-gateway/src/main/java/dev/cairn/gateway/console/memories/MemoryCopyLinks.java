package dev.cairn.gateway.console.memories;

import dev.cairn.core.memory.MemoryId;
import dev.cairn.domain.sharing.MemoryCopyLookupService;
import dev.cairn.domain.sharing.PublicationService;
import dev.cairn.gateway.console.ConsoleRequest;
import dev.cairn.gateway.console.Redirects;
import jakarta.inject.Named;
import jakarta.inject.Singleton;
import jakarta.ws.rs.core.Response;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Gives templates, as {@code cdi:copies}, the copies of a memory that were published or shared to other spaces. After a
 * memory changes, it also sends the user to the publications that are now out of date.
 */
@Singleton
@Named("copies")
public class MemoryCopyLinks {
    private final ConsoleRequest call;
    private final Redirects redirects;
    private final PublicationService publications;
    private final MemoryCopyLookupService copies;

    MemoryCopyLinks(
            ConsoleRequest call, Redirects redirects, PublicationService publications, MemoryCopyLookupService copies) {
        this.call = call;
        this.redirects = redirects;
        this.publications = publications;
        this.copies = copies;
    }

    public MemoryCopyLookupService.Copies of(long id) {
        return copies.of(call.caller(), new MemoryId(id));
    }

    /**
     * Redirects after these memories were changed. If that outdated any publications that the user may edit, it goes to
     * the list of those. Otherwise it goes back to the form's page. It also goes back if that is a memory's own page,
     * which already lists the publications.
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
