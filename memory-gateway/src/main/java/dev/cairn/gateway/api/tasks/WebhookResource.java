package dev.cairn.gateway.api.tasks;

import dev.cairn.core.text.Page;
import dev.cairn.domain.tasks.WebhookService;
import dev.cairn.domain.tasks.WebhookService.WebhookRequest;
import dev.cairn.domain.tasks.WebhookService.WebhookView;
import dev.cairn.gateway.http.ApiRequest;
import dev.cairn.gateway.http.Idempotent;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotNull;
import jakarta.ws.rs.DELETE;
import jakarta.ws.rs.GET;
import jakarta.ws.rs.POST;
import jakarta.ws.rs.Path;
import org.eclipse.microprofile.openapi.annotations.Operation;
import org.jboss.resteasy.reactive.ResponseStatus;

@Path("/api/v1/webhooks")
public class WebhookResource {
    private final ApiRequest call;
    private final WebhookService webhookService;

    WebhookResource(ApiRequest call, WebhookService webhookService) {
        this.call = call;
        this.webhookService = webhookService;
    }

    @POST
    @ResponseStatus(201)
    @Operation(summary = "Have a space's task changes sent to a host on the allow-list (admin)")
    @Idempotent
    public WebhookView registerWebhook(@NotNull @Valid WebhookRequest request) {
        return webhookService.register(call.caller(), call.space(request.space()), request);
    }

    @GET
    @Operation(summary = "List the webhooks of your spaces (admin)")
    public Page<WebhookView> listWebhooks() {
        return new Page<>(webhookService.list(call.caller(), call.space(null)), null);
    }

    @DELETE
    @Path("/{id}")
    @Operation(summary = "Remove a webhook; what is queued for it is dropped (admin)")
    public void removeWebhook(String id) {
        webhookService.remove(call.caller(), call.space(null), id);
    }
}
