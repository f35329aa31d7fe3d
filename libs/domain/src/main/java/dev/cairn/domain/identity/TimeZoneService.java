package dev.cairn.domain.identity;

import dev.cairn.core.identity.Caller;
import dev.cairn.core.scope.Scope;
import dev.cairn.core.text.Times;
import jakarta.inject.Singleton;
import java.time.ZoneId;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Works out the time zone in which a caller reads dates. */
@Singleton
public class TimeZoneService {
    /** Describes the {@code timezone} argument of a tool. */
    public static final String ARGUMENT = "IANA name or offset. Default: the user's.";

    private final UserRepository users;

    TimeZoneService(UserRepository users) {
        this.users = users;
    }

    /** Returns the zone in the request's header, or else the user's last known zone. */
    public ZoneId of(Caller caller) {
        return of(caller, null, null);
    }

    /** Returns the user's last known zone. */
    public ZoneId of(long userId) {
        return users.zone(userId);
    }

    public ZoneId of(Caller caller, @Nullable String timezone) {
        return of(caller, timezone, null);
    }

    /**
     * Returns the first of these that exists: the {@code timezone} argument, the offset in {@code asOf}, the request's
     * header, and the user's last known zone.
     */
    public ZoneId of(Caller caller, @Nullable String timezone, @Nullable String asOf) {
        return named(timezone)
                .or(() -> Optional.ofNullable(asOf).flatMap(Times::offset))
                .or(() -> Optional.ofNullable(caller.zone()))
                .orElseGet(() -> of(caller.userId()));
    }

    /**
     * Saves the request's time zone as the user's last known zone. Nothing is saved if the request may be for an
     * application's end user (a {@code user:} scope), because all end users share one account. That is assumed if the
     * token or the request names such a scope, or if the request names no scope and the account has end users.
     */
    public void rememberUnlessEndUser(Caller caller, @Nullable String scope, @Nullable String timezone) {
        ZoneId zone = named(timezone).orElse(caller.zone());
        if (zone == null || caller.limits().scopes().stream().anyMatch(Scope::isEndUser)) {
            return;
        }
        boolean forEndUser = (scope == null || scope.isBlank())
                ? users.hasEndUsers(caller.userId())
                : (scope.contains(":") && Scope.parse(scope).isEndUser());
        if (!forEndUser) {
            users.setZone(caller.userId(), zone);
        }
    }

    private static Optional<ZoneId> named(@Nullable String timezone) {
        return timezone == null || timezone.isBlank()
                ? Optional.empty()
                : Optional.of(Times.zone("timezone", timezone));
    }
}
