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

    /** The user's last known zone. */
    public ZoneId of(Caller caller) {
        return of(caller.userId());
    }

    public ZoneId of(long userId) {
        return users.zone(userId);
    }

    public ZoneId of(Caller caller, @Nullable String timezone) {
        return of(caller, timezone, null);
    }

    /** For a read of one scope. An end user's zone holds for that read alone, since the account is that of all the application's users. */
    public ZoneId forScope(Caller caller, @Nullable String scope, @Nullable String timezone, @Nullable String asOf) {
        if (timezone != null
                && !timezone.isBlank()
                && scope != null
                && scope.contains(":")
                && Scope.parse(scope).isEndUser()) {
            return Times.zone("timezone", timezone);
        }
        return of(caller, timezone, asOf);
    }

    /** The zone that the request names, else the offset of its {@code asOf}, else the user's last known zone. */
    public ZoneId of(Caller caller, @Nullable String timezone, @Nullable String asOf) {
        return remember(caller, "timezone", timezone)
                .or(() -> Optional.ofNullable(asOf).flatMap(Times::offset))
                .orElseGet(() -> of(caller));
    }

    /** Makes a zone that the caller named the user's last known one. */
    public Optional<ZoneId> remember(Caller caller, String field, @Nullable String timezone) {
        if (timezone == null || timezone.isBlank()) {
            return Optional.empty();
        }
        ZoneId zone = Times.zone(field, timezone);
        users.setZone(caller.userId(), zone);
        return Optional.of(zone);
    }
}
