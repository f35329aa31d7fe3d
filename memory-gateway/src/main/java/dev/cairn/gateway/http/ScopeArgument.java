package dev.cairn.gateway.http;

import dev.cairn.core.identity.Caller;
import dev.cairn.domain.status.ScopeService;
import jakarta.inject.Singleton;
import java.lang.reflect.RecordComponent;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Puts the scope that a caller means into a request's record, for every route and tool that has a {@code scope}. */
@Singleton
public class ScopeArgument {
    /** The JVM builds them anew each time that it is asked. */
    private static final Map<Class<?>, RecordComponent[]> FIELDS = new ConcurrentHashMap<>();

    private final ScopeService scopes;

    ScopeArgument(ScopeService scopes) {
        this.scopes = scopes;
    }

    /** The scope that the caller means by naming none, if there is one. */
    public @Nullable String implied(Caller caller) {
        return scopes.meant(caller, null, false);
    }

    @SuppressWarnings("unchecked")
    public <R extends Record> R settle(Caller caller, R request, boolean writing) {
        RecordComponent[] fields = FIELDS.computeIfAbsent(request.getClass(), Class::getRecordComponents);
        int at = Stream.of(fields)
                .map(field -> field.getType() == String.class ? field.getName() : "")
                .toList()
                .indexOf("scope");
        if (at < 0) {
            return request;
        }
        try {
            @Nullable Object[] values = new Object[fields.length];
            for (int index = 0; index < fields.length; index++) {
                fields[index].getAccessor().setAccessible(true);
                values[index] = fields[index].getAccessor().invoke(request);
            }
            String meant = scopes.meant(caller, (String) values[at], writing);
            if (Objects.equals(meant, values[at])) {
                return request;
            }
            values[at] = meant;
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
