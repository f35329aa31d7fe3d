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
 * Resolves the {@code scope} field of any request record, which may be an alias or be implied by the caller's token.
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

    /** Returns the scope that the caller's token is bound to, which applies when a request names none. */
    public @Nullable String implied(Caller caller) {
        return scopes.resolveScope(caller, null, false);
    }

    /** Returns a copy of the request with its scope resolved. Also saves the request's time zone as the user's. */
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
