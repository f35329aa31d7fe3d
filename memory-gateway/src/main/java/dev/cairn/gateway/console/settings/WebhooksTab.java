package dev.cairn.gateway.console.settings;

import dev.cairn.domain.tasks.WebhookService;
import dev.cairn.domain.tasks.WebhookService.WebhookRequest;
import dev.cairn.domain.tasks.WebhookService.WebhookView;
import dev.cairn.domain.tasks.WebhookSettings;
import dev.cairn.gateway.console.frame.PageCall;
import dev.cairn.gateway.console.frame.PageReply;
import dev.cairn.gateway.console.frame.Route;
import jakarta.inject.Singleton;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where the space's task changes are sent. */
@Singleton
class WebhooksTab implements SettingsTab {
    private final WebhookService webhookService;
    private final WebhookSettings settings;

    WebhooksTab(WebhookService webhookService, WebhookSettings settings) {
        this.webhookService = webhookService;
        this.settings = settings;
    }

    /** {@code made} has the secret of a webhook that was just made, which is shown this once. */
    record Listing(
            boolean on,
            List<WebhookView> webhooks,
            @Nullable WebhookView made) {}

    @Override
    public List<Route> routes() {
        return List.of(
                Route.get("/settings/webhooks", visit -> page(visit, null)),
                Route.post("/settings/webhooks", this::register),
                Route.post("/settings/webhooks/:id/removal", this::remove));
    }

    private PageReply page(PageCall visit, @Nullable WebhookView made) {
        return PageReply.page(
                "settings/webhooks",
                new Listing(
                        !settings.receivers().isEmpty(), webhookService.list(visit.caller(), visit.spaceName()), made));
    }

    private PageReply register(PageCall visit) {
        WebhookRequest request =
                new WebhookRequest(visit.form().text("url"), null, visit.form().text("project"), null);
        return page(visit, webhookService.register(visit.caller(), visit.spaceName(), request));
    }

    private PageReply remove(PageCall visit) {
        webhookService.remove(visit.caller(), visit.spaceName(), visit.form().required("id"));
        return visit.back().saying("settings_removed");
    }
}
