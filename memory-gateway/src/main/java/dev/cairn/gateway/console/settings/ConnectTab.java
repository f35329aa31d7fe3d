package dev.cairn.gateway.console.settings;

import dev.cairn.gateway.console.frame.PageCall;
import dev.cairn.gateway.console.frame.PageReply;
import dev.cairn.gateway.console.frame.Route;
import dev.cairn.gateway.http.ServerAddress;
import jakarta.inject.Singleton;
import java.util.List;

/** What to type to connect an agent to this server. */
@Singleton
class ConnectTab implements SettingsTab {
    private final ServerAddress address;

    ConnectTab(ServerAddress address) {
        this.address = address;
    }

    record Snippets(String url) {}

    @Override
    public List<Route> routes() {
        return List.of(Route.get("/settings/connect", this::show));
    }

    private PageReply show(PageCall visit) {
        return PageReply.page("settings/connect", new Snippets(address.seenBy(visit.request())));
    }
}
