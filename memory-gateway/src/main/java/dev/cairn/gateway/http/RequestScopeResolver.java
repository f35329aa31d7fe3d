package dev.cairn.gateway.http;

import dev.cairn.core.identity.Caller;
import dev.cairn.domain.identity.TimeZoneService;
import dev.cairn.domain.status.ScopeService;
import jakarta.inject.Singleton;
import java.lang.reflect.RecordComponent;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Resolves the {@code scope} field of any request record to the name that the scope is stored under. A missing scope is
 * filled in if the caller's token implies one.
 */
@Singleton
public class RequestScopeResolver {
    /** A cache, because {@link Class#getRecordComponents} builds new objects on every call. */
    private static final Map<Class<?>, RecordComponent[]> FIELDS = new ConcurrentHashMap<>();

    private final ScopeService scopes;
    private final TimeZoneService zones;

    RequestScopeResolver(ScopeService scopes, TimeZoneService zones) {
        this.zones = zones;
        this.scopes = scopes;
    }

    /**
     * Returns the scope to use when a request names none. If the caller is limited to a single scope, and that is an
     * end user's {@code user:} scope, it returns that scope. Otherwise it returns null.
     */
    public @Nullable String implied(Caller caller) {
        return scopes.resolveScope(caller, null, false);
    }

    /**
     * Returns the request with its scope resolved. Also saves the request's time zone as the user's, unless the request
     * may be on behalf of an application's end user.
     */
    @SuppressWarnings("unchecked")
    public <R extends Record> R resolve(Caller caller, R request, boolean writing) {
        RecordComponent[] fields = FIELDS.computeIfAbsent(request.getClass(), Class::getRecordComponents);
        List<String> texts = Stream.of(fields)
                .map(field -> field.getType() == String.class ? field.getName() : "")
                .toList();
        int scope = texts.indexOf("scope");
        int zone = texts.indexOf("timezone");
        try {
            @Nullable Object[] values = new Object[fields.length];
            for (int index = 0; index < fields.length; index++) {
                fields[index].getAccessor().setAccessible(true);
                values[index] = fields[index].getAccessor().invoke(request);
            }
            String meant = scope < 0 ? null : scopes.resolveScope(caller, (String) values[scope], writing);
            zones.rememberUnlessEndUser(caller, meant, zone < 0 ? null : (String) values[zone]);
            if (scope < 0 || Objects.equals(meant, values[scope])) {
                return request;
            }
            values[scope] = meant;
            var constructor = request.getClass()
                    .getDeclaredConstructor(
                            Stream.of(fields).map(RecordComponent::getType).toArray(Class<?>[]::new));
            constructor.setAccessible(true);
            return (R) constructor.newInstance(values);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("A request is a plain record", e);
        }
    }
}
