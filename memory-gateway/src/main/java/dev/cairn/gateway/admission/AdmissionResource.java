package dev.cairn.gateway.admission;

import com.fasterxml.jackson.databind.JsonNode;
import dev.cairn.core.error.CairnException;
import dev.cairn.core.gate.RuleOverrides;
import dev.cairn.core.identity.Space;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.text.Page;
import dev.cairn.gateway.http.RestCall;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.PUT;
import jakarta.ws.rs.Path;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponseSchema;
import org.jboss.resteasy.reactive.RestQuery;
import org.jspecify.annotations.Nullable;

@Path("/api/v1/admission")
public class AdmissionResource {
    private final RestCall call;
    private final AdmissionDesk desk;

    AdmissionResource(RestCall call, AdmissionDesk desk) {
        this.call = call;
        this.desk = desk;
    }

    public record RulesChange(
            @Nullable String space,
            @Nullable String scope,
            @Nullable RuleOverrides rules,
            @Nullable Integer expectedVersion) {}

    public record DryRun(
            @Nullable String space,
            @Nullable String scope,
            @Nullable RuleOverrides rules,
            @Nullable List<@Nullable String> samples,
            @Nullable Double confidence) {}

    @GET
    @Operation(summary = "The admission rules of a space, or of one project in it, with their versions")
    public AdmissionDesk.Rules read(@RestQuery @Nullable String scope) {
        return desk.read(call.caller().readable(call.space(null)), Scope.orGlobal(scope));
    }

    @PUT
    @Operation(summary = "State the rules of a space, or a project's overrides, as a new version")
    @APIResponseSchema(AdmissionDesk.Rules.class)
    public JsonNode change(@Nullable RulesChange body) {
        RulesChange change = RestCall.body(body);
        RuleOverrides rules = change.rules();
        if (rules == null) {
            throw CairnException.invalid("missing_field", "rules is required; {} returns to the defaults.");
        }
        return call.once(
                change,
                () -> desk.change(
                        call.caller(),
                        call.space(change.space()),
                        Scope.orGlobal(change.scope()),
                        rules,
                        change.expectedVersion()));
    }

    @POST
    @Path("/dry-run")
    @Operation(summary = "See what the gate makes of sample texts; nothing is stored")
    public Page<AdmissionDesk.Trial> dryRun(@Nullable DryRun body) {
        DryRun run = RestCall.body(body);
        Space space = call.caller().readable(call.space(run.space()));
        return new Page<>(
                desk.dryRun(space, Scope.orGlobal(run.scope()), run.rules(), run.samples(), run.confidence()), null);
    }
}
