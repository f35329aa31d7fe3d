package dev.cairn.gateway.evolvmem;

import dev.cairn.domain.requests.Arg;
import dev.cairn.domain.sharing.PublicationService;
import dev.cairn.gateway.mcp.Tool;
import dev.cairn.gateway.mcp.ToolProvider;
import dev.cairn.gateway.mcp.ToolSet;
import jakarta.inject.Singleton;
import java.util.List;

@Singleton
class PublicationTools implements ToolProvider {
    static final String ID = "The publication's id or ref.";

    record Update(
            @Arg(ID) String id,
            @Arg(PublicationService.TITLE) String title,
            @Arg(PublicationService.SUMMARY) String summary) {}

    record Removal(@Arg(ID) String id) {}

    private final PublicationService publicationService;

    PublicationTools(PublicationService publicationService) {
        this.publicationService = publicationService;
    }

    @Override
    public List<Tool<?>> tools() {
        return List.of(
                Tool.writing(
                        "memory_publish",
                        "When the user asks, share a memory or a verified experience with a team or with everyone."
                                + " Only the title and summary are shown.",
                        PublicationService.PublishRequest.class,
                        publicationService::publish),
                Tool.writing(
                                "memory_update_public",
                                "Reword a publication.",
                                Update.class,
                                (caller, update) -> publicationService.update(
                                        caller, update.id(), update.title(), update.summary()))
                        .in(ToolSet.ALL),
                Tool.destructive(
                        "memory_unpublish",
                        "Remove a publication. Its source stays.",
                        Removal.class,
                        (caller, removal) -> publicationService.unpublish(caller, removal.id())));
    }
}
