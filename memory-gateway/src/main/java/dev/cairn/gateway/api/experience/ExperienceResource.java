package dev.cairn.gateway.api.experience;

import static jakarta.ws.rs.core.MediaType.APPLICATION_JSON;

import dev.cairn.core.text.Page;
import dev.cairn.domain.context.ExperienceRecallService;
import dev.cairn.domain.experience.ExperienceRequests.OutcomeRequest;
import dev.cairn.domain.experience.ExperienceRequests.RecallRequest;
import dev.cairn.domain.experience.ExperienceRequests.RecordExperience;
import dev.cairn.domain.experience.ExperienceService;
import dev.cairn.domain.experience.ExperienceView;
import dev.cairn.domain.experience.OutcomeService;
import dev.cairn.domain.tasks.ProjectNameResolver;
import dev.cairn.gateway.http.ApiRequest;
import dev.cairn.gateway.http.Idempotent;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotNull;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.media.Content;
import org.eclipse.microprofile.openapi.annotations.media.Schema;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponse;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path("/api/v1/experiences")
public class ExperienceResource {

    private final ApiRequest call;
    private final ExperienceService experienceService;
    private final ExperienceRecallService recall;
    private final OutcomeService outcomeService;
    private final ProjectNameResolver names;

    ExperienceResource(
            ApiRequest call,
            ExperienceService experienceService,
            ExperienceRecallService recall,
            OutcomeService outcomeService,
            ProjectNameResolver names) {
        this.call = call;
        this.experienceService = experienceService;
        this.recall = recall;
        this.outcomeService = outcomeService;
        this.names = names;
    }

    @POST
    @Operation(summary = "Record a method, with its evidence if there is any")
    @Idempotent
    public ExperienceView addExperience(@NotNull @Valid RecordExperience request) {
        return experienceService.add(call.caller(), call.space(request.space()), request);
    }

    @POST
    @Path("/outcomes")
    @Operation(summary = "Report how using an experience or a memory turned out")
    @Idempotent
    @APIResponse(
            responseCode = "200",
            description = "OK",
            content =
                    @Content(
                            mediaType = APPLICATION_JSON,
                            schema = @Schema(anyOf = {ExperienceView.class, OutcomeService.MemoryOutcome.class})))
    public Object reportOutcome(@NotNull @Valid OutcomeRequest request) {
        return outcomeService.record(call.caller(), call.space(request.space()), request);
    }

    @POST
    @Path("/recall")
    @Operation(summary = "The verified methods that fit a problem")
    public ExperienceRecallService.Recalled recallExperiences(@NotNull @Valid RecallRequest request) {
        return recall.recall(call.caller(), call.space(request.space()), request);
    }

    @GET
    @Operation(summary = "List experiences, verified or not, newest first")
    public Page<ExperienceView> listExperiences(@RestQuery @Nullable String project) {
        return experienceService.withReports(
                call.visibility(), project == null ? null : names.scopeOf(call.visibility(), project), call.page());
    }

    @GET
    @Path("/{id}")
    @Operation(summary = "An experience with all of its evidence")
    public ExperienceView readExperience(String id) {
        return experienceService.show(experienceService.find(call.visibility(), id));
    }

    @DELETE
    @Path("/{id}")
    @Operation(summary = "Delete an experience and its evidence for good (a person's token)")
    public void removeExperience(String id) {
        experienceService.remove(call.caller(), experienceService.find(call.visibility(), id));
    }
}
