package dev.cairn.gateway.console.memories;

import dev.cairn.core.identity.Space;
import dev.cairn.core.identity.SpaceRole;
import dev.cairn.core.memory.MemoryId;
import dev.cairn.core.text.Page;
import dev.cairn.domain.requests.FieldChecks;
import dev.cairn.domain.sharing.PublicationService;
import dev.cairn.gateway.console.ConsolePage;
import dev.cairn.gateway.security.Roles;
import io.quarkus.qute.CheckedTemplate;
import io.quarkus.qute.TemplateInstance;
import jakarta.annotation.security.RolesAllowed;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotBlank;
import jakarta.ws.rs.BeanParam;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.core.Response;
import java.util.List;
import java.util.Objects;
import org.jboss.resteasy.reactive.RestForm;
import org.jboss.resteasy.reactive.RestPath;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** Publishes memories to a team or to everyone, in words that the person has seen and may change. */
@Path("/memories")
@RolesAllowed(Roles.PERSON)
public class PublishingPage extends ConsolePage {

    private final MemorySelection selection;
    private final PublicationService publications;

    PublishingPage(MemorySelection selection, PublicationService publications) {
        this.selection = selection;
        this.publications = publications;
    }

    @CheckedTemplate(basePath = "memories")
    static class Templates {
        static native TemplateInstance publish(List<MemorySelection.Picked> selected, List<Space> teams);

        static native TemplateInstance publications(Page<PublicationService.Listed> page);
    }

    public record PublishForm(
            @RestForm List<String> memory,
            @RestForm @NotBlank String to) {}

    public record Rewording(
            @RestForm @Nullable String title,
            @RestForm @NotBlank String summary) {}

    @POST
    @Path("publishing")
    public TemplateInstance propose(@RestForm List<String> memory) {
        call.caller().writable(call.spaceName());
        return Templates.publish(
                selection.of(memory),
                call.caller().spaces().stream()
                        .filter(space -> space.role().includes(SpaceRole.WRITER))
                        .filter(space ->
                                space.id() != call.space().id() && !space.name().equals(Space.PERSONAL))
                        .toList());
    }

    @POST
    @Path("publications")
    public Response publish(@Valid @BeanParam PublishForm form) {
        return selection.apply(
                form.memory(),
                picked -> publications.publish(
                        call.caller(),
                        picked.memory(),
                        picked.version(),
                        typed("title", picked),
                        typed("summary", picked),
                        form.to()),
                count -> redirects.outsideSpace("/memories/publications", "memories_did_publish", count));
    }

    /** Lists all publications, or only those made from the memories in {@code source}. */
    @GET
    @Path("publications")
    public TemplateInstance list(@RestQuery List<String> source) {
        List<MemoryId> sources = source.stream()
                .map(id -> new MemoryId(FieldChecks.id("memory", id)))
                .toList();
        return Templates.publications(
                sources.isEmpty()
                        ? publications.list(call.caller(), call.paging())
                        : new Page<>(publications.ofSources(call.caller(), sources), null));
    }

    @POST
    @Path("publications/{id}/edit")
    public Response reword(@RestPath String id, @Valid @BeanParam Rewording form) {
        publications.reword(call.caller(), id, Objects.requireNonNullElse(form.title(), ""), form.summary());
        return redirects.outsideSpace(call.here(), "memories_republished");
    }

    @POST
    @Path("publications/{id}/removal")
    public Response unpublish(@RestPath String id) {
        publications.unpublish(call.caller(), id);
        return redirects.outsideSpace(call.here(), "memories_unpublished");
    }

    /** Reads a field that the form repeats for each memory, with the memory's id in its name. */
    private String typed(String field, MemorySelection.Picked picked) {
        return Objects.requireNonNullElse(
                call.value(field + "-" + picked.memory().id()), "");
    }
}
