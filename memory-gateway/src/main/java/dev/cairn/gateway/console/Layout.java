package dev.cairn.gateway.console;

import dev.cairn.core.scope.Scope;
import dev.cairn.domain.identity.SpaceService;
import dev.cairn.domain.memories.MemoryListService;
import dev.cairn.domain.status.OverviewService;
import jakarta.inject.Named;
import jakarta.inject.Singleton;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Supplies the data that every page shows, such as the navigation. Templates call it {@code cdi:layout}. */
@Singleton
@Named("layout")
public class Layout {
    /** A count of this or more is shown as "99+". */
    private static final long MANY = 100;

    private final ConsoleRequest call;
    private final FlashMessages notices;
    private final BrowserSessions sessions;
    private final OverviewService overview;
    private final MemoryListService memories;
    private final SpaceService spaces;

    Layout(
            ConsoleRequest call,
            FlashMessages notices,
            BrowserSessions sessions,
            OverviewService overview,
            MemoryListService memories,
            SpaceService spaces) {
        this.call = call;
        this.notices = notices;
        this.sessions = sessions;
        this.overview = overview;
        this.memories = memories;
        this.spaces = spaces;
    }

    /** A navigation link. {@code waiting} is the count on its badge, or empty for none. */
    public record Link(Section section, boolean current, String waiting) {}

    public @Nullable Section section() {
        return Section.holding(call.path()).orElse(null);
    }

    public List<Link> navigation() {
        return Arrays.stream(Section.values())
                .map(section -> new Link(section, section == section(), section == Section.REVIEW ? reviewBadge() : ""))
                .toList();
    }

    public List<Section> sections() {
        return List.of(Section.values());
    }

    public List<Theme> themes() {
        return List.of(Theme.values());
    }

    public List<Scope> scopes() {
        return memories.scopes(call.visibility());
    }

    public String csrfToken() {
        return sessions.csrfToken(call.request());
    }

    /**
     * Returns the message about the user's last change and clears it, so that it is shown once. For an htmx request,
     * which gets only part of a page, it returns null and keeps the message.
     */
    public FlashMessages.@Nullable Notice takeNotice() {
        return call.isHtmx() ? null : notices.take().orElse(null);
    }

    /** Returns the spaces that the user has been added to and has not accepted yet. */
    public List<SpaceService.WaitingSpace> waitingSpaces() {
        return call.isSignedIn() && mayQuery() ? spaces.waiting(call.caller()) : List.of();
    }

    private String reviewBadge() {
        long count = call.canWrite() && mayQuery()
                ? overview.waiting(call.visibility()).all()
                : 0;
        if (count >= MANY) {
            return (MANY - 1) + "+";
        }
        return count == 0 ? "" : Long.toString(count);
    }

    /**
     * Whether the layout may query the database. It may not on the page for a server error, because the database may be
     * what failed.
     */
    private boolean mayQuery() {
        return call.request().response().getStatusCode() < 500;
    }
}
