package dev.cairn.gateway.console.settings;

import dev.cairn.domain.tasks.WebhookService;
import dev.cairn.domain.tasks.WebhookSettings;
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
import java.util.Map;
import org.jboss.resteasy.reactive.RestForm;
import org.jboss.resteasy.reactive.RestPath;
import org.jspecify.annotations.Nullable;

/** Lists, adds and removes the webhooks that receive the space's task changes. */
@Path("/settings/webhooks")
@RolesAllowed(Roles.PERSON)
public class WebhooksPage extends ConsolePage {
    private final WebhookService webhooks;
    private final WebhookSettings settings;

    WebhooksPage(WebhookService webhooks, WebhookSettings settings) {
        this.webhooks = webhooks;
        this.settings = settings;
    }

    @CheckedTemplate(basePath = "settings")
    static class Templates {
        /** {@code made} has the secret of a webhook that was just made, which is shown this once. */
        static native TemplateInstance webhooks(
                boolean on,
                List<WebhookService.WebhookView> webhooks,
                Map<Long, List<WebhookService.FailedDelivery>> failures,
                WebhookService.@Nullable WebhookView made);
    }

    public record WebhookForm(
            @RestForm @NotBlank String url,
            @RestForm @Nullable String project) {}

    @GET
    public TemplateInstance show() {
        return page(null);
    }

    @POST
    public TemplateInstance register(@Valid @BeanParam WebhookForm form) {
        var request = new WebhookService.WebhookRequest(form.url(), null, form.project(), null);
        return page(webhooks.register(call.caller(), call.spaceName(), request));
    }

    @POST
    @Path("{id}/removal")
    public Response remove(@RestPath String id) {
        webhooks.remove(call.caller(), call.spaceName(), id);
        return redirects.back("settings_removed");
    }

    private TemplateInstance page(WebhookService.@Nullable WebhookView made) {
        return Templates.webhooks(
                !settings.allowedHosts().isEmpty(),
                webhooks.list(call.caller(), call.spaceName()),
                webhooks.failures(call.caller(), call.spaceName()),
                made);
    }
}
