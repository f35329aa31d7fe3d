package dev.cairn.gateway.experience;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.experience.Experience;
import dev.cairn.core.text.Page;
import dev.cairn.gateway.experience.ExperienceRequests.OutcomeRequest;
import dev.cairn.gateway.experience.ExperienceRequests.RecallRequest;
import dev.cairn.gateway.experience.ExperienceRequests.Recording;
import dev.cairn.gateway.http.Fields;
import dev.cairn.gateway.http.RestCall;
import dev.cairn.gateway.search.ProjectNames;
import dev.cairn.store.experience.Experiences;
import dev.cairn.store.experience.Reports;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponseSchema;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path("/api/v1/experiences")
public class ExperienceResource {

    private final RestCall call;
    private final Casebook casebook;
    private final ExperienceRecall recall;
    private final Outcomes outcomes;
    private final ProjectNames names;
    private final Experiences experiences;
    private final Reports reports;

    ExperienceResource(
            RestCall call,
            Casebook casebook,
            ExperienceRecall recall,
            Outcomes outcomes,
            ProjectNames names,
            Experiences experiences,
            Reports reports) {
        this.call = call;
        this.casebook = casebook;
        this.recall = recall;
        this.outcomes = outcomes;
        this.names = names;
        this.experiences = experiences;
        this.reports = reports;
    }

    @POST
    @Operation(summary = "Record a method, with its evidence if there is any")
    @APIResponseSchema(CaseView.class)
    public JsonNode add(@Nullable Recording body) {
        Recording request = RestCall.body(body);
        return call.once(request, () -> casebook.add(call.caller(), call.space(request.space()), request));
    }

    @POST
    @Path("/outcomes")
    @Operation(summary = "Report how using an experience or a memory turned out")
    @APIResponseSchema(CaseView.class)
    public JsonNode report(@Nullable OutcomeRequest body) {
        OutcomeRequest request = RestCall.body(body);
        return call.once(request, () -> outcomes.take(call.caller(), call.space(request.space()), request));
    }

    @POST
    @Path("/recall")
    @Operation(summary = "The verified methods that fit a problem")
    public ExperienceRecall.Recalled recall(@Nullable RecallRequest body) {
        RecallRequest request = RestCall.body(body);
        return recall.recall(call.caller(), call.space(request.space()), request);
    }

    @GET
    @Operation(summary = "List experiences, verified or not, newest first")
    public Page<CaseView> list(@RestQuery @Nullable String project) {
        return experiences
                .list(
                        call.visibility(),
                        project == null ? null : names.scopeOf(call.visibility(), project),
                        call.page())
                .map(page -> page.stream().map(this::view).toList());
    }

    @GET
    @Path("/{id}")
    @Operation(summary = "An experience with all of its evidence")
    public CaseView read(String id) {
        return view(named(id));
    }

    @DELETE
    @Path("/{id}")
    @Operation(summary = "Delete an experience and its evidence for good (a person's token)")
    public void remove(String id) {
        casebook.remove(call.caller(), named(id));
    }

    private Experience named(String id) {
        return experiences
                .find(call.visibility(), Fields.id("experience", id))
                .orElseThrow(() -> Fields.notFound("experience"));
    }

    private CaseView view(Experience experience) {
        return CaseView.of(experience, reports.of(experience), Integer.MAX_VALUE);
    }
}
