package dev.cairn.gateway.console.memories;

import dev.cairn.core.identity.Space;
import dev.cairn.core.identity.SpaceRole;
import dev.cairn.core.memory.Memory;
import dev.cairn.core.text.Page;
import dev.cairn.domain.requests.Fields;
import dev.cairn.domain.sharing.PublicationService;
import dev.cairn.gateway.console.PageCall;
import dev.cairn.gateway.console.Redirects;
import dev.cairn.gateway.console.ReportsRedactions;
import dev.cairn.gateway.console.Shortened;
import dev.cairn.gateway.security.Roles;
import io.quarkus.qute.CheckedTemplate;
import io.quarkus.qute.TemplateInstance;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.util.List;
import org.jboss.resteasy.reactive.RestForm;
import org.jboss.resteasy.reactive.RestPath;
import org.jspecify.annotations.Nullable;

/** Publishes memories to a team or to everyone, in words that the person has seen and may change. */
@Path("/memories")
@RolesAllowed(Roles.PERSON)
@ReportsRedactions
public class PublishingPage {
    private static final int TITLE_CHARS = 60;

    private final PageCall call;
    private final Redirects redirects;
    private final MemorySelection selection;
    private final PublicationService publications;

    PublishingPage(PageCall call, Redirects redirects, MemorySelection selection, PublicationService publications) {
        this.call = call;
        this.redirects = redirects;
        this.selection = selection;
        this.publications = publications;
    }

    @CheckedTemplate(basePath = "memories")
    static class Templates {
        static native TemplateInstance publish(List<Wording> wordings, List<Space> teams);

        static native TemplateInstance publications(Page<PublicationService.Listed> page);
    }

    public record Wording(MemorySelection.Picked picked, String title) {}

    @POST
    @Path("publishing")
    public TemplateInstance propose(@RestForm List<String> memory) {
        call.caller().writable(call.spaceName());
        return Templates.publish(
                selection.of(memory).stream()
                        .map(picked -> new Wording(picked, title(picked.memory())))
                        .toList(),
                call.caller().spaces().stream()
                        .filter(space -> space.role().includes(SpaceRole.WRITER))
                        .filter(space ->
                                space.id() != call.space().id() && !space.name().equals(Space.PERSONAL))
                        .toList());
    }

    @POST
    @Path("publications")
    public Response publish(@RestForm List<String> memory, @RestForm @Nullable String to) {
        return selection.apply(
                memory,
                picked -> publications.publish(
                        call.caller(),
                        picked.memory(),
                        picked.version(),
                        typed("title", picked),
                        typed("summary", picked),
                        Fields.required("to", to)),
                count -> redirects.outsideSpace("/memories/publications", "memories_did_publish", count));
    }

    @GET
    @Path("publications")
    public TemplateInstance list() {
        return Templates.publications(publications.list(call.caller(), call.paging()));
    }

    @POST
    @Path("publications/{id}/removal")
    public Response unpublish(@RestPath String id) {
        publications.unpublish(call.caller(), id);
        return redirects.outsideSpace(call.here(), "memories_unpublished");
    }

    /** The form has this field once for each memory. */
    private String typed(String field, MemorySelection.Picked picked) {
        String name = field + "-" + picked.memory().id();
        return Fields.required(name, call.value(name));
    }

    private static String title(Memory memory) {
        return memory.keyGiven()
                ? memory.key()
                : Shortened.to(TITLE_CHARS, memory.claim().content().replaceAll("\\s+", " "));
    }
}
