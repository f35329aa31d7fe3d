package dev.cairn.gateway.sharing;

import dev.cairn.gateway.mcp.Arg;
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
            @Arg(Publishing.TITLE) String title,
            @Arg(Publishing.SUMMARY) String summary) {}

    record Removal(@Arg(ID) String id) {}

    private final Publishing publishing;

    PublicationTools(Publishing publishing) {
        this.publishing = publishing;
    }

    @Override
    public List<Tool<?>> tools() {
        return List.of(
                Tool.writing(
                        "memory_publish",
                        "When the user asks, share a memory or a verified experience with a team or with everyone."
                                + " Only the title and summary are shown.",
                        Publishing.PublishRequest.class,
                        publishing::publish),
                Tool.writing(
                                "memory_update_public",
                                "Reword a publication.",
                                Update.class,
                                (caller, update) ->
                                        publishing.update(caller, update.id(), update.title(), update.summary()))
                        .in(ToolSet.ALL),
                Tool.destructive(
                        "memory_unpublish",
                        "Remove a publication. Its source stays.",
                        Removal.class,
                        (caller, removal) -> publishing.unpublish(caller, removal.id())));
    }
}
