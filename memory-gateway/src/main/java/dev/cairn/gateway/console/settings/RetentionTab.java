package dev.cairn.gateway.console.settings;

import dev.cairn.domain.conversations.RetentionService;
import dev.cairn.gateway.console.frame.PageCall;
import dev.cairn.gateway.console.frame.PageReply;
import dev.cairn.gateway.console.frame.Route;
import dev.cairn.store.Database;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Objects;

/** How long the space keeps what was said. */
@Singleton
class RetentionTab implements SettingsTab {
    private final RetentionService keeping;
    private final Database database;

    RetentionTab(RetentionService keeping, Database database) {
        this.keeping = keeping;
        this.database = database;
    }

    @Override
    public List<Route> routes() {
        return List.of(Route.get("/settings/retention", this::show), Route.post("/settings/retention", this::save));
    }

    private PageReply show(PageCall visit) {
        return PageReply.page("settings/retention", keeping.state(visit.visibility()));
    }

    private PageReply save(PageCall visit) {
        int days = Objects.requireNonNullElse(visit.form().number("days"), 0);
        database.inTransaction(() -> keeping.keep(visit.caller(), visit.spaceName(), days));
        return visit.back().saying("settings_saved");
    }
}
