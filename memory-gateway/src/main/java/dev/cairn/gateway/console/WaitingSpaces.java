package dev.cairn.gateway.console;

import dev.cairn.domain.identity.SpaceService;
import jakarta.inject.Named;
import jakarta.inject.Singleton;
import java.util.List;

/** The spaces that wait for the user to accept them, which every page shows. Templates call it {@code cdi:waiting}. */
@Singleton
@Named("waiting")
public class WaitingSpaces {
    private final PageCall call;
    private final SpaceService spaces;

    WaitingSpaces(PageCall call, SpaceService spaces) {
        this.call = call;
        this.spaces = spaces;
    }

    /** An error page has none, if the database may be what failed. */
    public List<SpaceService.WaitingSpace> spaces() {
        return call.isSignedIn() && call.request().response().getStatusCode() < 500
                ? spaces.waiting(call.caller())
                : List.of();
    }
}
