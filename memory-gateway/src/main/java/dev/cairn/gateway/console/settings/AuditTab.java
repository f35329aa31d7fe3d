package dev.cairn.gateway.console.settings;

import dev.cairn.core.identity.Space;
import dev.cairn.core.text.Page;
import dev.cairn.gateway.console.frame.PageCall;
import dev.cairn.gateway.console.frame.PageReply;
import dev.cairn.gateway.console.frame.Route;
import dev.cairn.store.audit.AuditLog;
import jakarta.inject.Singleton;
import java.util.List;

/** Who did what. Beside the personal space stand the server's own entries, which belong to none. */
@Singleton
class AuditTab implements SettingsTab {
    private final AuditLog audit;

    AuditTab(AuditLog audit) {
        this.audit = audit;
    }

    record Listing(Page<AuditLog.Entry> page) {}

    @Override
    public List<Route> routes() {
        return List.of(Route.get("/settings/audit", this::show));
    }

    private PageReply show(PageCall visit) {
        String space = visit.spaceName().equals(Space.PERSONAL) ? null : visit.spaceName();
        return PageReply.page(
                "settings/audit",
                new Listing(audit.list(visit.caller(), space, visit.form().text("action"), visit.page())));
    }
}
