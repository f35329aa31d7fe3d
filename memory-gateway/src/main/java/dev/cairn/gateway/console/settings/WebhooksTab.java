package dev.cairn.gateway.console.settings;

import dev.cairn.gateway.board.WebhookDesk;
import dev.cairn.gateway.board.WebhookDesk.WebhookRequest;
import dev.cairn.gateway.board.WebhookDesk.WebhookView;
import dev.cairn.gateway.console.frame.Reply;
import dev.cairn.gateway.console.frame.Route;
import dev.cairn.gateway.console.frame.Visit;
import dev.cairn.store.task.WebhookSettings;
import jakarta.inject.Singleton;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where the space's task changes are sent. */
@Singleton
class WebhooksTab implements SettingsTab {
    private final WebhookDesk desk;
    private final WebhookSettings settings;

    WebhooksTab(WebhookDesk desk, WebhookSettings settings) {
        this.desk = desk;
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

    private Reply page(Visit visit, @Nullable WebhookView made) {
        return Reply.page(
                "settings/webhooks",
                new Listing(!settings.receivers().isEmpty(), desk.list(visit.caller(), visit.spaceName()), made));
    }

    private Reply register(Visit visit) {
        WebhookRequest request =
                new WebhookRequest(visit.form().text("url"), null, visit.form().text("project"), null);
        return page(visit, desk.register(visit.caller(), visit.spaceName(), request));
    }

    private Reply remove(Visit visit) {
        desk.remove(visit.caller(), visit.spaceName(), visit.form().required("id"));
        return visit.back().saying("settings_removed");
    }
}
