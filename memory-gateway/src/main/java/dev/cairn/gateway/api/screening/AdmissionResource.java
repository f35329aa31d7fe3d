package dev.cairn.gateway.api.screening;

import dev.cairn.core.identity.Space;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.text.Page;
import dev.cairn.domain.screening.AdmissionRuleOverrides;
import dev.cairn.domain.screening.AdmissionRulesService;
import dev.cairn.gateway.http.ApiRequest;
import dev.cairn.gateway.http.Idempotent;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotNull;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path("/api/v1/admission")
public class AdmissionResource {
    private final ApiRequest call;
    private final AdmissionRulesService admissionRulesService;

    AdmissionResource(ApiRequest call, AdmissionRulesService admissionRulesService) {
        this.call = call;
        this.admissionRulesService = admissionRulesService;
    }

    public record RulesChange(
            @Nullable String space,
            @Nullable String scope,

            @NotNull(message = "is required; {} returns to the defaults.")
            AdmissionRuleOverrides rules,

            @Nullable Integer expectedVersion) {}

    public record DryRun(
            @Nullable String space,
            @Nullable String scope,
            @Nullable AdmissionRuleOverrides rules,
            @Nullable List<@Nullable String> samples,
            @Nullable Double confidence) {}

    @GET
    @Operation(summary = "The admission rules of a space, or of one project in it, with their versions")
    public AdmissionRulesService.Rules readAdmissionRules(@RestQuery @Nullable String scope) {
        return admissionRulesService.read(call.caller().readable(call.space(null)), Scope.orGlobal(scope));
    }

    @PUT
    @Operation(summary = "State the rules of a space, or a project's overrides, as a new version")
    @Idempotent
    public AdmissionRulesService.Rules changeAdmissionRules(@NotNull @Valid RulesChange change) {

        return admissionRulesService.change(
                call.caller(),
                call.space(change.space()),
                Scope.orGlobal(change.scope()),
                change.rules(),
                change.expectedVersion());
    }

    @POST
    @Path("/dry-run")
    @Operation(summary = "See what the gate makes of sample texts; nothing is stored")
    public Page<AdmissionRulesService.Trial> tryAdmissionRules(@NotNull @Valid DryRun run) {
        Space space = call.caller().readable(call.space(run.space()));
        return new Page<>(
                admissionRulesService.dryRun(
                        space, Scope.orGlobal(run.scope()), run.rules(), run.samples(), run.confidence()),
                null);
    }
}
