package dev.cairn.gateway.console.settings;

import dev.cairn.gateway.archive.ArchiveKeeping;
import dev.cairn.gateway.console.frame.Reply;
import dev.cairn.gateway.console.frame.Route;
import dev.cairn.gateway.console.frame.Visit;
import dev.cairn.store.Database;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.Objects;

/** How long the space keeps what was said. */
@Singleton
class RetentionTab implements SettingsTab {
    private final ArchiveKeeping keeping;
    private final Database database;

    RetentionTab(ArchiveKeeping keeping, Database database) {
        this.keeping = keeping;
        this.database = database;
    }

    @Override
    public List<Route> routes() {
        return List.of(Route.get("/settings/retention", this::show), Route.post("/settings/retention", this::save));
    }

    private Reply show(Visit visit) {
        return Reply.page("settings/retention", keeping.state(visit.visibility()));
    }

    private Reply save(Visit visit) {
        int days = Objects.requireNonNullElse(visit.form().number("days"), 0);
        database.inTransaction(() -> keeping.keep(visit.caller(), visit.spaceName(), days));
        return visit.back().saying("settings_saved");
    }
}
