package dev.cairn.gateway.api.erasure;

import static jakarta.ws.rs.core.MediaType.APPLICATION_JSON;

import dev.cairn.core.identity.Caller;
import dev.cairn.core.text.Page;
import dev.cairn.domain.erasure.ErasureReceiptService;
import dev.cairn.domain.erasure.ErasureRequest;
import dev.cairn.domain.erasure.ErasureService;
import dev.cairn.domain.erasure.ForgetRequestService;
import dev.cairn.domain.jobs.JobService;
import dev.cairn.domain.jobs.JobView;
import dev.cairn.gateway.http.ApiRequest;
import dev.cairn.gateway.http.Idempotent;
import dev.cairn.gateway.security.Roles;
import dev.cairn.store.jobs.Job;
import io.smallrye.common.annotation.Blocking;
import io.smallrye.mutiny.Uni;
import jakarta.annotation.security.RolesAllowed;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotNull;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import jakarta.ws.rs.Produces;
import jakarta.ws.rs.core.Response;
import java.util.List;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.eclipse.microprofile.openapi.annotations.responses.APIResponseSchema;
import org.jboss.resteasy.reactive.RestQuery;

@Blocking
@Path("/api/v1")
public class ErasureResource {
    private final ApiRequest call;
    private final ErasureService erasureService;
    private final ErasureReceiptService receiptViews;
    private final ForgetRequestService requests;
    private final JobService jobs;

    ErasureResource(
            ApiRequest call,
            ErasureService erasureService,
            ErasureReceiptService receiptViews,
            ForgetRequestService requests,
            JobService jobs) {
        this.call = call;
        this.erasureService = erasureService;
        this.receiptViews = receiptViews;
        this.requests = requests;
        this.jobs = jobs;
    }

    @POST
    @Path("/erasures")
    @Operation(summary = "Erase phrases, memories, sessions, what a description means or a whole scope, for good (job)")
    @Produces(APPLICATION_JSON)
    @APIResponseSchema(value = JobView.class, responseCode = "202")
    public Uni<Response> erase(@NotNull @Valid ErasureRequest sent, @RestQuery("ask_if_wide") boolean askIfWide) {
        ErasureRequest request = new ErasureRequest(
                sent.scope(),
                call.space(sent.space()),
                sent.phrases(),
                sent.memoryIds(),
                sent.sessionIds(),
                sent.source(),
                sent.candidateIds(),
                sent.description(),
                sent.dryRun(),
                sent.everything());

        return withReceipt(
                call.accept(request, () -> erasureService.accept(call.caller(), request, List.of(), askIfWide)));
    }

    @POST
    @Path("/erasures/{id}/confirmation")
    @Operation(summary = "Erase what a preview showed, and nothing that arrived later (job)")
    @Produces(APPLICATION_JSON)
    @APIResponseSchema(value = JobView.class, responseCode = "202")
    public Uni<Response> confirmErasure(String id) {

        return withReceipt(call.accept(null, () -> erasureService.confirm(call.caller(), id, List.of())));
    }

    @GET
    @Path("/erasures/{id}")
    @Operation(summary = "An erasure's job, with the words of its matches and candidates")
    public JobView readErasure(String id) {
        return receiptViews.view(call.caller(), jobs.find(call.caller(), id));
    }

    @GET
    @Path("/forget-requests")
    @Operation(summary = "The requests to forget that wait for a person, with what each would erase")
    public Page<ForgetRequestService.ForgetRequestView> listForgetRequests() {
        return new Page<>(requests.list(call.caller(), call.space(null)), null);
    }

    @POST
    @Path("/forget-requests/{id}/confirmation")
    @Operation(summary = "Erase what a request to forget hides (job)")
    @Idempotent
    public Job confirmForgetRequest(String id) {
        return requests.confirm(call.caller(), id);
    }

    @DELETE
    @Path("/forget-requests/{id}")
    @Operation(summary = "Decline a request to forget, and show again what it hid")
    @Idempotent
    public void declineForgetRequest(String id) {
        requests.decline(call.caller(), id);
    }

    @POST
    @Path("/compactions")
    @Operation(summary = "Clear erased bytes out of PostgreSQL's files (job, admin)")
    @RolesAllowed(Roles.ADMIN)
    @Idempotent
    public Job compactDatabase() {
        return erasureService.compact(call.caller());
    }

    private Uni<Response> withReceipt(Job accepted) {
        Caller caller = call.caller();
        return call.await(accepted, job -> receiptViews.view(caller, job));
    }
}
