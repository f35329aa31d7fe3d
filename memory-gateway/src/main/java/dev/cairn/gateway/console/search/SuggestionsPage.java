package dev.cairn.gateway.console.search;

import dev.cairn.core.memory.Memory;
import dev.cairn.core.memory.MemoryStatus;
import dev.cairn.core.text.PageRequest;
import dev.cairn.domain.memories.MemoryListService;
import dev.cairn.domain.tasks.ProjectListService;
import dev.cairn.gateway.console.ConsolePage;
import dev.cairn.gateway.security.Roles;
import dev.cairn.store.memory.MemoryListRepository;
import io.quarkus.qute.CheckedTemplate;
import io.quarkus.qute.TemplateInstance;
import jakarta.annotation.security.RolesAllowed;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.Path;
import java.util.List;
import java.util.Locale;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

/** Suggests projects and memories that contain the text typed into the command palette. */
@Path("/search/suggestions")
@RolesAllowed(Roles.PERSON)
public class SuggestionsPage extends ConsolePage {
    private static final int MOST = 6;

    private final ProjectListService projects;
    private final MemoryListService memories;

    SuggestionsPage(ProjectListService projects, MemoryListService memories) {
        this.projects = projects;
        this.memories = memories;
    }

    @CheckedTemplate(basePath = "search")
    static class Templates {
        static native TemplateInstance suggestions(
                List<ProjectListService.ProjectEntry> projects, List<Memory> memories);
    }

    @GET
    public TemplateInstance show(@RestQuery @Nullable String q) {
        if (q == null) {
            return Templates.suggestions(List.of(), List.of());
        }
        String typed = q.strip().toLowerCase(Locale.ROOT);
        return Templates.suggestions(
                projects.all(call.visibility()).stream()
                        .filter(project ->
                                project.name().toLowerCase(Locale.ROOT).contains(typed))
                        .limit(MOST)
                        .toList(),
                memories.page(
                                call.space(),
                                new MemoryListRepository.Filter(null, MemoryStatus.ACTIVE, null, false, false, q),
                                new PageRequest(null, MOST))
                        .items());
    }
}
